"""Decides which messages of a transcript are new and which session they go to, and stores them.

Local imports, dry runs and the server's import routes call it in their own thread and transaction.
A "keyed" transcript is identified by its name. Any other is known only by its messages, whose
identities are digests that also cover all the messages before them.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile

from sqlalchemy import Connection

from openviking.domain.digests import digest, session_key
from openviking.domain.messages import Message
from openviking.domain.names import id_problem, safe_name
from openviking.domain.trajectories import Outcome
from openviking.errors import InputError
from openviking.operations.feedback import outcomes
from openviking.operations.sessions.lifecycle import Commit
from openviking.store.erasure import forgotten
from openviking.store.sessions import imports, live_messages, sessions
from openviking.store.work import transitions
from openviking.store.work.tasks import Plan, TaskRow
from openviking.transcripts.transcript import Speaker, Transcript, TranscriptEntry


class History:
    """What earlier imports brought into one scope."""

    def __init__(self, db: Connection | None, scope_id: int, *, revive: bool = False) -> None:
        self.db = db
        self.scope_id = scope_id
        self._revive = revive

    def forgotten(self, identities: Sequence[str]) -> dict[str, bool]:
        """Return the forgotten identities, and whether each identifies a whole session.

        With `revive`, return none, and allow their sessions to be imported again from now on.
        """
        if not self.db:
            return {}
        if self._revive:
            self._lift(self.db, identities)
            return {}
        return forgotten.among(self.db, self.scope_id, identities)

    def expired(self, identities: Sequence[str]) -> dict[str, bool]:
        """Return those that retention has deleted, and whether each ended its session."""
        if not self.db or self._revive:
            return {}
        return forgotten.expired_among(self.db, self.scope_id, identities)

    def _lift(self, db: Connection, identities: Sequence[str]) -> None:
        forgotten.lift(db, self.scope_id, identities)

    def holders(self, identities: Sequence[str]) -> dict[str, int]:
        """Map each identity that was imported before to the id of the session that holds it."""
        return imports.sessions_holding(self.db, self.scope_id, identities) if self.db else {}

    def known(self, identities: Sequence[str]) -> list[str]:
        """Return those that were imported before, whether or not they are still stored."""
        return [*self.holders(identities), *self.forgotten(identities), *self.expired(identities)]

    def head(self, session_id: int) -> str | None:
        """Return the last identity that was imported into the session."""
        return imports.head(self.db, session_id) if self.db else None

    def name(self, session_id: int) -> str:
        return sessions.name_of(self.db, session_id) if self.db and session_id > 0 else ""

    def undone(self, import_id: str, session_id: int | None) -> list[TaskRow]:
        return imports.left_undone(self.db, import_id, session_id) if self.db and session_id else []

    def session(self, name: str) -> int | None:
        """Find a session's id. Raises InputError if the name is taken in another letter case."""
        return sessions.find_session(self.db, self.scope_id, name) if self.db else None


class DryRunHistory(History):
    """The ledger's history, plus what a dry run would have imported so far, kept in memory."""

    def __init__(self, scope_id: int, *, revive: bool) -> None:
        super().__init__(None, scope_id, revive=revive)
        self._holders: dict[str, int] = {}
        self._heads: dict[int, str] = {}
        self._names: dict[str, int] = {}

    def holders(self, identities: Sequence[str]) -> dict[str, int]:
        pretended = {each: self._holders[each] for each in identities if each in self._holders}
        return super().holders(identities) | pretended

    def head(self, session_id: int) -> str | None:
        return self._heads.get(session_id) or super().head(session_id)

    def session(self, name: str) -> int | None:
        return self._names.get(name) or super().session(name)

    def _lift(self, db: Connection, identities: Sequence[str]) -> None:
        pass

    def pretend(self, placement: "Placement") -> int:
        """Remember a placement as if it had been stored, and return its session's id."""
        session_id = placement.session_id
        if not session_id:
            # A new session gets a negative id, which cannot clash with one in the ledger.
            session_id = self._names.setdefault(placement.name, -1 - len(self._names))
        self._holders |= dict.fromkeys(placement.unseen, session_id)
        self._heads[session_id] = placement.unseen[-1]
        return session_id


@dataclass(frozen=True)
class Placement:
    """Where a transcript goes. With no `entries`, all of it is in `session_id` already."""

    session_id: int | None
    name: str = ""
    entries: Sequence[TranscriptEntry] = ()
    unseen: Sequence[str] = ()
    forgotten: bool = False
    # Whether the session is known, and the transcript gives it another outcome.
    has_new_outcome: bool = False
    # Whether the project's default user has all of it already.
    is_with_default_user: bool = False

    @cached_property
    def messages(self) -> list[Message]:
        return joined(self.entries)


