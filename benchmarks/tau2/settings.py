"""The memory settings that a run expects, against those in force."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from openviking import ConfigError, config_path
from openviking.config.file import key_name, read_source
from openviking.config.loading import load_config
from openviking.config.settings import Config
from openviking.connection import ServerLink
from openviking.domain.uris import Scope
from openviking.transport import HttpCall

MODE = "agent_experience_consolidation_mode"


@dataclass(frozen=True)
class Settings:
    only_successful: bool
    expected: dict[str, Any]
    in_force: dict[str, Any]
    # Where those in force come from.
    origin: str

    @property
    def mismatches(self) -> list[str]:
        return [
            f"memory.{key} is {self.in_force.get(key)!r} in {self.origin}, not {value!r}"
            for key, value in self.expected.items()
            if self.in_force.get(key) != value
        ]


def read_settings(own_file: Path, local: Config, remote: ServerLink | None) -> Settings:
    own = {key_name(name): section for name, section in read_source(own_file)[0].items()}
    corpus = own.pop("corpus", {})
    only_successful = corpus.get("only_successful", True) if isinstance(corpus, dict) else None
    if not isinstance(only_successful, bool) or set(corpus) - {"only_successful"}:
        raise ConfigError(f"{own_file}: [corpus] has one key, only_successful: true or false.")
    if set(own) - {"memory"}:
        raise ConfigError(f"{own_file}: it has only the sections [corpus] and [memory].")
    try:
        given = load_config(own).memory.model_dump(mode="json", exclude_unset=True)
    except ConfigError as error:
        raise ConfigError(str(error).replace("config:", f"{own_file}:")) from None
    expected = {MODE: "batch", "agent_experience_batch_max_trajectories": 5} | given
    if remote:
        call = HttpCall("GET", "/system/status", {}, is_repeatable=True)
        reported = remote.send(Scope(), call)["memory"]
        return Settings(only_successful, expected, reported, remote.url)
    origin = str(config_path()) if config_path().exists() else "the defaults, with no ov.conf"
    return Settings(only_successful, expected, local.memory.model_dump(mode="json"), origin)
