"""Whether a comment on one user's session may be told to the other users."""

from sqlalchemy import Connection

from openviking.domain import mentions, particulars
from openviking.store.sharing.vocabulary import Vocabulary


def identifier_in(db: Connection, shared_id: int, comment: str) -> str | None:
    """An address, a code or a full name in it that is not known to be common among the users."""
    vocabulary = Vocabulary(db, shared_id)
    for each in mentions.identifiers(comment):
        if vocabulary.uncommon(particulars.in_words([each])):
            return each
    return None


def is_doubtful(db: Connection, shared_id: int, comment: str) -> bool:
    """Whether it has a word of one user's sessions alone, or what may be a name."""
    vocabulary = Vocabulary(db, shared_id)
    if vocabulary.private(particulars.in_text(comment)):
        return True
    return bool(vocabulary.uncommon(particulars.in_words(mentions.possible_names(comment))))
