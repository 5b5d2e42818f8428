"""What the two agents have in common: running the program apart, and reading its failures."""

import asyncio
import os
import re
import shutil
import signal
import tempfile
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import ClassVar, NamedTuple

from openviking.config.file import LEARNING_VARIABLE
from openviking.config.settings import Vlm
from openviking.errors import Cause, ConfigError
from openviking.learning.llm.agents.login import MACHINE, Login, inherited
from openviking.learning.llm.failures import Failure, http_failure
from openviking.learning.llm.transport import Exchange, Question, Recorder

_LACKS_A_FLAG = re.compile(
    r"(?im)^error: (?:unknown (?:option|feature flag)|unexpected argument|unrecognized subcommand)"
)
# These wordings come from public reports. They have not been seen with a real subscription.
_OVER_ALLOWANCE = re.compile(
    r"(?i)\b(?:hit|reached) your\b.{0,40}\blimit|\b(?:usage|weekly|session|hour)[ _]limit"
    r"|out of (?:extra )?(?:usage|credits)"
)
_NOT_SIGNED_IN = re.compile(
    r"(?i)\b(?:log(?:ged)?|sign(?:ed)?) ?in\b|\b401\b|unauthori[sz]ed|authenticat|invalid api key"
    r"|missing environment variable"
)
_STATUS = re.compile(r"(?i)(?:status|error):? ([45]\d\d)\b")


class Finished(NamedTuple):
    status: int
    stdout: str
    stderr: str


class AgentProgram(ABC):
    program: ClassVar[str]
    sign_in: ClassVar[str]
    overhead_tokens: int

    def __init__(self, config: Vlm) -> None:
        self.config = config

    @abstractmethod
    def login(self) -> Login:
        """Raises ConfigError if a credential could go astray."""

    @abstractmethod
    async def exchange(self, question: Question, folder: Path) -> Exchange:
        """`folder` is for the call's own files. The program runs in an empty one inside it."""

    def prepare(self) -> None:  # noqa: B027 - there is nothing to set up
        pass

    async def close(self) -> None:  # noqa: B027 - each call ends its own process
        pass

    async def ask(self, question: Question, record: Recorder) -> str | Failure:
        started = time.time()
        with tempfile.TemporaryDirectory(prefix="ov-learn-", ignore_cleanup_errors=True) as folder:
            Path(folder, "empty").mkdir()
            try:
                async with asyncio.timeout(self.config.timeout):
                    exchange = await self.exchange(question, Path(folder))
            except TimeoutError:
                silence = f"`{self.program}` gave no answer in {self.config.timeout:g} s"
                fix = f"Check that `{self.program}` works here, or raise vlm.timeout"
                exchange = Exchange(question.chat, Failure(Cause.TIMEOUT, silence, fix=fix))
            except ConfigError as error:
                detail = f"`{self.program}` was not run"
                return Failure(Cause.NOT_SIGNED_IN, detail, fix=str(error))
            except OSError as error:
                detail = (
                    f"`{self.config.command or self.program}` could not be run: {error.strerror}"
                )
                fix = "Install it, or give its path as vlm.command"
                return Failure(Cause.NOT_INSTALLED, detail, fix=fix)
        record(exchange, started)
        return exchange.answer

    async def run(
        self, arguments: Sequence[str], stdin: str, folder: Path, **variables: str
    ) -> Finished:
        """If this is cancelled, the program is ended with all that it started."""
        named = str(Path(self.config.command or self.program).expanduser())
        found = shutil.which(named)
        child = await asyncio.create_subprocess_exec(
            Path(found).absolute() if found else named,
            *arguments,
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
            cwd=folder / "empty",
            env={
                **inherited(MACHINE),
                **self.login().variables,
                **variables,
                LEARNING_VARIABLE: "1",
            },
            start_new_session=True,
        )
        try:
            streams = await child.communicate(stdin.encode(errors="replace"))
        except asyncio.CancelledError:
            with suppress(ProcessLookupError):
                if os.name == "posix":
                    os.killpg(child.pid, signal.SIGKILL)
                else:
                    child.kill()
            await child.wait()
            raise
        stdout, stderr = (stream.decode(errors="replace") for stream in streams)
        return Finished(child.returncode or 0, stdout, stderr)

    def failure(self, finished: Finished, said: str = "", status: object = None) -> Failure:
        """`said` and `status` are from the program's own report of an error, if it made one."""
        if flag := _LACKS_A_FLAG.search(finished.stderr):
            line = finished.stderr[flag.start() :].partition("\n")[0]
            detail = f"This version of `{self.program}` lacks a flag that is needed ({line})"
            return Failure(Cause.WRONG_VERSION, detail, fix=f"Update `{self.program}`")
        said = said or finished.stderr.strip()[-300:] or f"exit status {finished.status}"
        detail = f"`{self.program}` said: {said}"
        if _OVER_ALLOWANCE.search(said):
            return Failure(Cause.ALLOWANCE, detail, fix="It will be tried again in an hour")
        if status == 401 or _NOT_SIGNED_IN.search(said):
            fix = f"Sign in with `{self.sign_in}`, or list your login's variables in vlm.pass_env"
            return Failure(Cause.NOT_SIGNED_IN, detail, fix=fix)
        if not isinstance(status, int):
            status = int(found[1]) if (found := _STATUS.search(said)) else 200
        cause = http_failure(status, said, {}).cause
        fixes = {
            Cause.NO_SUCH_MODEL: "Check vlm.model",
            Cause.SERVER_ERROR: f"Check that `{self.program}` works here",
        }
        return Failure(cause, detail, fix=fixes.get(cause))
