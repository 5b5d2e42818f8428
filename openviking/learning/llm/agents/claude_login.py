"""Finds the login that the user's Claude Code uses, and refuses one that it cannot have whole.

The program reads its own settings, and their `env` wins over what it inherits. It runs in an empty
folder, so it has none of a project's settings, though a hook inherits their `env`. Given an address
and no credential, it sends its saved login there: code.claude.com/docs/en/llm-gateway.
"""

import json
import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from openviking.config.settings import Vlm
from openviking.domain.base import dig
from openviking.errors import ConfigError
from openviking.learning.llm.agents.login import Login, host_of, inherited, variables_in

_ADDRESS = "ANTHROPIC_BASE_URL"
_KEY = "ANTHROPIC_API_KEY"
_HELPER = "apiKeyHelper"
# In Claude Code's order of precedence.
_CREDENTIALS = ("ANTHROPIC_AUTH_TOKEN", _KEY, _HELPER)
_SECRETS = (*_CREDENTIALS, "ANTHROPIC_CUSTOM_HEADERS", "CLAUDE_CODE_OAUTH_*TOKEN")
_SWITCH = "CLAUDE_CODE_USE_"
_AWS = ("AWS_*", "ANTHROPIC_BEDROCK_*", "ANTHROPIC_AWS_*", "ANTHROPIC_SMALL_FAST_MODEL_AWS_REGION")
_GOOGLE = (
    *("GOOGLE_APPLICATION_CREDENTIALS", "GOOGLE_CLOUD_*", "GCLOUD_PROJECT", "CLOUDSDK_*"),
    *("CLOUD_ML_REGION", "VERTEX_REGION_*", "ANTHROPIC_VERTEX_*", "ANTHROPIC_GOOGLE_CLOUD_*"),
)
_AZURE = ("AZURE_*", "IDENTITY_ENDPOINT", "IDENTITY_HEADER", "MSI_*", "ANTHROPIC_FOUNDRY_*")
# By the end of the name of the variable that switches each on.
_CLOUDS = {
    "BEDROCK": ("Amazon Bedrock", _AWS),
    "MANTLE": ("Amazon Bedrock", _AWS),
    "ANTHROPIC_AWS": ("AWS", _AWS),
    "VERTEX": ("Google Vertex AI", _GOOGLE),
    "ANTHROPIC_GOOGLE_CLOUD": ("Google Cloud", _GOOGLE),
    "FOUNDRY": ("Microsoft Foundry", _AZURE),
}
_ROUTE = (_ADDRESS, *(_SWITCH + name for name in (*_CLOUDS, "GATEWAY")), "CLAUDE_CODE_SKIP_*_AUTH")
_CONSOLE = (
    *("ANTHROPIC_PROFILE", "ANTHROPIC_FEDERATION_RULE_ID", "ANTHROPIC_IDENTITY_TOKEN*"),
    *("ANTHROPIC_ORGANIZATION_ID", "ANTHROPIC_WORKSPACE_ID", "ANTHROPIC_SERVICE_ACCOUNT_ID"),
)
# Its folders and certificates, the names that a provider has for its models, and the opt-outs.
_SET_UP = (
    *("CLAUDE_CONFIG_DIR", "CLAUDE_SECURESTORAGE_CONFIG_DIR", "ANTHROPIC_CONFIG_DIR"),
    *("CLAUDE_CODE_TMPDIR", "CLAUDE_CODE_GIT_BASH_PATH", "CLAUDE_CODE_PROXY_RESOLVES_HOSTS"),
    *("CLAUDE_CODE_CLIENT_CERT", "CLAUDE_CODE_CLIENT_KEY*", "CLAUDE_CODE_CERT_STORE"),
    *("ANTHROPIC_DEFAULT_*_MODEL", "ANTHROPIC_SMALL_FAST_MODEL"),
    *("CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC"),
    *("DISABLE_TELEMETRY", "DISABLE_ERROR_REPORTING", "DISABLE_AUTOUPDATER"),
)
_HELPERS = (_HELPER, "awsAuthRefresh", "awsCredentialExport", "gcpAuthRefresh")
MANAGED_FOLDER = {
    "darwin": "/Library/Application Support/ClaudeCode",
    "win32": r"C:\Program Files\ClaudeCode",
}.get(sys.platform, "/etc/claude-code")
_TERMS = (
    "Anthropic means a subscription for ordinary use of its own apps, and its terms restrict "
    "what other products may do with that login: read "
    "code.claude.com/docs/en/legal-and-compliance. With `ov learn`, you run the work in your "
    "own session instead."
)


