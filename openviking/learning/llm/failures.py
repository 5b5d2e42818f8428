"""What an endpoint's error means."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from openviking.domain.complaints import innermost_status, words_of
from openviking.domain.retry_after import retry_after
from openviking.errors import Cause

_TOO_LARGE = re.compile(
    r"context[ _](?:length|size|window)|exceed_context|maximum (?:model length|context)"
    r"|(?:prompt|input|request|messages?) (?:is |are )?too (?:long|large)"
    r"|too many (?:input )?tokens|reduce the length|input token count|max_model_len",
    re.IGNORECASE,
)
_NO_CREDIT = re.compile(
    r"insufficient[ _](?:quota|credit|balance|funds)|credit balance|no credits?\b|out of credit"
    r"|billing_|exceeded your current quota",
    re.IGNORECASE,
)
_TRY_LATER = re.compile(r"(?:retry|try again) (?:in|after) \d", re.IGNORECASE)

FIXES = {
    Cause.RATE_LIMIT: "Lower vlm.max_concurrent, or wait",
    Cause.TIMEOUT: "Raise vlm.timeout, or lower vlm.max_concurrent",
    Cause.UNREACHABLE: "Check vlm.api_base and that the server is running",
    Cause.SERVER_ERROR: "Check the server's log or status page",
    Cause.EMPTY_REPLY: "Check that vlm.api_base is an OpenAI-compatible API",
    Cause.UNAUTHORIZED: "Check vlm.api_key",
    Cause.NO_CREDIT: "Add credit to the account",
    Cause.NO_SUCH_MODEL: "Check vlm.model and vlm.api_base, which usually ends in /v1",
    Cause.REJECTED: "Check the [vlm] settings, such as response_format",
    Cause.TOO_LARGE: "Set vlm.context_tokens to the model's window",
    Cause.CUT_OFF: "Raise vlm.max_output_tokens or the server's limit",
    Cause.UNUSABLE_REPLY: "Use a model that can follow a JSON schema",
}


@dataclass(frozen=True)
class Failure:
    cause: Cause
    detail: str
    retry_after: float | None = None
    # In place of the cause's usual one.
    fix: str | None = None
    # For a throttle that is worded as a lack of credit. Only trying again tells them apart.
    may_be_credit: bool = False
    # Whether the request itself was refused, so that a plainer one might be taken.
    is_bad_request: bool = False
    # Whether no connection was made.
    is_unsent: bool = False

    @property
    def is_free(self) -> bool:
        """Whether the call is known to have been turned away before a model read it."""
        is_refused = self.cause.halting or self.cause in (Cause.RATE_LIMIT, Cause.ALLOWANCE)
        return is_refused or self.is_bad_request or self.is_unsent


def http_failure(status: int, body: Any, headers: Mapping[str, str]) -> Failure:
    """`status` may be 200, for a reply that holds an error object."""
    said = words_of(body)
    wait = retry_after(headers)
    status = innermost_status(body) or status
    detail = f"HTTP {status}: {said}"
    will_pass = wait is not None or _TRY_LATER.search(said)
    sounds_like_credit = status < 500 and (status == 402 or _NO_CREDIT.search(said))
    if sounds_like_credit and status == 429 and not will_pass:
        fix = "Wait. If it goes on, check the account's credit"
        return Failure(Cause.RATE_LIMIT, detail, fix=fix, may_be_credit=True)
    if sounds_like_credit:
        cause = Cause.RATE_LIMIT if will_pass else Cause.NO_CREDIT
    elif status == 429 and "request too large" not in said.lower():
        cause = Cause.RATE_LIMIT
    elif status == 413 or _TOO_LARGE.search(said):
        cause = Cause.TOO_LARGE
    elif status == 401 or (status == 403 and not re.search(r"moderat|flagged|content", said)):
        cause = Cause.UNAUTHORIZED
    elif status == 404:
        cause = Cause.NO_SUCH_MODEL
    elif status >= 500 or status in (200, 408, 409):
        cause = Cause.SERVER_ERROR
    else:
        cause = Cause.REJECTED
    return Failure(cause, detail, wait, is_bad_request=cause is Cause.REJECTED and status != 403)
