"""Messages as plain data, whichever SDK's objects they came as."""

from collections.abc import Iterable, Mapping

from pydantic import BaseModel

from openviking.errors import InputError


def dumped(messages: Iterable[object]) -> list[object]:
    is_one_message = isinstance(messages, str | bytes | Mapping | BaseModel)
    if is_one_message or not isinstance(messages, Iterable):
        raise InputError("It takes a list of messages.")
    return [
        each.model_dump(mode="json", exclude_none=True) if isinstance(each, BaseModel) else each
        for each in messages
    ]
