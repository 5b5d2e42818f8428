"""Which optional parameters an endpoint takes, learned from its refusals."""

import json
import re
import time
from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Any

from openviking.config.settings import Vlm
from openviking.domain.digests import digest
from openviking.store.db.database import Ledger, get_meta, set_meta

# Servers get upgraded, so a refusal is tested again after a while.
_REMEMBER_SECONDS = 7 * 86_400

# The older name goes first: servers that want the newer one say so, while servers that know only
# the older one tend to ignore the newer in silence.
_LIMITS = ("max_tokens", "max_completion_tokens")
_LIST_LIMIT = "maxItems"
_NULLABLE = "nullable types"
_FORMATS = ("json_schema", "json_object")
_FORMAT_WORDS = re.compile(
    r"response_format|json[_ ](?:schema|object|mode)|structured output", re.I
)


class Dialect:
    def __init__(self, config: Vlm, ledger: Ledger | None) -> None:
        self._config = config
        self._ledger = ledger
        self._key = f"refused {digest(str(config.api_base), str(config.model))}"
        # The schemas that the endpoint has taken. A later refusal is about something else.
        self._taken: set[str] = set()

    @cached_property
    def refused(self) -> dict[str, float]:
        if not self._ledger:
            return {}
        with self._ledger.read() as db:
            known = json.loads(get_meta(db, self._key) or "{}")
        return {name: at for name, at in known.items() if time.time() - at < _REMEMBER_SECONDS}

    def parameters(
        self, name: str, schema: Mapping[str, Any], guesses: Collection[str]
    ) -> dict[str, Any]:
        """`guesses` are left out as if they had been refused."""
        config = self._config
        without = {*self.refused, *guesses}
        chosen: dict[str, Any] = {}
        reply_format = _first(_FORMATS, config.response_format, without)
        if reply_format == "json_schema":
            strict = {"name": name, "strict": True, "schema": _plainer(schema, without)}
            chosen["response_format"] = {"type": "json_schema", "json_schema": strict}
        elif reply_format == "json_object":
            chosen["response_format"] = {"type": "json_object"}
        limit = _first(_LIMITS, config.max_tokens_parameter, without)
        if limit and config.max_output_tokens:
            chosen[limit] = config.max_output_tokens
        if config.temperature is not None and "temperature" not in without:
            chosen["temperature"] = config.temperature
        return chosen

    def adapt(self, sent: Mapping[str, Any], complaint: str) -> bool:
        """Give up the parameter that the server complains of. False if it names none of ours."""
        config, name = self._config, None
        limit = next((limit for limit in _LIMITS if limit in sent and limit in complaint), None)
        if limit and config.max_tokens_parameter == "auto":
            name = limit
        elif _LIST_LIMIT in complaint and _LIST_LIMIT in json.dumps(sent):
            name = _LIST_LIMIT
        elif "temperature" in sent and "temperature" in complaint.lower():
            name = "temperature"
        elif "response_format" in sent and config.response_format == "auto":
            name = sent["response_format"]["type"] if _FORMAT_WORDS.search(complaint) else None
        if name:
            self._remember([name])
        return name is not None

    def next_guess(self, name: str, sent: Mapping[str, Any], tried: Collection[str]) -> str | None:
        """What to leave out next, after a refusal that names no parameter."""
        reply_format = sent.get("response_format", {}).get("type")
        if not reply_format or (name in self._taken and not tried):
            return None
        schema = json.dumps(sent["response_format"])
        if _LIST_LIMIT in schema:
            return _LIST_LIMIT
        if '"type": [' in schema:
            return _NULLABLE
        return reply_format if self._config.response_format == "auto" else None

    def note_success(self, name: str, guesses: Collection[str]) -> None:
        self._remember(guesses)
        self._taken.add(name)

    def _remember(self, names: Collection[str]) -> None:
        if new := {name: time.time() for name in names if name not in self.refused}:
            self.refused.update(new)
            if self._ledger:
                with self._ledger.write() as db:
                    set_meta(db, self._key, json.dumps(self.refused))


def _first(options: tuple[str, ...], setting: str, without: Collection[str]) -> str | None:
    if setting != "auto":
        return setting
    return next((option for option in options if option not in without), None)


def _plainer(schema: Mapping[str, Any], without: Collection[str]) -> dict[str, Any]:
    plain: dict[str, Any] = {}
    for key, value in schema.items():
        if isinstance(value, dict):
            plain[key] = _plainer(value, without)
        elif key == "type" and isinstance(value, list) and _NULLABLE in without:
            plain[key] = value[0]
        elif key != _LIST_LIMIT or key not in without:
            plain[key] = value
    return plain
