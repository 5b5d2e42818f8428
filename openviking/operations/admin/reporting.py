"""Sends a server the receipts that this machine's hooks have left for it. It needs no ledger."""

import logging
from collections.abc import Sequence

from openviking.advice.receipts import Receipt
from openviking.config.file import ConfigSource, read_source
from openviking.config.paths import workspace_of
from openviking.connection import ServerLink
from openviking.domain.uris import Scope
from openviking.errors import OpenVikingError, ServerError
from openviking.store.files import inbox, receipts
from openviking.store.files.receipts import LeftReceipt
from openviking.transport import HttpCall

log = logging.getLogger("openviking")


def report(link: ServerLink, scope: Scope, given: Sequence[Receipt]) -> bool:
    """Returns False if they should be sent again later."""
    body = {"receipts": [receipt._asdict() for receipt in given]}
    try:
        link.send(scope, HttpCall("POST", "/told", body))
    except ServerError as error:
        log.warning("What the hooks told could not be reported: %s", error)
        return error.status in (400, 403, 404, 413)
    return True


def report_checks(config: ConfigSource, link: ServerLink, scope: Scope) -> None:
    """So that the server's counts have this machine's newest stops."""

    def is_wanted(left: LeftReceipt) -> bool:
        return (
            left.receipt.operation == "check"
            and left.scope == scope
            and (left.url or "").rstrip("/") == link.url.rstrip("/")
            and left.key_mark in (None, inbox.key_mark(link.api_key))
        )

    try:
        root = workspace_of(*read_source(config), None)
        receipts.hand_over(root, is_wanted, lambda own, _, given: report(link, own, given))
    except (OpenVikingError, OSError) as error:
        log.warning("The newest stops of this machine's hooks are not counted yet: %s", error)
