"""A scripted OpenAI-compatible server on loopback, for tests that need no key and no network."""

from openviking.testing.script import Request, Response, default_reply
from openviking.testing.server import ScriptedServer

__all__ = ["Request", "Response", "ScriptedServer", "default_reply"]
