"""The published folders that a hook reads. A hook loads this module before every tool call."""

from collections.abc import Mapping
from typing import Any

from openviking.config.file import published_folder
from openviking.store.files.published import FileList, folders_for, list_files


def listings_for(
    settings: tuple[Mapping[str, Any], str | None], url: str | None, working_folder: str
) -> list[FileList]:
    """A server gives the folder that its own settings name."""
    named = None if url else published_folder(*settings)
    return [list_files(each) for each in folders_for(named, working_folder)]
