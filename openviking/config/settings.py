"""The settings of ov.conf, with their defaults and limits."""

import os
import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self, get_args
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PrivateAttr,
    SecretStr,
    ValidationInfo,
    model_validator,
)

from openviking.config.file import DEFAULT_WORKSPACE, key_name
from openviking.domain.digests import Holdout
from openviking.domain.text import is_printable

OPENAI = "https://api.openai.com/v1"
Provider = Literal["openai", "claude-code", "codex"]
PROVIDERS = get_args(Provider)

_AGENT_DAILY_TOKENS = 300_000
# Each call is a process of some hundreds of megabytes.
_MOST_AGENTS = 4


def provider_name(value: object) -> object:
    return re.sub("[_ ]", "-", key_name(value)) if isinstance(value, str) else value


def _choice(value: object) -> object:
    return key_name(value) if isinstance(value, str) else value


def _not_boolean(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("it must be a number")
    return value


def _url(value: str) -> str:
    parts = urlsplit(value.strip())
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError(f"it must be an http:// or https:// address, such as {OPENAI}")
    return value.strip().rstrip("/").removesuffix("/chat/completions")


def _header_safe(value: SecretStr) -> SecretStr:
    text = value.get_secret_value().strip()
    if not (text.isascii() and text.isprintable()):
        raise ValueError("it must be plain ASCII on one line")
    return SecretStr(text)


def _not_empty(value: SecretStr) -> SecretStr:
    if not value.get_secret_value():
        raise ValueError("it must not be empty; leave it out to serve this machine only")
    return value


def _database_url(value: SecretStr) -> SecretStr:
    scheme, _, rest = value.get_secret_value().strip().partition("://")
    if scheme.lower().partition("+")[0] not in ("postgres", "postgresql"):
        raise ValueError("it must be like postgresql://USER:PASSWORD@HOST:5432/DATABASE")
    if "@" in rest.partition("@")[2] or ("@" in rest and "/" in rest.partition("@")[0]):
        raise ValueError("write any @ or / in its password as %40 or %2F")
    return SecretStr(f"postgresql://{rest}")


def _not_blank(value: object) -> object:
    if isinstance(value, str) and not (value.strip() and is_printable(value)):
        raise ValueError("it must be the path of a folder (write a backslash as \\\\ or /)")
    return value


def _beside_file(path: Path, info: ValidationInfo) -> Path:
    return Path((info.context or {}).get("folder", ""), os.path.expanduser(path)).absolute()  # noqa: PTH111 - never raises


Choice = BeforeValidator(_choice)
Number = BeforeValidator(_not_boolean)
Count = Annotated[int, Field(ge=1, le=1000), Number]
Folder = Annotated[Path, BeforeValidator(_not_blank), AfterValidator(_beside_file)]
Secret = Annotated[SecretStr, AfterValidator(_header_safe)]
Mode = Literal["per_trajectory", "batch"]


def _defaults() -> Any:
    """A section that is left out is read as an empty one."""
    return Field(default_factory=dict, validate_default=True)


class _Section(BaseModel):
    # Only `Config` needs a validator, and the sections' rules are part of that one.
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)


class Storage(_Section):
    workspace: Folder = Field(default=Path(DEFAULT_WORKSPACE), validate_default=True)
    database_url: Annotated[SecretStr, AfterValidator(_database_url)] | None = None


class EndpointSettings(_Section):
    model: str | None = None
    api_base: Annotated[str, AfterValidator(_url)] | None = None
    api_key: Secret | None = None
    extra_headers: dict[str, Secret] = Field(default_factory=dict)

    def without_secrets(self, text: str) -> str:
        """Servers quote the key that they refuse, whole or with its middle starred out."""
        secrets = [s.get_secret_value() for s in (self.api_key, *self.extra_headers.values()) if s]
        for secret in filter(None, [*secrets, urlsplit(self.api_base or "").password]):
            whole = re.escape(secret) if len(secret) >= 8 else rf"\b{re.escape(secret)}\b"
            text = re.sub(whole, "[key]", text)
        return re.sub(r"(?<![\w-])[\w-]+\*{4,}[\w-]*", "[key]", text)

    def _require_address(self) -> None:
        if not self.api_base:
            raise ValueError(f'api_base must say where to send requests, such as "{OPENAI}"')


