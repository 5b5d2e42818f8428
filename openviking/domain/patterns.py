"""Regular expressions that are compiled at their first use.

A command loads hundreds and uses few, and compiling them all took a tenth of its time.
"""

import re
from typing import Any, cast


def regex(source: str, flags: int = 0) -> re.Pattern[str]:
    """Use it by its own methods. Functions such as `re.sub` take only the real thing."""
    return cast(re.Pattern[str], _Uncompiled(source, flags))


class _Uncompiled:
    def __init__(self, source: str, flags: int) -> None:
        self.pattern = source
        self._flags = flags

    def __getattr__(self, name: str) -> Any:
        """Each method is kept, so that later calls cost what a compiled pattern's do."""
        found = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, found)
        return found
