"""The folder in which a session worked, which decides its project."""

import os
from collections import Counter
from collections.abc import Iterator
from functools import cache

from openviking.guarding.calls import is_editor
from openviking.transcripts.layouts import checkout_of, outermost_of
from openviking.transcripts.places import place_of
from openviking.transcripts.transcript import Transcript

# A folder, with the remote and the branch that a transcript recorded for it.
Checkout = tuple[str, str | None, str | None]


def as_checkout(folder: str, transcript: Transcript) -> Checkout:
    """What a transcript says of git is about the folder in which it started."""
    if folder != transcript.folder:
        return folder, None, None
    return folder, transcript.remote, transcript.branch


def folders_worked_in(transcript: Transcript) -> list[str]:
    """The one that decides comes first. Nothing, if the transcript records no folder.

    A session belongs where it started, unless another repository had more of its prompts and
    edits. Other calls count only if it started in no repository: to read a library is not to
    work on it.
    """
    if not (start := transcript.folder):
        return []
    repository_of = cache(_repository_of)
    home = repository_of(start) or start
    # A folder in each repository, which may be a worktree or a submodule.
    folders = {home: start}
    work, steps = Counter({home: 0}), Counter({home: 0})
    for place, is_work in _steps(transcript, start):
        repository = repository_of(place)
        if repository:
            folders.setdefault(repository, checkout_of(place) or place)
        elif repository_of(start):
            continue
        work[repository or home] += is_work
        steps[repository or home] += 1
    # Of equals, `max` takes the first.
    leader = max(work, key=lambda each: work[each])
    if leader == home and not repository_of(start):
        leader = max(steps, key=lambda each: steps[each])
    return list(dict.fromkeys([folders[leader], *folders.values(), *transcript.folders]))


def _steps(transcript: Transcript, start: str) -> Iterator[tuple[str, bool]]:
    """Where each prompt and call was, and whether it was a prompt or an edit."""
    for entry in transcript.entries:
        folder = entry.folder or start
        if entry.is_turn:
            yield folder, True
        for message in entry.messages:
            for tool in message.tools:
                if tool.is_call:
                    yield place_of(tool.input, folder), is_editor(tool.name)


def _repository_of(path: str) -> str | None:
    try:
        checkout = checkout_of(os.path.realpath(path)) if os.path.isabs(path) else None
    except ValueError:
        return None
    return checkout and outermost_of(checkout)
