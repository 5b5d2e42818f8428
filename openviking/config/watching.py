"""Notices when [vlm] is changed in ov.conf, so that a running process can follow it."""

import logging
from pathlib import Path

from openviking.config.loading import load_config
from openviking.config.settings import Config, Vlm
from openviking.errors import ConfigError

log = logging.getLogger("openviking")


class VlmWatcher:
    def __init__(self, config: Config) -> None:
        self._file = config.file
        self._vlm = config.vlm
        self._stamp = self._stamp_now()

    def changed(self) -> Vlm | None:
        """The new settings, once. Settings that are wrong or name no model are not taken."""
        if not self._file or (stamp := self._stamp_now()) == self._stamp:
            return None
        self._stamp = stamp
        try:
            vlm = load_config(self._file).vlm
        except ConfigError as error:
            log.warning("The earlier [vlm] settings stay in use. %s", error)
            return None
        if vlm == self._vlm:
            return None
        if not vlm.is_set:
            log.warning("%s names no model now. That takes effect at a restart.", self._file)
            return None
        self._vlm = vlm
        return vlm

    def _stamp_now(self) -> tuple[int, int] | None:
        try:
            found = Path(self._file).stat() if self._file else None
        except OSError:
            return None
        return (found.st_mtime_ns, found.st_size) if found else None
