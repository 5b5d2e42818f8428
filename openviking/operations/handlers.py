"""Every kind of request that the worker can carry out. An `Engine` is given this function.

Searching for the handlers would load every operation, and numpy, for a `pin`.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from openviking.worker.requests import Handler


def handlers() -> tuple["Handler[Any, Any]", ...]:
    """They are loaded at the first request, so that a command that only reads loads none."""
    from openviking.operations.curate import (
        edit,
        hold,
        policy,
        reflect,
        relearn,
        review,
        rules,
        undo,
    )
    from openviking.operations.erase import forget, redact
    from openviking.operations.feedback import comments, withdrawal
    from openviking.operations.handbook import refresh
    from openviking.operations.imports import foreign
    from openviking.operations.learn import taking
    from openviking.operations.personal import move

    return (
        comments.ADD_COMMENT,
        edit.EDIT,
        edit.PIN,
        foreign.MOVE_IN,
        forget.FORGET,
        hold.HOLD,
        move.MOVE,
        policy.REPLACE,
        redact.REDACT,
        reflect.MERGE,
        refresh.WRITE,
        relearn.BEGIN,
        relearn.CONCLUDE,
        relearn.ABANDON,
        review.DECIDE,
        review.RESTORE,
        rules.REMEMBER,
        taking.OFFER,
        taking.TAKE,
        undo.UNDO,
        withdrawal.WITHDRAW,
    )
