"""What a tool's name says of it."""

from openviking.domain.text import words

_READS = frozenset(
    words(
        """get list search find read view fetch lookup look check query describe show inspect browse
        retrieve count calculate compute estimate validate verify glob grep ls cat preview compare
        analyze analyse summarize track is has can"""
    )
)
WRITES = frozenset(
    words(
        """add create update set put post delete remove cancel send submit modify change edit write
        make apply assign reset enable disable toggle move start stop close mark upload insert save
        pay approve reject resolve restart reboot"""
    )
)
_READ_NOUNS = frozenset(
    words("status details info information history balance output weather time")
)


def only_reads(name: list[str]) -> bool:
    """`name` is the words of the tool's name."""
    if name[:1] == ["check"] and name[1:2] in (["in"], ["out"]):
        return False
    verb = next((word for word in name if word in _READS or word in WRITES), None)
    return verb in _READS if verb else any(word in _READ_NOUNS for word in name[-1:])
