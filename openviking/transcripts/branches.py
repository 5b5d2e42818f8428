"""Finds the turns that a person rewound, in a transcript whose records name their parents."""


class Branches:
    """A rewind is a second prompt under one parent, after which the first gets no more records.

    Parallel calls fork too, and two terminals may share a session, so the last leaf is no guide.
    """

    def __init__(self) -> None:
        # Records that are no message stand for their parent.
        self._aliases: dict[str, str] = {}
        # For each record, the prompt whose turn it is in. For each prompt, the turn before it.
        self._turn_of: dict[str, str] = {}
        self._turn_before: dict[str, str] = {}
        self._identities: dict[str, list[str]] = {}
        self._prompt_under: dict[str, str] = {}
        # When each turn last had a record, and when a prompt took its place.
        self._last_seen: dict[str, int] = {}
        self._replaced_at: dict[str, int] = {}

    def pass_over(self, record: str, parent: str) -> None:
        # One with no parent, such as a compaction, begins a tree of its own.
        self._aliases[record] = self._aliases.get(parent, parent) or record

    def add(self, record: str, parent: str, identity: str, *, is_prompt: bool) -> None:
        if not record or record in self._turn_of:
            return
        parent = self._aliases.get(parent, parent)
        turn = self._turn_of.get(parent, "")
        now = len(self._turn_of)
        if is_prompt:
            if parent in self._prompt_under:
                self._replaced_at[self._prompt_under[parent]] = now
            if parent:
                self._prompt_under[parent] = record
            self._turn_before[record] = turn
            turn = record
        self._turn_of[record] = turn
        self._last_seen[turn] = now
        self._identities.setdefault(turn, []).append(identity)

    def abandoned(self) -> set[str]:
        """The identities of the messages in rewound turns."""
        if not self._replaced_at:
            return set()
        latest = dict(self._last_seen)
        for turn, before in reversed(self._turn_before.items()):
            latest[before] = max(latest.get(before, 0), latest[turn])
        abandoned = {turn for turn, when in self._replaced_at.items() if latest[turn] < when}
        for turn, before in self._turn_before.items():
            if before in abandoned:
                abandoned.add(turn)
        return {identity for turn in abandoned for identity in self._identities[turn]}