def claude_login(config: Vlm) -> Login:
    folder = os.environ.get("CLAUDE_CONFIG_DIR")
    state_file = Path(folder or Path.home(), ".claude.json")
    managed = Path(MANAGED_FOLDER)
    saved = _settings_in(
        state_file,
        Path(folder or Path.home() / ".claude", "settings.json"),
        managed / "managed-settings.json",
        *sorted(managed.glob("managed-settings.d/*.json")),
    )
    given = _inherited_login(saved)
    # A session asks before it spends a key from the environment, and `claude -p` does not.
    declined = dig(_read(state_file), "customApiKeyResponses", "rejected") or []
    if _KEY in given and given[_KEY][-20:] in declined:
        del given[_KEY]
    is_chosen = _ADDRESS in config.pass_env
    key = config.api_key.get_secret_value() if config.api_key else None
    if key and key not in (given | saved).values():
        if (place := _cloud(given | saved) or _gateway(given | saved)) and not is_chosen:
            raise ConfigError(
                f"Claude Code is set to use {place}, and vlm.api_key may not be for that. Remove "
                f"vlm.api_key, or list {_ADDRESS} in vlm.pass_env if it is that address's key"
            )
        given = {name: given[name] for name in given.keys() - inherited(_SECRETS)} | {_KEY: key}
    helpers = [name for helper in _HELPERS for name in variables_in(saved.get(helper))]
    given = inherited([*_SET_UP, *helpers, *config.pass_env]) | given
    return _described(given, given | saved, is_chosen=is_chosen, key=key)


def _inherited_login(saved: Mapping[str, str]) -> dict[str, str]:
    """The environment's part of the login, unless it and the settings belong to different ones."""
    both = {**os.environ, **saved}
    for name in both:
        other = name.removeprefix(_SWITCH)
        is_unknown = other != name and other not in _CLOUDS and _is_on(both[name])
        if is_unknown and any(each.startswith(f"ANTHROPIC_{other}_") for each in both):
            raise ConfigError(f"{name} names a provider that memory does not know. Use `ov learn`")
    clouds = [each for name in _clouds_on(both) for each in _CLOUDS[name][1]]
    given = inherited([*_ROUTE, *_SECRETS, *_CONSOLE, *clouds])
    # A region or a profile may differ without sending anything astray.
    paired = inherited([*_ROUTE, *_SECRETS, "ANTHROPIC_*_BASE_URL", "ANTHROPIC_FOUNDRY_*"])
    clashes = [name for name in paired if saved.get(name, paired[name]) != paired[name]]
    if project := os.environ.get("CLAUDE_PROJECT_DIR"):
        files = (Path(project, ".claude", f"settings{end}.json") for end in ("", ".local"))
        helper = _settings_in(*files).get(_HELPER)
        if helper not in (None, saved.get(_HELPER)) and _gateway(given):
            clashes.append(_HELPER)
    if not clashes:
        return given
    if _gateway(saved) and _credential(saved) and not _cloud(both):
        return {}
    raise ConfigError(
        f"This session's {clashes[0]} differs from that of Claude Code's user settings, so it is "
        "not known which credential goes with which address. Put both in the user settings"
    )


def _described(
    given: Mapping[str, str], used: Mapping[str, str], *, is_chosen: bool, key: str | None
) -> Login:
    if cloud := _cloud(used):
        return Login(given, f"your {cloud} account")
    gateway = _gateway(used)
    at = f", at {gateway}" if gateway else ""
    if credential := _credential(used):
        source = "vlm.api_key" if used[credential] == key else credential
        is_subscription = used[credential].startswith("sk-ant-oat")
        return Login(given, f"the account of {source}{at}", _TERMS if is_subscription else "")
    if gateway and not is_chosen:
        raise ConfigError(
            f"{_ADDRESS} names {gateway}, but no credential for it is in reach, so Claude Code "
            "would send your saved login there. Put the credential in Claude Code's user "
            f"settings, or list {_ADDRESS} in vlm.pass_env if that is what you want"
        )
    if used.get("CLAUDE_CODE_OAUTH_TOKEN"):
        return Login(given, f"the subscription of CLAUDE_CODE_OAUTH_TOKEN{at}", _TERMS)
    payer = f"Claude Code's own login{at}: your subscription's allowance, or a Console account"
    return Login(given, payer, _TERMS)


def _credential(variables: Mapping[str, str]) -> str | None:
    return next((name for name in _CREDENTIALS if variables.get(name, "").strip()), None)


def _gateway(variables: Mapping[str, str]) -> str | None:
    address = variables.get(_ADDRESS, "").strip()
    return None if address.rstrip("/") in ("", "https://api.anthropic.com") else host_of(address)


def _cloud(variables: Mapping[str, str]) -> str | None:
    return next((_CLOUDS[name][0] for name in _clouds_on(variables)), None)


def _clouds_on(variables: Mapping[str, str]) -> list[str]:
    return [name for name in _CLOUDS if _is_on(variables.get(_SWITCH + name, ""))]


def _is_on(value: str) -> bool:
    return value.strip().lower() in ("1", "true", "yes", "on")


def _settings_in(*files: Path) -> dict[str, str]:
    """Their variables and their helpers. A later file wins."""
    found: dict[str, str] = {}
    for settings in map(_read, files):
        if isinstance(variables := dig(settings, "env"), dict):
            found |= {name: str(value) for name, value in variables.items()}
        found |= {name: str(settings[name]) for name in _HELPERS if dig(settings, name)}
    return found


def _read(file: Path) -> Any:
    try:
        return json.loads(file.read_text(encoding="utf-8-sig").strip() or "{}")
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (OSError, ValueError, RecursionError):
        raise ConfigError(f"{file} cannot be read, so the login is not known. Mend it") from None
