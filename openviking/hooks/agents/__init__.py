"""The coding agents that `ov connect` knows, with one file for each.

Every hook loads this package, so it must load in about a millisecond.
"""

from openviking.hooks.agents import claude_code, codex
from openviking.hooks.agents.agent import Agent

__all__ = ["AGENTS", "Agent"]

AGENTS = {agent.name: agent for agent in (claude_code.AGENT, codex.AGENT)}
