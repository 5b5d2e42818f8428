"""Where ov.conf and the workspace are."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from openviking.config.file import file_name, workspace_name


def config_path(config: str | os.PathLike[str] | None = None) -> Path:
    """Where ov.conf is looked for. The file need not exist."""
    return Path(file_name(config))


def waiting_room(config: str | os.PathLike[str] | None) -> Path:
    """While ov.conf cannot be read the workspace is unknown, so hooks' events wait beside it."""
    return Path(f"{file_name(config)}.inbox")


def workspace_of(
    raw: Mapping[str, Any], path: str | None, given: str | os.PathLike[str] | None
) -> Path:
    return Path(workspace_name(raw, path, given)).absolute()
