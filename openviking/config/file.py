"""Finding and reading ov.conf.

A hook loads this module after every tool call, so it uses `os` and not `pathlib`.
"""

import json
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from openviking.errors import ConfigError

DEFAULT_FILE = "~/.openviking/ov.conf"
MAX_BYTES = 1_000_000
DEFAULT_WORKSPACE = "~/.openviking/data"
# It is set for an agent that runs as the learner. A hook that sees it does nothing.
LEARNING_VARIABLE = "OPENVIKING_LEARNING"

ConfigSource = str | os.PathLike[str] | Mapping[str, Any] | None


def file_name(config: str | os.PathLike[str] | None) -> str:
    """Where ov.conf is looked for. The file need not exist."""
    named = config or os.environ.get("OPENVIKING_CONFIG_FILE") or DEFAULT_FILE
    return os.path.expanduser(os.fspath(named))


def read_source(source: ConfigSource) -> tuple[Mapping[str, Any], str | None]:
    """The settings as they are written, and their file."""
    if isinstance(source, Mapping):
        return source, None
    path = file_name(source)
    optional = not (source or os.environ.get("OPENVIKING_CONFIG_FILE"))
    return {} if optional and not os.path.exists(path) else _read(path), path


def workspace_name(
    raw: Mapping[str, Any], path: str | None, given: str | os.PathLike[str] | None
) -> str:
    """The workspace that is given, or else the environment's, or else that of these settings."""
    if named := given or os.environ.get("OPENVIKING_WORKSPACE"):
        return os.path.expanduser(check_folder(named))
    folder = os.path.expanduser(text_setting(raw, "storage", "workspace") or DEFAULT_WORKSPACE)
    return os.path.join(os.path.dirname(path or ""), folder)


def published_folder(raw: Mapping[str, Any], path: str | None) -> str | None:
    if not (named := text_setting(raw, "memory", "published")):
        return None
    return os.path.abspath(os.path.join(os.path.dirname(path or ""), os.path.expanduser(named)))


def is_url(given: object) -> bool:
    return isinstance(given, str) and given.strip().lower().startswith(("http://", "https://"))


def check_folder(given: str | os.PathLike[str]) -> str:
    name = os.fspath(given)
    # A Path has made one slash of the two.
    scheme, slash, _ = name.partition(":/")
    if slash and len(scheme) > 1 and scheme.strip().replace("+", "").isalpha():
        raise ConfigError(
            f"A workspace is a folder, and {scheme}:// begins a URL. Give a server as `url` or "
            "--url, and a database as storage.database_url."
        )
    return name


def key_to_send(given: str | None, config: ConfigSource) -> str | None:
    """The key for a server: the caller's, the environment's, or the root key of ov.conf."""
    key = given or os.environ.get("OPENVIKING_API_KEY")
    key = key or text_setting(read_source(config)[0], "server", "root_api_key")
    return (key or "").strip() or None


def key_name(key: object) -> str:
    return str(key).strip().lower().replace("-", "_")


def text_setting(raw: Mapping[str, Any], section: str, key: str) -> str | None:
    """One setting, with nothing else checked."""
    value = _setting(raw, section, key)
    if value is not None and not isinstance(value, str):
        raise ConfigError(f"{section}.{key}: it must be a string.")
    return value or None


def share_setting(raw: Mapping[str, Any], section: str, key: str) -> float:
    """One setting that is a number from 0 to 1, and 0 by default."""
    with suppress(TypeError, ValueError):
        if 0 <= (share := float(_setting(raw, section, key) or 0)) <= 1:
            return share
    raise ConfigError(f"{section}.{key}: it must be a number from 0 to 1.")


def _setting(raw: Mapping[str, Any], section: str, key: str) -> Any:
    value: Any = raw
    for wanted in (section, key):
        items = value.items() if isinstance(value, Mapping) else ()
        value = next((item for name, item in items if key_name(name) == wanted), None)
    return expand(value, f"{section}.{key}")


def _read(path: str) -> Mapping[str, Any]:
    try:
        if os.path.getsize(path) > MAX_BYTES:
            raise ConfigError(f"{path}: an ov.conf is at most {MAX_BYTES:,} bytes.")
        with open(path, encoding="utf-8-sig") as file:
            text = file.read()
        raw: dict[str, Any] = json.loads(text) if text.lstrip().startswith("{") else _toml(text)
    except OSError as error:
        raise ConfigError(f"{path}: {error.strerror}. `ov init` writes an ov.conf.") from None
    except UnicodeDecodeError:
        raise ConfigError(f"{path}: it is not UTF-8 text. Save it as UTF-8.") from None
    except (ValueError, RecursionError) as error:
        raise ConfigError(f"{path}: it is neither TOML nor JSON: {error}") from None
    return raw


def _toml(text: str) -> dict[str, Any]:
    import tomli  # Most people have no ov.conf, and their hooks need not load it.

    return tomli.loads(text)


def expand(value: Any, where: str) -> Any:
    def variable(found: re.Match[str]) -> str:
        if found[1] not in os.environ:
            raise ConfigError(f"{where}: the environment variable {found[1]} is not set.")
        return os.environ[found[1]]

    if isinstance(value, Mapping):
        return {key: expand(item, f"{where}.{key}") for key, item in value.items()}
    return re.sub(r"\$\{(\w+)\}", variable, value) if isinstance(value, str) else value
