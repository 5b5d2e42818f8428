"""What a hook does at each of its agent's events."""

import os

from openviking.advice.handbook import BRIEF_BUDGET
from openviking.advice.moments import Prompt
from openviking.advice.selection import ADVICE_BUDGET
from openviking.domain.digests import session_key
from openviking.domain.recalled import OPEN, without_recalled
from openviking.domain.text import estimate_tokens, well_formed
from openviking.hooks.agents import claude_code
from openviking.hooks.event import HookEvent, HookOptions, HookReply
from openviking.hooks.guards import HookGuards
from openviking.hooks.light import LightClient
from openviking.hooks.session import HookSession
from openviking.recall.checkout.workplace import Workplace
from openviking.store.files.hook_sessions import SessionFiles
from openviking.transcripts.injected import typed_text, without_new_injections
from openviking.transcripts.projects import project_for

# Agents replace a longer context with a preview.
MAX_BUDGET = 2400
_STARTING = ("SessionStart", "SubagentStart")
# `ov connect` installs no hook for the last, but a user may.
_COMMITTING = ("PreCompact", "SessionEnd", "Stop", "SubagentStop")


def answer(event: HookEvent, options: HookOptions, folder: str) -> HookReply:
    """`folder` decides the project and the published lessons."""
    project = options.project
    follows_folder = project in (None, ".")
    if project is None or follows_folder:
        project = project_for(
            folder, workspace=options.workspace, config=options.config, account=options.account
        )
    with LightClient(
        options.workspace,
        config=options.config,
        account=options.account,
        project=project,
        user=options.user,
        url=options.url,
    ) as client:
        transcript = event.fields.get("transcript_path")
        # It comes first, so that nothing that goes wrong later can lose the session.
        if transcript and event.kind in ("UserPromptSubmit", *_COMMITTING):
            is_put_off = event.kind == "Stop" and options.when_idle
            client.commit_transcript(
                transcript,
                options.format,
                when_idle=is_put_off or event.kind == "UserPromptSubmit",
                session_id=str(event.fields.get("session_id")) if follows_folder else None,
            )
        if not (origin := client._origin()):
            return HookReply()
        origin = origin._replace(working_folder=folder)
        budget = ADVICE_BUDGET if options.budget is None else min(options.budget, MAX_BUDGET)
        if event.kind == "PreToolUse":
            return HookGuards(origin, event).check()
        files = SessionFiles(str(origin.root), session_key(event.session_id))
        if event.kind == "Stop":
            return HookReply() if files.is_sent_back() else HookGuards(origin, event).finish()
        if event.kind == "UserPromptSubmit":
            # Some agents get the reason of a stop as a prompt, and then do not say that they did.
            files.note_sent_back(OPEN in str(event.fields.get("prompt")))
        session = HookSession(origin, event, _workplace(event, options))
        context = _tell(session, event, budget)
        is_fresh_start = event.kind == "SessionStart" and event.fields.get("source") != "compact"
        return HookReply(context, notice=session.summary() if is_fresh_start else "")


def _workplace(event: HookEvent, options: HookOptions) -> Workplace | None:
    if not (folder := event.fields.get("cwd")):
        return None
    if options.format != claude_code.AGENT.name:
        return Workplace(str(folder), options.format)
    started_in = os.environ.get("CLAUDE_PROJECT_DIR", "")
    has_instructions = event.fields.get("agent_type") not in claude_code.WITHOUT_INSTRUCTIONS
    return Workplace(str(folder), options.format, started_in, has_instructions)


def _tell(session: HookSession, event: HookEvent, budget: int) -> str:
    brief_budget = min(budget, BRIEF_BUDGET)
    if event.use:
        return session.advise(event.use, budget)
    if event.kind in _STARTING:
        session.begin(keeps_context=event.fields.get("source") in ("resume", "fork"))
        return session.brief(brief_budget)
    if event.kind == "UserPromptSubmit":
        session.renew_copy()
        # Hooks that an earlier release installed have no event for a session's start.
        brief = "" if session.is_briefed() else session.brief(brief_budget)
        prompt = without_recalled(well_formed(str(event.fields.get("prompt") or "")))
        typed = without_new_injections(typed_text(prompt))
        advice = session.advise(Prompt(typed), budget - estimate_tokens(brief) - bool(brief))
        return "\n".join(filter(None, [brief, advice]))
    if event.kind == "PreCompact":
        session.forget_context()
    elif event.kind == "SessionEnd":
        session.end()
    return ""
