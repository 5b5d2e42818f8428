"""Learns through `codex exec`."""

import json
from pathlib import Path

from openviking.domain.base import dig, json_or
from openviking.domain.complaints import words_of
from openviking.learning.llm.agents.codex_login import codex_login
from openviking.learning.llm.agents.login import Login
from openviking.learning.llm.agents.program import AgentProgram
from openviking.learning.llm.transport import Exchange, Question, count_of

# A version that lacks one of these refuses to run, as it should.
_APART = (
    *("--ephemeral", "--skip-git-repo-check", "-s", "read-only"),
    *("--disable", "hooks", "--disable", "shell_tool", "--disable", "multi_agent"),
)
# Codex still keeps `exec` for JavaScript and `apply_patch`, and reads the user's own AGENTS.md.
# A version that lacks one of these ignores it.
_SETTINGS = (
    "approval_policy=never",
    "project_doc_max_bytes=0",
    "web_search=disabled",
    "notify=[]",
    "skills.include_instructions=false",
    "agents.enabled=false",
    *(f"features.{name}=false" for name in ("apps", "plugins", "memories", "view_image")),
    *(f"features.{name}=false" for name in ("browser_use", "computer_use", "image_generation")),
)


class Codex(AgentProgram):
    program = "codex"
    sign_in = "codex login"
    overhead_tokens = 5000

    def login(self) -> Login:
        return codex_login(self.config)

    async def exchange(self, question: Question, folder: Path) -> Exchange:
        system, user = (message["content"] for message in question.chat)
        settings = [word for setting in _SETTINGS for word in ("-c", setting)]
        # No one setting turns the user's MCP servers off, so each is named.
        listing = await self.run(["mcp", "list", "--json", *settings], "", folder)
        if listing.status:
            return Exchange(question.chat, self.failure(listing))
        # The names go in the value, because Codex splits a key at every dot.
        names = (
            json.dumps(dig(each, "name"), ensure_ascii=False)
            for each in json_or(listing.stdout) or ()
        )
        if servers := ",".join(f"{name}={{enabled=false}}" for name in names):
            settings += ["-c", f"mcp_servers={{{servers}}}"]
        (instructions := folder / "instructions.md").write_text(system, encoding="utf-8")
        (schema := folder / "schema.json").write_text(json.dumps(question.schema))
        settings += ["-c", f"model_instructions_file={instructions}"]
        if self.config.model:
            settings += ["--model", self.config.model]
        arguments = ["exec", "--json", *_APART, *settings, "--output-schema", str(schema), "-"]
        finished = await self.run(arguments, user, folder)

        events = [json_or(line) for line in finished.stdout.split("\n")]
        items = (dig(event, "item") for event in events)
        replies = [dig(item, "text") for item in items if dig(item, "type") == "agent_message"]
        last = {str(dig(event, "type")): event for event in events}
        if "turn.completed" not in last or not replies:
            said = words_of(dig(last, "turn.failed", "error") or dig(last, "error", "message"))
            return Exchange(question.chat, self.failure(finished, said))
        usage = dig(last, "turn.completed", "usage")
        return Exchange(
            question.chat,
            str(replies[-1]),
            count_of(dig(usage, "input_tokens")),
            count_of(dig(usage, "output_tokens")),
            count_of(dig(usage, "cached_input_tokens")),
            {"gen_ai.provider.name": "openai"},
        )
