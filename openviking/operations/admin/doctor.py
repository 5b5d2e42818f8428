"""Checks a set-up for `ov doctor`, with one small call each to the ledger, LLM and embedder.

It runs in the caller's thread, and needs no open client.
"""

import asyncio
import os
from collections.abc import Callable
from contextlib import closing

from openviking.config.file import ConfigSource
from openviking.config.loading import load_config
from openviking.config.paths import config_path
from openviking.config.settings import Config, Vlm
from openviking.domain.steps import Step
from openviking.errors import Cause, ConfigError, EmbeddingError, InputError, OpenVikingError
from openviking.index.remote_embedder import make_embedder
from openviking.index.search import NO_RUNTIME, lacks_runtime
from openviking.learning.llm import replies
from openviking.learning.llm.endpoint import AGENTS, Endpoint
from openviking.learning.llm.templates import Templates
from openviking.learning.llm.transport import Question
from openviking.operations.admin.status import inbox_notices
from openviking.results.work import Check
from openviking.store.db.connect import open_ledger

_LONGEST_CALL_SECONDS = 60
_TEST = "This is a connection test."
_PROBE = 'Reply with exactly this JSON: {"experiences": []}'


def diagnose(
    workspace: str | os.PathLike[str] | None = None, *, config: ConfigSource = None
) -> list[Check]:
    """Check the config, the workspace, the LLM and the embedder."""
    try:
        loaded = load_config(config, workspace)
        Templates(loaded.memory.prompts_dir)
    except OpenVikingError as error:
        return [Check("config", False, str(error))]
    origin = "given in code"
    if config is None or isinstance(config, str | os.PathLike):
        path = config_path(config)
        origin = str(path) if path.exists() else "no ov.conf, so the defaults hold"
    probes: dict[str, Callable[[Config], str]] = {
        "workspace": _check_workspace,
        "llm": _check_llm,
        "embedder": _check_embedder,
    }
    if loaded.vlm.is_agent:
        probes = {"login": lambda config: _cost_of(config.vlm), **probes}
    checks = [_run(name, probe, loaded) for name, probe in probes.items()]
    stuck = [Check("hooks", False, text) for text in inbox_notices(loaded.storage.workspace, None)]
    return [Check("config", True, origin), *checks, *stuck]


def who_pays(agent: str, *, config: ConfigSource = None) -> str:
    """Say what would pay for learning through this agent's command line. It makes no call.

    Raises ConfigError if the agent's login cannot be used whole.
    """
    if agent not in AGENTS:
        raise InputError(f"Memory can learn through {' or '.join(AGENTS)}.")
    return _cost_of(load_config(config).vlm.model_copy(update={"provider": agent}))


def _cost_of(vlm: Vlm) -> str:
    try:
        login = AGENTS[vlm.provider](vlm).login()
    except ConfigError as error:
        raise ConfigError(f"{error}.") from None
    limit = f"It spends at most {vlm.daily_limit:,} tokens a day (vlm.daily_tokens)."
    return f"Learning is paid for by {login.payer}. {limit} {login.terms}".strip()


def _run(name: str, probe: Callable[[Config], str], config: Config) -> Check:
    try:
        return Check(name, True, probe(config))
    except OpenVikingError as error:
        return Check(name, False, str(error))


def _check_workspace(config: Config) -> str:
    with closing(open_ledger(config.storage.workspace, config.storage.database_url)) as ledger:
        ledger.check()
    return f"{ledger.place} is writable"


def _check_llm(config: Config) -> str:
    if not config.vlm.is_set:
        return "none is set, so the builtin learner is used"
    timeout = min(config.vlm.timeout, _LONGEST_CALL_SECONDS)
    endpoint = Endpoint(config.vlm.model_copy(update={"max_retries": 0, "timeout": timeout}), None)
    asyncio.run(_ask(endpoint))
    detail = f"{config.vlm.provider if config.vlm.is_agent else config.vlm.model} answers"
    if refused := endpoint.dialect.refused:
        detail += f"; it refuses {', '.join(refused)}, which is left out"
    if limit := config.vlm.daily_limit:
        detail += f"; at most {limit:,} tokens are spent in a day"
    return detail


async def _ask(endpoint: Endpoint) -> None:
    # It is the largest schema, by its text and by the lengths of its lists.
    form = replies.BATCH_CONSOLIDATION
    chat = [{"role": "system", "content": _TEST}, {"role": "user", "content": _PROBE}]
    try:
        form.read(await endpoint.complete(Question(chat, form.name, form.schema), Step("other")))
    except replies.UnusableReplyError as error:
        raise endpoint.error(Cause.UNUSABLE_REPLY, f"The reply was unusable: {error}") from None
    finally:
        await endpoint.close()


def _check_embedder(config: Config) -> str:
    if config.embedding.dense.provider == "none":
        return "none is set, so search is by keyword"
    if lacks_runtime(config.embedding):
        return f"search is by keyword, since {NO_RUNTIME}"
    embedder = make_embedder(config.embedding)
    try:
        size = len(embedder.embed_query("test"))
    except EmbeddingError as error:
        local = config.embedding.dense.provider == "local"
        fix = "Allow one download from huggingface.co" if local else "Check [embedding.dense]"
        raise EmbeddingError(
            f'Search is by keyword only: {error}. {fix}, or set embedding.dense.provider = "none".'
        ) from None
    return f"{config.embedding.dense.model or embedder.name} gives {size} dimensions"
