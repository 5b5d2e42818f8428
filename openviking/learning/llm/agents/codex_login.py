"""Finds the login that the user's Codex uses.

Its config.toml binds each provider's address to the variables with its key and its headers.
"""

import os
import re
import tomllib
from pathlib import Path
from typing import Any

from openviking.config.settings import Vlm
from openviking.errors import ConfigError
from openviking.learning.llm.agents.login import Login, host_of, inherited, variables_in

_KEY = "CODEX_API_KEY"
_SET_UP = ("CODEX_HOME", "CODEX_SQLITE_HOME", "CODEX_CA_CERTIFICATE", "CODEX_OSS_*")
_OPENAI = (
    *(_KEY, "CODEX_ACCESS_TOKEN", "OPENAI_ORGANIZATION", "OPENAI_PROJECT"),
    *("OPENAI_FEDERATION_RULE_ID", "OPENAI_IDENTITY_TOKEN_FILE"),
)
SYSTEM_FOLDER = "/etc/codex"


def codex_login(config: Vlm) -> Login:
    home = Path(os.environ.get("CODEX_HOME") or Path.home() / ".codex")
    system = Path(SYSTEM_FOLDER)
    files = (system / "config.toml", home / "config.toml", system / "managed_config.toml")
    try:
        name, provider = _provider([tomllib.loads(_read(file)) for file in files])
        headers = list(map(str, provider.get("env_http_headers", {}).values()))
        # Codex loads this file itself.
        in_file = re.findall(r"(?m)^\s*(?:export\s+)?(\w+)\s*=", _read(home / ".env"))
    except (OSError, ValueError, TypeError, AttributeError):
        raise ConfigError(f"Codex's settings in {home} cannot be read. Mend them") from None
    at = f", at {host_of(provider['base_url'])}" if provider.get("base_url") else ""
    keys = [str(provider["env_key"])] if provider.get("env_key") else []
    # A header may be optional, unless the provider has nothing else to go by.
    has_own = provider.get("auth") or provider.get("experimental_bearer_token")
    needed = keys or ([] if has_own else headers)
    if needed and not any(os.environ.get(each) or each in in_file for each in needed):
        raise ConfigError(
            f"Codex's provider {name} needs {needed[0]}, which is not set here. Set it where the "
            "hooks and `ov` run"
        )
    helper = variables_in(provider.get("auth"))
    given = inherited([*_SET_UP, *keys, *headers, *helper, *config.pass_env])
    if not keys and ("aws" in provider or name.startswith("amazon-bedrock")):
        return Login(given | inherited(["AWS_*"]), "your Amazon Bedrock account")
    if keys or has_own or not (name == "openai" or provider.get("requires_openai_auth")):
        whose = f"the account of {keys[0]}" if keys else "your account"
        return Login(given, f"{whose} with Codex's provider {name}{at}")
    if config.api_key:
        key = {_KEY: config.api_key.get_secret_value()}
        return Login(given | key, f"the account of vlm.api_key{at}")
    given |= inherited(_OPENAI)
    if given.get(_KEY):
        # Older versions send the key to this address.
        return Login(given | inherited(["OPENAI_BASE_URL"]), f"the account of {_KEY}{at}")
    payer = f"Codex's own login{at}: your ChatGPT plan's allowance, or the API key that it saved"
    return Login(given, payer)


def _provider(layers: list[dict[str, Any]]) -> tuple[str, dict[str, Any]]:
    """The chosen provider's name and settings. A later layer wins."""
    settings = {key: value for layer in layers for key, value in layer.items()}
    # Only older versions take a profile from this file.
    settings |= settings.get("profiles", {}).get(settings.get("profile"), {})
    name = str(settings.get("model_provider", "openai"))
    provider = {"base_url": settings.get("openai_base_url")} if name == "openai" else {}
    for layer in layers:
        provider |= layer.get("model_providers", {}).get(name, {})
    return name, provider


def _read(file: Path) -> str:
    return file.read_text(encoding="utf-8-sig") if file.exists() else ""
