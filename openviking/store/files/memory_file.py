"""Reads one memory's file for the rest of the store, in any thread and with no lock.

A person may have put anything at the path, so its type, size and encoding are checked.
"""

import errno
import os
import stat
from pathlib import Path

from openviking.domain.digests import digest
from openviking.domain.uris import FOLDERS
from openviking.errors import InputError

MAX_FILE_BYTES = 1_000_000


def read(path: Path | str) -> str | None:
    """Return the text, or None if there is no file. Raises InputError if it cannot be a memory."""
    if is_linked_note(path):
        raise InputError("it is reached through a link, which a note must not be")
    try:
        found = os.stat(path)  # noqa: PTH116 - a scan makes no Path per file
        if not stat.S_ISREG(found.st_mode):
            raise InputError("it is not a plain file")
        if found.st_size > MAX_FILE_BYTES:
            raise InputError(f"it is larger than {MAX_FILE_BYTES:,} bytes")
        # Opening it as text would double the time of a scan.
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123
            text = file.read().decode().removeprefix("\ufeff")
        return text.replace("\r\n", "\n").replace("\r", "\n")
    except (FileNotFoundError, NotADirectoryError):
        return None
    except UnicodeDecodeError:
        raise InputError("it is not UTF-8 text") from None
    except OSError as error:
        if error.errno not in (errno.EACCES, errno.EPERM, errno.ELOOP):
            raise
        raise InputError(f"it cannot be read ({error.strerror})") from None


def is_linked_note(path: Path | str) -> bool:
    """Whether this is a note whose file or category is a link, which could lead anywhere."""
    if FOLDERS["note"] not in str(path):
        return False
    category = os.path.dirname(path)  # noqa: PTH120 - a scan makes no Path per file
    is_note = os.path.dirname(category).endswith(f"memories{os.sep}{FOLDERS['note']}")  # noqa: PTH120
    return is_note and any(map(os.path.islink, (path, category)))


def digest_of(text: str | None) -> str | None:
    return None if text is None else digest(text)
