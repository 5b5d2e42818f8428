"""`ov connect --learn`: naming the agent as `vlm.provider` in ov.conf, and taking that out."""

import json
import re
from pathlib import Path
from typing import Any

from openviking import ConfigError

_SECTION = re.compile(r"(?im)^[ \t]*\[[ \t]*vlm[ \t]*\].*(?:\n|\Z)((?:(?![ \t]*\[).*(?:\n|\Z))*)")
_PROVIDER = re.compile(r"(?im)^[ \t]*provider[ \t]*=.*\n?")


def read(path: Path) -> str:
    """The caller has loaded it already, so it is known to be readable."""
    return path.read_text(encoding="utf-8-sig") if path.exists() else ""


def has_model(text: str) -> bool:
    return any(_vlm(_parsed(text)).get(key) for key in ("model", "provider"))


def with_provider(path: Path, text: str, agent: str | None) -> str:
    """The file's text with only that setting changed."""
    vlm = _vlm(_parsed(text))
    if vlm.get("provider") == agent:
        return text
    if vlm.get("api_base") or vlm.get("model") or vlm.get("api_key"):
        raise ConfigError(
            f"{path} has a model or a key under [vlm], so nothing was changed. Remove those "
            "settings first, or leave out --learn."
        )
    changed = _in_json(text, agent) if _is_json(text) else _in_toml(text, agent)
    try:
        is_right = _vlm(_parsed(changed)).get("provider") == agent
    except ValueError:
        is_right = False
    if not is_right:
        raise ConfigError(f"{path} has a layout that cannot be changed. Edit vlm.provider by hand.")
    return changed


def _in_json(text: str, agent: str | None) -> str:
    settings = json.loads(text)
    name = next((key for key in settings if key.lower() == "vlm"), "vlm")
    vlm = {k: v for k, v in (settings.get(name) or {}).items() if k.lower() != "provider"}
    settings[name] = vlm | {"provider": agent} if agent else vlm
    return json.dumps(settings, indent=2, ensure_ascii=False) + "\n"


def _in_toml(text: str, agent: str | None) -> str:
    line = f'provider = "{agent}"\n' if agent else ""
    text = f"{text.rstrip()}\n" if text.strip() else ""
    if not (section := _SECTION.search(text)):
        return f"{text}\n[vlm]\n{line}".lstrip()
    start, end = section.span(1)
    return text[:start] + line + _PROVIDER.sub("", section[1]) + text[end:]


def _is_json(text: str) -> bool:
    return text.lstrip().startswith("{")


def _parsed(text: str) -> dict[str, Any]:
    import tomli  # `ov --help` imports this module, and no third-party one.

    return dict(json.loads(text) if _is_json(text) else tomli.loads(text))


def _vlm(settings: dict[str, Any]) -> dict[str, Any]:
    section = next((value for key, value in settings.items() if key.lower() == "vlm"), None) or {}
    return {key.lower().replace("-", "_"): value for key, value in section.items()}