class Vlm(EndpointSettings):
    provider: Annotated[Provider, BeforeValidator(provider_name)] = "openai"
    # For an agent's command line: its program, and the variables with keys that it may inherit.
    command: Annotated[str, Field(min_length=1)] | None = None
    pass_env: list[str] = Field(default_factory=list)
    daily_tokens: Annotated[int, Field(ge=1), Number] | None = None
    timeout: Annotated[float, Field(gt=0, le=86_400), Number] = 360
    max_retries: Annotated[int, Field(ge=0, le=100), Number] = 3
    max_concurrent: Count = 32
    context_tokens: Annotated[int, Field(ge=2_000), Number] = 32_000
    max_output_tokens: Annotated[int, Field(ge=16), Number] | None = None
    temperature: Annotated[float, Field(ge=0, le=2), Number] | None = None
    response_format: Annotated[Literal["auto", "json_schema", "json_object", "none"], Choice] = (
        "auto"
    )
    max_tokens_parameter: Annotated[
        Literal["auto", "max_completion_tokens", "max_tokens"], Choice
    ] = "auto"
    extra_body: dict[str, Any] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.is_agent:
            if self.api_base:
                raise ValueError(
                    f'provider "{self.provider}" takes no api_base: remove one of them'
                )
        elif self.model:
            self._require_address()
        elif self.api_base:
            raise ValueError("model is missing: name one, or remove [vlm] for the builtin learner")
        if (self.max_output_tokens or 0) > self.context_tokens // 2:
            raise ValueError("max_output_tokens must be at most half of context_tokens")
        return self

    @property
    def is_agent(self) -> bool:
        """Whether the model is reached through a coding agent's command line."""
        return self.provider != "openai"

    @property
    def is_set(self) -> bool:
        return bool(self.model) or self.is_agent

    @property
    def daily_limit(self) -> int | None:
        return self.daily_tokens or (_AGENT_DAILY_TOKENS if self.is_agent else None)

    @property
    def calls_at_once(self) -> int:
        return min(self.max_concurrent, _MOST_AGENTS) if self.is_agent else self.max_concurrent

    @property
    def input_tokens(self) -> int:
        """The window, less the room for a reply."""
        return self.context_tokens - (self.max_output_tokens or min(self.context_tokens // 4, 8000))


class Dense(EndpointSettings):
    provider: Annotated[Literal["local", "openai", "none"], Choice] = "local"

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.provider == "openai":
            if not self.model:
                raise ValueError('provider "openai" needs a model')
            self._require_address()
        elif self.provider == "local" and (self.model or self.api_base):
            raise ValueError('model and api_base need provider = "openai"')
        return self


class Embedding(_Section):
    batch_size: Count = 10
    max_concurrent: Count = 10
    query_max_concurrent: Count = 4
    dense: Dense = _defaults()


class MemorySettings(_Section):
    agent_experience_consolidation_mode: Annotated[Mode, Choice] = "per_trajectory"
    agent_experience_batch_max_trajectories: Count = 5
    max_lessons: Annotated[int, Field(ge=3, le=1000), Number] = 30
    review: bool = False
    # Left unset, it is on only for hooks, and for imports of an agent's own history.
    user_memory: bool | None = None
    personal_learning: bool = True
    holdout_rate: Annotated[float, Field(ge=0, lt=1), Number] = 0
    holdout_all_rate: Annotated[float, Field(ge=0, lt=1), Number] = 0
    shared_experience: bool = False
    shared_min_users: Annotated[int, Field(ge=1, le=20), Number] = 3
    session_retention_days: Annotated[float, Field(gt=0, le=100_000), Number] | None = None
    prompts_dir: Folder | None = None
    published: Folder | None = None

    @property
    def holdout(self) -> Holdout:
        return Holdout(self.holdout_rate, self.holdout_all_rate)


class Redaction(_Section):
    enabled: bool = True
    patterns: list[re.Pattern[str]] = Field(default_factory=list)


class Server(_Section):
    host: Annotated[str, Field(min_length=1)] = "127.0.0.1"
    port: Annotated[int, Field(ge=0, le=65_535), Number] = 1933
    root_api_key: Annotated[Secret, AfterValidator(_not_empty)] | None = None
    max_body_bytes: Annotated[int, Field(ge=1000), Number] = 32_000_000
    max_pending_tasks: Annotated[int, Field(ge=1), Number] = 10_000
    stuck_seconds: Annotated[float, Field(gt=0), Number] = 900


class TelemetrySettings(_Section):
    otlp_endpoint: Annotated[str, AfterValidator(_url)] | None = None
    otlp_headers: dict[str, Secret] = Field(default_factory=dict)
    capture_content: bool = False


class Config(_Section):
    storage: Storage = Field(default_factory=Storage)
    vlm: Vlm = _defaults()
    embedding: Embedding = _defaults()
    memory: MemorySettings = _defaults()
    redaction: Redaction = _defaults()
    server: Server = _defaults()
    telemetry: TelemetrySettings = _defaults()
    # The ov.conf that it was read from, if any.
    _file: str | None = PrivateAttr(default=None)

    def __eq__(self, other: object) -> bool:
        """Where the settings were read from makes no difference."""
        return isinstance(other, Config) and vars(self) == vars(other)

    @property
    def file(self) -> str | None:
        return self._file

    @property
    def learner(self) -> str:
        """The one that new tasks get."""
        return self.learners[-1]

    @property
    def learners(self) -> tuple[str, ...]:
        """Those that this configuration can run."""
        return ("builtin", "llm") if self.vlm.is_set else ("builtin",)
