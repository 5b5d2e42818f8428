"""Deciding what of a transcript is new, and putting that into the ledger."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from sqlalchemy import Connection

from openviking.domain.messages import Message
from openviking.domain.names import digest, id_problem, safe_name, session_key
from openviking.domain.trajectories import Outcome
from openviking.errors import InputError
from openviking.store import forgotten, imports, sessions, transitions
from openviking.store.files.workspace import Workspace
from openviking.store.tasks import Plan, TaskRow
from openviking.transcripts.transcript import Transcript, TranscriptEntry


class History:
    """What earlier imports brought into one scope."""

    def __init__(self, db: Connection | None, scope_id: int, *, revive: bool = False) -> None:
        self.db, self.scope_id, self._revive = db, scope_id, revive

    def forgotten(self, identities: Sequence[str]) -> dict[str, bool]:
        """With `revive` there are none, and their sessions may come back from now on."""
        if self.db and self._revive:
            self._lift(self.db, identities)
        return (
            {}
            if self._revive or not self.db
            else forgotten.among(self.db, self.scope_id, identities)
        )

    def _lift(self, db: Connection, identities: Sequence[str]) -> None:
        forgotten.lift(db, self.scope_id, identities)

    def holders(self, identities: Sequence[str]) -> dict[str, int]:
        return imports.sessions_holding(self.db, self.scope_id, identities) if self.db else {}

    def head(self, session_id: int) -> str | None:
        return imports.head(self.db, session_id) if self.db else None

    def name(self, session_id: int) -> str:
        return sessions.name_of(self.db, session_id) if self.db and session_id > 0 else ""

    def undone(self, import_id: str, session_id: int | None) -> list[TaskRow]:
        return imports.left_undone(self.db, import_id, session_id) if self.db and session_id else []

    def session(self, name: str) -> int | None:
        """Raises InputError if the name is taken in another letter case."""
        return sessions.find_session(self.db, self.scope_id, name) if self.db else None


class DryRunHistory(History):
    """The history as a dry run would leave it."""

    def __init__(self, scope_id: int, *, revive: bool) -> None:
        super().__init__(None, scope_id, revive=revive)
        self._holders: dict[str, int] = {}
        self._heads: dict[int, str] = {}
        self._names: dict[str, int] = {}

    def holders(self, identities: Sequence[str]) -> dict[str, int]:
        rehearsed = {each: self._holders[each] for each in identities if each in self._holders}
        return super().holders(identities) | rehearsed

    def head(self, session_id: int) -> str | None:
        return self._heads.get(session_id) or super().head(session_id)

    def session(self, name: str) -> int | None:
        return self._names.get(name) or super().session(name)

    def _lift(self, db: Connection, identities: Sequence[str]) -> None:
        pass

    def pretend(self, placement: "Placement") -> int:
        session_id = placement.session_id or self._names.setdefault(
            placement.name, -1 - len(self._names)
        )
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

    @cached_property
    def messages(self) -> list[Message]:
        """The entries, with the blocks of each reply joined."""
        joined: list[Message] = []
        reply_id, position = None, 0
        for entry in self.entries:
            if entry.reply_id and entry.reply_id == reply_id:
                reply = joined[position]
                joined[position] = reply.but(parts=reply.parts + entry.message.parts)
                continue
            if entry.reply_id or entry.message.text:
                reply_id, position = entry.reply_id, len(joined)
            joined.append(entry.message)
        return joined


def place(
    history: History, transcript: Transcript, stem: str, siblings: Collection[int]
) -> Placement:
    """`siblings` are the sessions read from the same source, which are not this one grown."""
    entries = list({entry.identity: entry for entry in transcript.entries}.values())
    holders = history.holders([*filter(None, [transcript.after]), *(e.identity for e in entries)])
    gone = history.forgotten(_marks(transcript, entries))
    new = [entry for entry in entries if entry.identity not in holders]
    if not transcript.keyed:
        # An identity stands for all before it too, which may have gone with another session.
        new = list(takewhile(lambda entry: entry.identity not in holders, entries[::-1]))[::-1]
    if gone and _is_forgotten(transcript, new, gone):
        return Placement(None, forgotten=True)
    if transcript.keyed and gone:
        entries, new = ([e for e in some if e.identity not in gone] for some in (entries, new))
    if not new:
        return _known(history, transcript, holders[entries[-1].identity], stem, siblings)
    unseen = [entry.identity for entry in new]
    if transcript.keyed:
        name, session_id = _own_session(history, transcript.name)
        # Unrelated sessions can share one record. It takes more to prove a resume or a fork.
        is_chance = session_id is None and len(entries) - len(new) == 1
        return Placement(session_id, name, entries if is_chance else new, unseen)
    known = len(entries) - len(new)
    anchor = entries[known - 1].identity if known else transcript.after
    holder = holders.get(anchor or "")
    may_grow = transcript.after or transcript.is_log or holder not in siblings
    if holder and may_grow and history.head(holder) == anchor:
        return Placement(holder, history.name(holder), new, unseen)
    # It may open like another session, but it goes on differently.
    return _new_session(history, transcript, stem, unseen)


def _marks(transcript: Transcript, entries: Sequence[TranscriptEntry]) -> list[str]:
    own = _session_keys(transcript.name) if transcript.keyed else []
    ending = _ending(entries[-1])
    return [*own, ending, *filter(None, [transcript.after]), *(e.identity for e in entries)]


def _is_forgotten(
    transcript: Transcript, new: Sequence[TranscriptEntry], gone: dict[str, bool]
) -> bool:
    """Whether it is a forgotten session, grown, cut or edited. Opening like one is not enough."""
    shared = sum(entry.identity in gone for entry in new)
    if transcript.keyed:
        return any(key in gone for key in _session_keys(transcript.name)) or 0 < shared == len(new)
    if not new:
        return _ending(transcript.entries[-1]) in gone
    return any(gone.values()) or shared > len(new) / 2


def _session_keys(given: str) -> list[str]:
    return [session_key(given), session_key(_other_name(given))]


def _other_name(given: str) -> str:
    """For a session whose own name is not a valid id, or is taken in another letter case."""
    return f"{safe_name(given)}-{digest(given)[:12]}"


def _ending(last: TranscriptEntry) -> str:
    """The identity of a session that stops where another goes on."""
    return digest(last.identity, "ends here")


def _known(
    history: History, transcript: Transcript, holder: int, stem: str, siblings: Collection[int]
) -> Placement:
    """Every message was seen. If as the opening of a sibling, it is still a session of its own."""
    last = transcript.entries[-1]
    is_whole = not (transcript.keyed or transcript.after or transcript.is_log)
    if not is_whole or holder not in siblings or history.head(holder) == last.identity:
        return Placement(holder)
    ending = _ending(last)
    if own := history.holders([ending]).get(ending):
        return Placement(own)
    return _new_session(history, transcript, stem, [ending])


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
    """What one transcript adds to a session, and how that is to be learned."""

    name: str
    messages: Sequence[Message]
    unseen: Sequence[str]
    outcome: Outcome | None
    plan: Plan
    # None for work that goes ahead of imports.
    import_id: str | None


def store(
    db: Connection,
    workspace: Workspace,
    scope_id: int,
    delivery: Delivery,
    trace: str | None,
) -> tuple[int, str | None]:
    """Append and commit. Returns the session, and the task if there is anything to learn from."""
    session_id = sessions.ensure_session(db, scope_id, delivery.name)
    sessions.append(db, session_id, delivery.messages)
    imports.record(db, scope_id, session_id, delivery.unseen)
    archive = sessions.freeze(db, workspace, session_id, delivery.outcome, imported=delivery.unseen)
    if archive is None:
        return session_id, None
    return session_id, transitions.create(
        db, scope_id, session_id, archive, delivery.plan, delivery.import_id, trace
    )
