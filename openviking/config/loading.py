"""Reading the settings, and saying exactly what is wrong with one."""

import copy
import difflib
import logging
import os
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from pydantic import (
    BaseModel,
    ValidationError,
)

from openviking.config.file import ConfigSource, check_folder, expand, key_name, read_source
from openviking.config.settings import OPENAI, PROVIDERS, Config, Storage, provider_name
from openviking.errors import ConfigError

log = logging.getLogger("openviking")

Warn = Callable[[str], object]

_OTHER_PROVIDERS = (
    *("azure", "cohere", "dashscope", "gemini", "jina", "litellm"),
    *("minimax", "ollama", "vikingdb", "volcengine", "voyage"),
)


def load_config(
    source: ConfigSource = None, workspace: str | os.PathLike[str] | None = None
) -> Config:
    """Read a file, or a mapping of the same shape. `workspace` overrides any other folder."""
    raw, path = read_source(source)
    config = _validate(raw, path or "config", Path(path).parent if path else Path(), log.warning)
    if sys.platform == "win32" and config.storage.database_url and config.vlm.is_agent:
        # psycopg needs the selector loop there, which cannot start a program.
        raise ConfigError("On Windows, PostgreSQL needs a [vlm] endpoint in place of an agent.")
    config._file = path and str(Path(path).absolute())
    if override := workspace or os.environ.get("OPENVIKING_WORKSPACE"):
        storage = Storage(
            workspace=Path(check_folder(override)), database_url=config.storage.database_url
        )
        return config.model_copy(update={"storage": storage})
    return config


def mistakes_in(file: str) -> list[str]:
    """What `load_config` would warn of or raise, were it to read the file now."""
    found: list[str] = []
    try:
        _validate(read_source(file)[0], file, Path(file).parent, found.append)
    except ConfigError as error:
        found.append(f"{str(error).rstrip('.')}. The earlier settings stay in use.")
    return found


def _validate(raw: Mapping[str, Any], origin: str, folder: Path, warn: Warn) -> Config:
    try:
        known = _known(_from_other_release(raw, origin, warn), Config, origin, "", warn)
        return Config.model_validate(known, context={"folder": folder})
    except ValidationError as error:
        problems = []
        for problem in error.errors():
            key = ".".join(map(str, problem["loc"]))
            text = problem["msg"].removeprefix("Value error, ").replace("Input should", "it must")
            if problem["type"] == "model_type":
                text = f"it must be a section, [{key}]"
            elif problem["type"] in ("literal_error", "greater_than_equal", "less_than_equal"):
                text += f", not {problem['input']!r}"
            problems.append(f"{origin}: {key}: {text}.")
        raise ConfigError("\n".join(problems)) from None


def _from_other_release(raw: Mapping[str, Any], origin: str, warn: Warn) -> Mapping[str, Any]:
    """Other OpenViking installations name a provider, and leave its address to be understood."""
    raw = copy.deepcopy(dict(raw))
    vlm, embedding = raw.get("vlm"), raw.get("embedding")
    dense = embedding.get("dense") if isinstance(embedding, dict) else None
    for name, section in (("vlm", vlm), ("embedding.dense", dense)):
        if not isinstance(section, dict):
            continue
        for key in [key for key, value in section.items() if value == ""]:
            del section[key]
        provider = key_name(section.get("provider"))
        if provider == "openai" and section.get("api_key") and not section.get("api_base"):
            section["api_base"] = OPENAI
        if name == "vlm":
            if provider_name(section.get("provider", "openai")) not in PROVIDERS:
                given, known = section.pop("provider"), ", ".join(PROVIDERS)
                warn(f"{origin}: vlm.provider {given} is ignored; it can be {known}")
            continue
        if provider in _OTHER_PROVIDERS and section.get("api_base"):
            warn(f"{origin}: {name}.provider {provider} is called as OpenAI's API is")
            section["provider"] = "openai"
        elif provider in _OTHER_PROVIDERS or (provider == "local" and "dimension" in section):
            warn(f"{origin}: {name} is ignored, and the built-in model is used")
            section.clear()
    return raw


def _known(
    raw: Mapping[str, Any], model: type[BaseModel], origin: str, at: str, warn: Warn
) -> dict[str, Any]:
    """Keep the known keys, in whatever letter case, and warn about the others."""
    kept: dict[str, Any] = {}
    for key, value in raw.items():
        name = key_name(key)
        if name not in model.model_fields:
            by_name = {path.rpartition(".")[2]: path for path in setting_names(Config)}
            by_name |= {own: at + own for own in model.model_fields}
            near = by_name[difflib.get_close_matches(name, by_name, n=1, cutoff=0)[0]]
            warn(f"{origin}: unknown key {at}{key} is ignored; the nearest is {near}")
        elif name in kept:
            raise ConfigError(f"{origin}: {at}{name} is set twice.")
        elif (section := _section(model, name)) and isinstance(value, Mapping):
            kept[name] = _known(value, section, origin, f"{at}{name}.", warn)
        elif value is not None:
            kept[name] = expand(value, f"{origin}: {at}{name}")
    return kept


def _section(model: type[BaseModel], name: str) -> type[BaseModel] | None:
    kind = model.model_fields[name].annotation
    return kind if isinstance(kind, type) and issubclass(kind, BaseModel) else None


def setting_names(model: type[BaseModel], at: str = "") -> list[str]:
    keys = []
    for name in model.model_fields:
        section = _section(model, name)
        keys += [at + name, *(setting_names(section, f"{at}{name}.") if section else ())]
    return keys
