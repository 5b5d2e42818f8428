"""Calls the current learner from the caller's thread, for work that no task stands behind."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import TypeVar

from openviking.domain.steps import Step
from openviking.engine import Engine
from openviking.learning.learner import Learner
from openviking.learning.learners import make_learners
from openviking.store.work import steps

T = TypeVar("T")


def ask_learner(engine: Engine, ask: Callable[[Learner], Awaitable[T]], step: Step | None) -> T:
    """The figures that `ask` adds to `step` are recorded, even if it fails."""

    async def run() -> T:
        # The engine's own learners belong to the worker's event loop.
        learner = make_learners(engine.config, engine.ledger)[engine.config.learner]
        try:
            return await ask(learner)
        finally:
            await learner.close()

    try:
        # The caller's thread may be running an event loop of its own.
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(asyncio.run, run()).result()
    finally:
        if step and step.figures:
            step.stop_clock()
            engine.telemetry.record(step, [])
            with engine.ledger.write() as db:
                steps.save_figures(db, replace(step, remarks=[]))
