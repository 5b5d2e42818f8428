"""The sources of a reader that has the ledger, in their order."""

from openviking.domain.uris import Scope
from openviking.index.search import Index
from openviking.recall.sources.ledger import CardCache
from openviking.recall.sources.own import OwnSource
from openviking.recall.sources.personal import PersonalSource
from openviking.recall.sources.shared import SharedSource
from openviking.recall.sources.source import CardSource
from openviking.store.db.database import Ledger


def sources_for(
    scope: Scope, ledger: Ledger, index: Index, cache: CardCache, quorum: int
) -> list[CardSource]:
    """The nearest to the reader comes first. Of two rules that read the same, its own is told."""
    sources: list[CardSource] = [OwnSource(ledger, index, cache, scope, scope)]
    if not scope.is_shared:
        sources.append(SharedSource(ledger, index, cache, scope, quorum))
    if not (scope.is_shared or scope.is_personal):
        sources.append(PersonalSource(ledger, index, cache, scope))
    return sources