def joined(entries: Sequence[TranscriptEntry]) -> list[Message]:
    """The entries' messages, with the blocks of each reply made one."""
    messages: list[Message] = []
    reply_id = None
    position = 0
    for entry in entries:
        messages += entry.before
        if entry.reply_id and entry.reply_id == reply_id:
            reply = messages[position]
            messages[position] = reply.but(parts=reply.parts + entry.message.parts)
        else:
            if entry.reply_id or entry.message.text:
                reply_id = entry.reply_id
                position = len(messages)
            messages.append(entry.message)
    return [message for message in messages if message.parts]


def place(
    history: History,
    transcript: Transcript,
    stem: str,
    siblings: Collection[int],
    default: History | None = None,
) -> Placement:
    """Place a transcript in its user's `history`, less what the `default` user has of it.

    An import that ignored the transcript's user gave it to that one.
    """
    histories = [history, default] if default else [history]
    transcript = transcript.as_imported(
        lambda identities: [each for scope in histories for each in scope.known(identities)]
    )
    own = _place(history, transcript, stem, siblings)
    if not (default and own.entries):
        return own
    earlier = _place(default, transcript, stem, ())
    if earlier.forgotten:
        return earlier
    if not earlier.session_id:
        return own
    if not earlier.entries:
        return Placement(None, is_with_default_user=True)
    return _place(history, replace(transcript, entries=list(earlier.entries)), stem, siblings)


def _place(
    history: History, transcript: Transcript, stem: str, siblings: Collection[int]
) -> Placement:
    """Decide which session the transcript belongs to, and which of its entries are new.

    `stem` names the session if the transcript does not. `siblings` are the sessions already read
    from the same source: a transcript that begins like one of them is normally a separate session.
    """
    transcript = _without_expired(history, transcript)
    if not transcript.entries:
        return Placement(None, forgotten=True)
    entries = list({entry.identity: entry for entry in transcript.entries}.values())
    identities = [entry.identity for entry in entries]
    if transcript.after:
        identities.insert(0, transcript.after)
    holders = history.holders(identities)
    gone = history.forgotten([*_session_marks(transcript, entries[-1]), *identities])
    if transcript.keyed:
        new = [entry for entry in entries if entry.identity not in holders]
    else:
        # Only what follows the last known entry is new. Its identity covers the earlier entries,
        # even if their own records were removed along with another session.
        new = list(takewhile(lambda entry: entry.identity not in holders, reversed(entries)))
        new.reverse()
    if gone and _is_forgotten(transcript, new, gone):
        return Placement(None, forgotten=True)
    if transcript.keyed and gone:
        entries = [entry for entry in entries if entry.identity not in gone]
        new = [entry for entry in new if entry.identity not in gone]
    if not new:
        known_as = _place_known(history, transcript, holders[entries[-1].identity], stem, siblings)
        is_news = _has_new_outcome(history, transcript, known_as, siblings)
        return replace(known_as, has_new_outcome=is_news)
    unseen = [entry.identity for entry in new]
    if transcript.keyed:
        name, session_id = _own_session(history, transcript.name)
        # Unrelated sessions can share one record by chance, so a single known entry does not make
        # this a resumed or forked session, and it is imported whole.
        is_chance = session_id is None and len(entries) - len(new) == 1
        return Placement(session_id, name, entries if is_chance else new, unseen)
    known = len(entries) - len(new)
    anchor = entries[known - 1].identity if known else transcript.after
    holder = holders.get(anchor or "")
    may_grow = transcript.after or transcript.is_log or holder not in siblings
    if holder and may_grow and history.head(holder) == anchor:
        return Placement(holder, history.name(holder), new, unseen)
    # It continues no known session, even if it begins like one.
    return _new_session(history, transcript, stem, unseen)


def _without_expired(history: History, transcript: Transcript) -> Transcript:
    """What a session has gained since retention deleted it is imported as a new session is."""
    entries = transcript.entries
    expired = history.expired([*(entry.identity for entry in entries), _ending(entries[-1])])
    if not expired:
        return transcript
    if _ending(entries[-1]) in expired:
        return replace(transcript, entries=[])
    # Sessions that have no ids may well begin with the same few messages.
    if transcript.keyed or any(expired.values()) or len(expired) > len(entries) / 2:
        last = max(n for n, entry in enumerate(entries) if entry.identity in expired)
        rest = entries if transcript.keyed else entries[last:]
        return replace(transcript, entries=[e for e in rest if e.identity not in expired])
    return transcript


