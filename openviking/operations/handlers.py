"""Every kind of request that the worker can carry out. An `Engine` is given this table."""

from typing import Any

from openviking.operations import edit, forget, redact, reflect, relearn, review, rules, undo
from openviking.operations.feedback import comments, withdrawal
from openviking.operations.imports import foreign
from openviking.worker.requests import Handler

HANDLERS: tuple[Handler[Any, Any], ...] = (
    comments.ADD_COMMENT,
    edit.EDIT,
    edit.PIN,
    foreign.MOVE_IN,
    forget.FORGET,
    redact.REDACT,
    reflect.MERGE,
    relearn.BEGIN,
    relearn.CONCLUDE,
    relearn.ABANDON,
    review.DECIDE,
    review.RESTORE,
    rules.REMEMBER,
    undo.UNDO,
    withdrawal.WITHDRAW,
)
