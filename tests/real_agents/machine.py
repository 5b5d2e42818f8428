"""A real coding agent on a machine of its own: loopback, a cleared environment and a new home."""

import json
import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

from tests.helpers import KEYWORD_ONLY
from tests.real_agents.model import PORT

PROGRAMS = Path(sys.prefix, "agents", "node_modules", ".bin")
ISOLATED = ["unshare", "--net", *(["--map-root-user"] if os.getuid() else [])]
URL = f"http://127.0.0.1:{PORT}"

# The prompt follows each of these.
COMMANDS = {
    "claude-code": "claude --permission-mode manual --allowedTools Bash -p",
    "codex": "codex exec -s danger-full-access --dangerously-bypass-hook-trust",
    "gemini-cli": "gemini -m gemini-2.5-flash --yolo -p",
    "copilot-cli": "copilot --allow-all-tools -p",
    "opencode": "opencode run",
}
SHELLS = {
    "claude-code": ("Bash", "command"),
    "codex": ("exec_command", "cmd"),
    "gemini-cli": ("run_shell_command", "command"),
    "copilot-cli": ("bash", "command"),
    "opencode": ("bash", "command"),
}
VARIABLES = {
    "claude-code": {
        "ANTHROPIC_BASE_URL": URL,
        "ANTHROPIC_API_KEY": "made-up",
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    },
    "codex": {"MODEL_KEY": "made-up"},
    "gemini-cli": {
        "GOOGLE_GEMINI_BASE_URL": URL,
        "GEMINI_API_KEY": "made-up",
        "GEMINI_CLI_TRUST_WORKSPACE": "true",
        "GEMINI_CLI_NO_RELAUNCH": "true",
    },
    "copilot-cli": {
        "COPILOT_OFFLINE": "true",
        "COPILOT_PROVIDER_TYPE": "anthropic",
        "COPILOT_PROVIDER_BASE_URL": URL,
        "COPILOT_PROVIDER_API_KEY": "made-up",
        "COPILOT_MODEL": "claude-sonnet-4.5",
    },
    "opencode": {"OPENCODE_DISABLE_MODELS_FETCH": "1", "npm_config_offline": "true"},
}
SETTINGS = {
    ".codex/config.toml": f"""\
model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
model_providers.scripted = {{ name = "scripted", base_url = "{URL}/v1", env_key = "MODEL_KEY" }}
""",
    ".gemini/settings.json": json.dumps(
        {
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            "privacy": {"usageStatisticsEnabled": False},
        }
    ),
    ".config/opencode/opencode.json": json.dumps(
        {
            "model": "anthropic/claude-sonnet-4-5",
            "provider": {"anthropic": {"options": {"baseURL": f"{URL}/v1", "apiKey": "made-up"}}},
        }
    ),
    ".openviking/ov.conf": json.dumps(KEYWORD_ONLY),
}


@cache
def what_is_missing():
    if not (shutil.which("node") and PROGRAMS.exists()):
        return "the coding agents are not installed: run `make agents`"
    if not shutil.which("unshare") or subprocess.run([*ISOLATED, "true"]).returncode:
        return "this machine gives no network namespace"
    return None


class Machine:
    def __init__(self, folder, agent):
        self.folder, self.agent = folder, agent
        self.home, self.app = folder / "home", folder / "app"
        for each in (self.app, folder / "tmp", folder / "bin"):
            each.mkdir(parents=True)
        for name, text in SETTINGS.items():
            (self.home / name).parent.mkdir(parents=True)
            (self.home / name).write_text(text)
        (folder / "bin" / "node").symlink_to(shutil.which("node"))
        self.variables = {
            "PATH": f"{PROGRAMS}:{folder / 'bin'}:/usr/bin:/bin",
            "HOME": str(self.home),
            "SHELL": "/bin/bash",
            "TMPDIR": str(folder / "tmp"),
            "CLAUDE_CODE_TMPDIR": str(folder / "tmp"),
            "HF_HUB_OFFLINE": "1",
            # The compiled secret rules, which take seconds to make.
            "KF_RULE_CACHE_DIR": os.environ["KF_RULE_CACHE_DIR"],
            **VARIABLES[agent],
        }
        self.run("git", "init", "--quiet")

    def run(self, *command):
        done = subprocess.run(
            [*ISOLATED, *command],
            cwd=self.app,
            env=self.variables,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout + done.stderr

    def shell(self, line):
        """The step that runs a command."""
        tool, key = SHELLS[self.agent]
        return [tool, {key: line} if key == "cmd" else {key: line, "description": "A step"}]

    def session(self, prompt, steps):
        """What the agent printed, and the requests that the model got."""
        (self.folder / "steps.json").write_text(json.dumps(steps))
        (log := self.folder / "requests.jsonl").write_text("")
        model = [sys.executable, str(Path(__file__).with_name("model.py")), str(self.folder)]
        printed = self.run(*model, *COMMANDS[self.agent].split(), prompt)
        return printed, log.read_text().splitlines()
