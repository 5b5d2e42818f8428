"""A memory as it now is. Readers in any thread see a hand edit before the worker has handled it."""

from openviking.domain.card_files import parse_card
from openviking.domain.notes import check_note
from openviking.domain.trajectories import parse_trajectory
from openviking.errors import InputError
from openviking.store.documents import Document
from openviking.store.files import memory_file
from openviking.store.files.workspace import Workspace


def current_text(workspace: Workspace, document: Document) -> str | None:
    """Return the text that a reader should see, or None if the memory is gone.

    That is the file's text if a person has edited it and it parses, and otherwise the ledger's.
    """
    address = document.address
    if address.kind == "episode":
        return document.content
    try:
        text = workspace.read(address)
        if document.content in (None, text):
            return document.content
        if memory_file.digest_of(text) == document.written_digest:
            return document.content
        if text is None:
            return None
        if address.kind == "note":
            check_note(text)
        elif address.is_card:
            parse_card(address.name, text)
        else:
            parse_trajectory(address.name, text)
    except InputError:
        return document.content
    return text
