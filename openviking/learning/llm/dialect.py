"""Which optional parameters an endpoint takes, learned from its refusals."""

import json
import re
import time
from collections.abc import Mapping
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
_FORMATS = ("json_schema", "json_object")
_FORMAT_WORDS = re.compile(
    r"response_format|json[_ ](?:schema|object|mode)|structured output", re.I
)


class Dialect:
    def __init__(self, config: Vlm, ledger: Ledger | None) -> None:
        self._config = config
        self._ledger = ledger
        self._key = f"refused {digest(str(config.api_base), str(config.model))}"

    @cached_property
    def refused(self) -> dict[str, float]:
        if not self._ledger:
            return {}
        with self._ledger.read() as db:
            known = json.loads(get_meta(db, self._key) or "{}")
        return {name: at for name, at in known.items() if time.time() - at < _REMEMBER_SECONDS}

    def parameters(self, name: str, schema: Mapping[str, Any]) -> dict[str, Any]:
        config, chosen = self._config, dict[str, Any]()
        reply_format = self._first(_FORMATS, config.response_format)
        if reply_format == "json_schema":
            schema = _unbounded(schema) if _LIST_LIMIT in self.refused else schema
            strict = {"name": name, "strict": True, "schema": schema}
            chosen["response_format"] = {"type": "json_schema", "json_schema": strict}
        elif reply_format == "json_object":
            chosen["response_format"] = {"type": "json_object"}
        limit = self._first(_LIMITS, config.max_tokens_parameter)
        if limit and config.max_output_tokens:
            chosen[limit] = config.max_output_tokens
        if config.temperature is not None and "temperature" not in self.refused:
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
        if name and name not in self.refused:
            self.refused[name] = time.time()
            if self._ledger:
                with self._ledger.write() as db:
                    set_meta(db, self._key, json.dumps(self.refused))
        return name is not None

    def _first(self, options: tuple[str, ...], setting: str) -> str | None:
        if setting != "auto":
            return setting
        return next((option for option in options if option not in self.refused), None)


def _unbounded(schema: Mapping[str, Any]) -> dict[str, Any]:
    kept = ((key, value) for key, value in schema.items() if key != _LIST_LIMIT)
    return {key: _unbounded(value) if isinstance(value, dict) else value for key, value in kept}