def _session_marks(transcript: Transcript, last: TranscriptEntry) -> list[str]:
    """Return the identities under which the session as a whole may have been forgotten."""
    if transcript.keyed:
        return [*_session_keys(transcript.name), _ending(last)]
    return [_ending(last)]


def _is_forgotten(
    transcript: Transcript, new: Sequence[TranscriptEntry], gone: dict[str, bool]
) -> bool:
    """Whether the transcript is a forgotten session, perhaps extended, shortened or edited.

    Sharing only its first few messages with a forgotten session is not enough.
    """
    shared = sum(entry.identity in gone for entry in new)
    if transcript.keyed:
        return any(key in gone for key in _session_keys(transcript.name)) or 0 < shared == len(new)
    if not new:
        return _ending(transcript.entries[-1]) in gone
    return any(gone.values()) or shared > len(new) / 2


def _session_keys(given: str) -> list[str]:
    return [session_key(given), session_key(_other_name(given))]


def _other_name(given: str) -> str:
    """Name a session whose own name is not a valid id, or is taken in another letter case."""
    return f"{safe_name(given)}-{digest(given)[:12]}"


def _ending(last: TranscriptEntry) -> str:
    """Make an identity for a session whose messages are all the beginning of a longer one."""
    return digest(last.identity, "ends here")


def _place_known(
    history: History, transcript: Transcript, holder: int, stem: str, siblings: Collection[int]
) -> Placement:
    """Place a transcript that has no new message.

    It is a duplicate, unless it is only the beginning of a longer session from the same source.
    Then it is a session of its own.
    """
    last = transcript.entries[-1]
    is_whole = not (transcript.keyed or transcript.after or transcript.is_log)
    if not is_whole or holder not in siblings or history.head(holder) == last.identity:
        return Placement(holder)
    ending = _ending(last)
    if own := history.holders([ending]).get(ending):
        return Placement(own)
    return _new_session(history, transcript, stem, [ending])


def _has_new_outcome(
    history: History, transcript: Transcript, placement: Placement, siblings: Collection[int]
) -> bool:
    """Only the whole of a session speaks for it, and a second copy in one file does not."""
    session_id = placement.session_id
    if not (history.db and session_id and transcript.outcome) or session_id in siblings:
        return False
    last = transcript.entries[-1]
    if history.head(session_id) not in (last.identity, _ending(last)):
        return False
    return outcomes.is_new_in_transcript(history.db, session_id, transcript.outcome)


def _new_session(
    history: History, transcript: Transcript, stem: str, unseen: list[str]
) -> Placement:
    name, taken = _own_session(history, transcript.name or stem)
    if taken or not transcript.name:
        name = f"{safe_name(transcript.name or stem)}-{unseen[-1][:12]}"
    return Placement(None, name, transcript.entries, unseen)


def _own_session(history: History, given: str) -> tuple[str, int | None]:
    with suppress(InputError):
        if not id_problem(given):
            return given, history.session(given)
    name = _other_name(given)
    return name, history.session(name)


@dataclass(frozen=True)
class Delivery:
    """The messages that one transcript adds to a session, and the plan for learning from them."""

    name: str
    messages: Sequence[Message]
    unseen: Sequence[str]
    outcome: Outcome | None
    plan: Plan
    # None for a live commit, which is learned ahead of imports.
    import_id: str | None
    speaker: Speaker


def store(commit: Commit, scope_id: int, delivery: Delivery) -> tuple[int, list[str]]:
    """Append and commit. Returns the session's id, and the tasks that a new outcome reopened."""
    db = commit.db
    session_id = sessions.ensure_session(db, scope_id, delivery.name)
    if delivery.speaker != "unknown":
        sessions.note_speaker(db, session_id, delivery.speaker)
    bulk = delivery.import_id is not None
    again = outcomes.by_import(db, session_id, delivery.outcome, delivery.plan.learner, bulk=bulk)
    live_messages.append(db, session_id, delivery.messages)
    imports.record(db, scope_id, session_id, delivery.unseen)
    outcome = sessions.outcome_of(db, session_id) or delivery.outcome
    archive = sessions.freeze(db, commit.workspace, session_id, outcome, imported=delivery.unseen)
    if archive is not None:
        commit.task_id = transitions.create(
            db, scope_id, session_id, archive, delivery.plan, delivery.import_id, commit.trace
        )
    return session_id, again
