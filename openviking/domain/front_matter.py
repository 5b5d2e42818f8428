"""Reading and writing the YAML front matter of a Markdown file.

Each function imports the YAML library, which a command that reads no changed file never needs.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from openviking.domain.markdown import split_front_matter
from openviking.errors import InputError

MAX_FRONT_MATTER_CHARS = 50_000

Model = TypeVar("Model", bound=BaseModel)


def to_yaml(fields: Mapping[str, Any]) -> str:
    if not fields:
        return ""
    import yaml

    return yaml.dump(
        dict(fields), Dumper=yaml.CSafeDumper, allow_unicode=True, sort_keys=False, width=10_000
    )


def merged_yaml(ours: str, theirs: str) -> str:
    """The fields of both. Of a field that both have, ours is kept."""
    if not (ours and theirs):
        return ours or theirs
    import yaml

    return to_yaml(yaml.safe_load(theirs) | yaml.safe_load(ours))


def with_front_matter(fields: Mapping[str, Any], body: str, more_yaml: str = "") -> str:
    return f"---\n{to_yaml(fields)}{more_yaml}---\n\n{body}\n"


def front_matter(text: str) -> dict[Any, Any]:
    import yaml

    front = split_front_matter(text)[0]
    if len(front) > MAX_FRONT_MATTER_CHARS:
        raise InputError(f"its front matter is over {MAX_FRONT_MATTER_CHARS:,} characters")
    # The C loader is ten times as fast, and crashes on deep nesting instead of raising.
    deep = sum(map(front.count, "[{-?:")) > 1000
    try:
        fields = yaml.load(front, yaml.SafeLoader if deep else yaml.CSafeLoader) or {}
    except Exception as error:  # noqa: BLE001 - a wrong value under a tag raises errors of any kind.
        raise InputError(f"its front matter is not YAML ({str(error).split(chr(10))[0]})") from None
    if not isinstance(fields, dict):
        raise InputError("its front matter is not a list of `key: value` lines")
    return fields


def comments_in(text: str) -> str:
    """Those of its front matter, one to a line. They are what stands between YAML's tokens."""
    import yaml

    front = split_front_matter(text)[0]
    gaps = []
    end = 0
    with suppress(yaml.YAMLError):
        for token in yaml.scan(front, yaml.SafeLoader) if "#" in front else ():
            gaps.append(front[end : token.start_mark.index])
            end = max(end, token.end_mark.index)
    return "".join(f"{comment}\n" for gap in gaps for comment in re.findall(r"#[^\r\n]*", gap))


def read_fields(model: type[Model], fields: Mapping[Any, Any]) -> Model:
    """The fields that `model` knows. An empty one is taken as missing."""
    known = {key: fields[key] for key in model.model_fields if fields.get(key) is not None}
    try:
        return model.model_validate(known)
    except ValidationError as error:
        problem = error.errors()[0]
        raise InputError(f"its `{problem['loc'][0]}` is wrong ({problem['msg']})") from None
