"""Where the indexes are kept: beside an embedded ledger, or in its database."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

from openviking.index.keyword import KeywordIndex, Keywords
from openviking.index.vector_file import purge_vectors
from openviking.store.db.database import Ledger

if TYPE_CHECKING:
    from openviking.index.vectors import VectorStore


class Backend(Protocol):
    @property
    def keywords(self) -> Keywords: ...

    def vectors(self, model: str) -> "VectorStore": ...

    def purge_vectors(self, ids: Sequence[int]) -> None:
        """Leave no vector of these memories' texts, of any model."""


class FolderBackend:
    def __init__(self, ledger: Ledger) -> None:
        self._folder = ledger.workspace.index_folder
        self.keywords = KeywordIndex(ledger)

    def vectors(self, model: str) -> "VectorStore":
        # It brings numpy, which commands such as `ov stop` should not wait for.
        from openviking.index.matrix import CachedVectorFile

        return CachedVectorFile(self._folder, model)

    def purge_vectors(self, ids: Sequence[int]) -> None:
        purge_vectors(self._folder, ids)


def backend_for(ledger: Ledger) -> Backend:
    if not ledger.is_shared:
        return FolderBackend(ledger)
    from openviking.index.postgres_vectors import PostgresBackend

    return PostgresBackend(ledger)
