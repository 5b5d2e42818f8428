"""What an agent's program inherits. It gets no variable that is not named here or by its login."""

import os
import re
from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase
from typing import NamedTuple

# What any program needs to start, to find its files and its keyring, and to reach the network.
MACHINE = (
    *("PATH", "HOME", "USER", "LOGNAME", "SHELL", "LANG", "LC_*", "TZ", "TMPDIR", "TMP", "TEMP"),
    *("XDG_*_HOME", "XDG_*_DIRS", "XDG_RUNTIME_DIR", "DBUS_SESSION_BUS_ADDRESS", "LD_LIBRARY_PATH"),
    *("SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "COMSPEC", "PATHEXT", "PROGRAMFILES*", "PROGRAMDATA"),
    *("USERPROFILE", "USERNAME", "HOMEDRIVE", "HOMEPATH", "APPDATA", "LOCALAPPDATA"),
    *("VOLTA_HOME", "NVM_DIR", "ASDF_DIR", "ASDF_DATA_DIR", "MISE_DATA_DIR"),
    *("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY", "DO_NOT_TRACK"),
    *("SSL_CERT_FILE", "SSL_CERT_DIR", "NODE_EXTRA_CA_CERTS", "NODE_USE_SYSTEM_CA", "*_CA_BUNDLE"),
)


class Login(NamedTuple):
    """How the user's agent reaches its model. An address and its credential are never parted."""

    variables: Mapping[str, str]
    # What pays for the calls, in words that hold no secret.
    payer: str
    # What the user should know of the provider's terms.
    terms: str = ""


def inherited(patterns: Iterable[str]) -> dict[str, str]:
    """This process's variables whose names match, in either letter case."""
    wanted = [pattern.upper() for pattern in patterns]
    return {
        name: value
        for name, value in os.environ.items()
        if any(fnmatchcase(name.upper(), pattern) for pattern in wanted)
    }


def variables_in(command: object) -> list[str]:
    """Those that a credential helper's command line reads."""
    return re.findall(r"(?:\$env:|\$\{?|%)(\w+)", str(command or ""))


def host_of(address: object) -> str:
    """An address may hold a secret anywhere else."""
    return re.split(r"[/?#]", str(address).rpartition("@")[2].rpartition("://")[2])[0]
