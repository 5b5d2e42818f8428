"""What connecting to a coding agent, and answering it, needs to know of that agent."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from openviking.hooks.event import HookReply


class Agent(NamedTuple):
    # Its name in commands, which is also the format of its transcripts.
    name: str
    program: str
    # Its settings are this file in this folder, unless the environment variable names another.
    folder_variable: str
    folder: str
    settings_file: str
    # The events that get a hook, with their time-outs in seconds.
    events: Mapping[str, int]
    # Makes what a hook prints, from the event's name and the reply.
    reply: Callable[[str, HookReply], str]
    # What the user still has to do once the hooks are installed.
    next_step: str = ""
    uses_powershell_on_windows: bool = False
