"""The schemas that replies are asked to follow, and the reading of what comes back.

The schemas are strict and the reading is lenient, since many servers do not enforce them.
"""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Generic, Literal, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from openviking.domain.lessons import kind_named
from openviking.domain.markdown import ExperienceSection, ProfileSection
from openviking.domain.text import well_formed
from openviking.domain.trajectories import Outcome

_MOST_ITEMS = 100
_MOST_OTHERS = 20
_MOST_TRIES = 200
_REASONING = re.compile(r"<(/?)(?:think|thinking|reasoning)>", re.IGNORECASE)


def _filled(text: str) -> str:
    if not text.strip():
        raise ValueError("must not be empty")
    return text.strip()


def _given(text: str | None) -> str | None:
    """Some models write a missing value as a word."""
    text = (text or "").strip()
    return None if text.lower() in ("", "null", "none") else text


Text = Annotated[str, BeforeValidator(lambda v: well_formed(v) if isinstance(v, str) else v)]
Filled = Annotated[Text, AfterValidator(_filled)]
Omissible = Annotated[Text | None, AfterValidator(_given)]
# Such as "S2 E1". Some models give a list.
References = Annotated[str, BeforeValidator(str)]

# Small models tend to repeat a list's items without end, unless the schema stops them.
_SHORT = Field(json_schema_extra={"maxItems": 10})
_LONG = Field(json_schema_extra={"maxItems": 30})
_MANY = Field(json_schema_extra={"maxItems": _MOST_ITEMS})


class _Item(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, extra="allow")

    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, data: Any) -> Any:
        return {k: v for k, v in data.items() if v is not None} if isinstance(data, dict) else data


class TrajectoryItem(_Item):
    trajectory_name: Filled
    task: Text = ""
    steps: Annotated[list[Text], _SHORT] = Field(default_factory=list)
    errors: Annotated[list[Text], _SHORT] = Field(default_factory=list)
    outcome: Annotated[Outcome, BeforeValidator(lambda value: str(value).strip().lower())]
    first_message: int = 0
    last_message: int = 0


class FactItem(_Item):
    quote: Filled
    section: Annotated[ProfileSection, BeforeValidator(lambda value: str(value).strip().title())]
    subject: Filled
    text: Text
    matters_for: Text = ""
    until: Omissible = None


def _card_kind(value: object) -> str | None:
    """A model cannot make a rule or a fact here, since only a user's own words make those."""
    kind = kind_named(str(value))
    return None if kind in ("rule", "routine", "fact") else kind


CardKind = Annotated[
    Literal["situation", "step", "condition", "pitfall"] | None, BeforeValidator(_card_kind)
]


def _risk(value: object) -> str:
    """Any answer but a clear no holds the lesson back."""
    return "low" if str(value).strip().lower() in ("low", "none", "no", "false", "") else "high"


Risk = Annotated[Literal["low", "high"], BeforeValidator(_risk)]


class NewLesson(_Item):
    section: Annotated[
        ExperienceSection, BeforeValidator(lambda value: str(value).strip("# ").title())
    ]
    text: Text
    kind: CardKind = None
    before_call: Omissible = None
    risk: Risk = "low"
    before: Text | None = None
    evidence: References = ""


class RevisedLesson(_Item):
    lesson_id: Text
    text: Text


class CorrectedLesson(RevisedLesson):
    kind: CardKind = None
    before_call: Omissible = None
    risk: Risk = "low"
    evidence: References = ""


class ExperienceItem(_Item):
    experience_name: Filled
    supersedes: Omissible = None
    add: Annotated[list[NewLesson], _SHORT] = Field(default_factory=list)
    revise: Annotated[list[CorrectedLesson], _SHORT] = Field(default_factory=list)
    retire: Annotated[list[Text], _LONG] = Field(default_factory=list)
    confirm: Annotated[list[Text], _LONG] = Field(default_factory=list)

    @model_validator(mode="after")
    def _says_it_in_our_fields(self) -> Self:
        """Lessons under a key of the model's own must not pass for an entry with no edit."""
        strays = [key for key, value in (self.model_extra or {}).items() if value]
        if strays and not (
            self.add or self.revise or self.retire or self.confirm or self.supersedes
        ):
            raise ValueError(f"has `{strays[0][:40]}` in place of add, revise, retire or confirm")
        return self


class SameLesson(_Item):
    lesson_id: Text
    same_as: Text


class MendItem(_Item):
    experience_name: Filled
    absorbs: Annotated[list[Text], _SHORT] = Field(default_factory=list)
    same: Annotated[list[SameLesson], _MANY] = Field(default_factory=list)
    revise: Annotated[list[RevisedLesson], _SHORT] = Field(default_factory=list)
    retire: Annotated[list[Text], _LONG] = Field(default_factory=list)


def _lower(value: object) -> str:
    return str(value).strip().lower()


class LineItem(_Item):
    replaces: References = ""
    rests_on: References = ""
    kind: Annotated[
        Literal["rule", "routine", "fact", "pitfall", "condition"], BeforeValidator(_lower)
    ]
    text: Omissible = None
    card: Omissible = None
    words: Omissible = None
    editing: Omissible = None
    call: Omissible = None
    never: Omissible = None
    first: Omissible = None
    costly: bool = False
    risk: Risk = "low"


class MergeItem(_Item):
    card: Filled
    absorbs: Annotated[list[Text], _SHORT] = Field(default_factory=list)


class SubjectItem(_Item):
    rule: int
    words: Text


def _labels(value: Any) -> Any:
    return [str(label) for label in (value if isinstance(value, list) else [value])]


class BatchExperienceItem(ExperienceItem):
    source_trajectory_ids: Annotated[list[Text], BeforeValidator(_labels)] = Field(
        default_factory=list
    )


Item = TypeVar("Item", bound=_Item)
Other = TypeVar("Other", bound=_Item)


class UnusableReplyError(Exception):
    """Its text is shown to the model when it is asked again."""


@dataclass(frozen=True)
class Reply(Generic[Item]):
    items: list[Item]
    # Why each of the other items was dropped.
    dropped: list[str]
    text: str
    _others: Sequence[_Item]

    def others(self, kind: type[Other]) -> list[Other]:
        return [each for each in self._others if isinstance(each, kind)]


class Form(Generic[Item]):
    """A reply that is a list of items under `key`. It may have a text and a second list too."""

    def __init__(
        self,
        name: str,
        key: str,
        item: type[Item],
        most: int,
        *,
        text: str | None = None,
        others: tuple[str, type[_Item]] | None = None,
    ) -> None:
        self.name, self._key, self._item = name, key, item
        self._text, self._others = text, others
        schema = item.model_json_schema()
        fields: dict[str, Any] = {key: {"type": "array", "items": schema, "maxItems": most}}
        if text:
            # A summary is written before the items, and any other text after them.
            own = {text: {"type": "string"}}
            fields = own | fields if text == "summary" else fields | own
        if others:
            listed = others[1].model_json_schema()
            fields[others[0]] = {"type": "array", "items": listed, "maxItems": _MOST_OTHERS}
        self.schema = _strict({"type": "object", "properties": fields}, schema.get("$defs", {}))

    def read(self, text: str) -> Reply[Item]:
        found = _find_object(text, self._key)
        items, dropped = _items(found[self._key], self._key, self._item)
        if dropped and not items:
            raise UnusableReplyError("; ".join(dropped[:5]))
        others: list[_Item] = []
        if self._others:
            key, kind = self._others
            others, unread = _items(found.get(key) or [], key, kind)
            dropped += unread
        return Reply(items, dropped, _as_text(found.get(self._text or "")), others)


def _as_text(value: object) -> str:
    """Some models give a list of labels as a list."""
    if isinstance(value, list):
        value = " ".join(map(str, value))
    return well_formed(value).strip() if isinstance(value, str) else ""


def _items(listed: object, key: str, model: type[Item]) -> tuple[list[Item], list[str]]:
    if not isinstance(listed, list) or len(listed) > _MOST_ITEMS:
        raise UnusableReplyError(f"`{key}` must be a list of at most {_MOST_ITEMS} items")
    items, dropped = [], []
    for number, raw in enumerate(listed):
        try:
            items.append(model.model_validate(raw))
        except ValidationError as error:
            first = error.errors()[0]
            place = ".".join(map(str, (f"{key}[{number}]", *first["loc"])))
            dropped.append(f"{place}: {first['msg']}")
    return items, dropped


def _strict(schema: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    """The subset that every server takes: no references, all fields required, no others."""
    if "$ref" in schema:
        return _strict(definitions[schema["$ref"].rpartition("/")[2]], definitions)
    if "anyOf" in schema:
        first = schema["anyOf"][0]
        # Servers differ on a null among named values, so one of the values is always asked for.
        if "enum" in first:
            return _strict(first, definitions)
        return {"type": [option["type"] for option in schema["anyOf"]]}
    kept: dict[str, Any] = {
        key: schema[key] for key in ("type", "enum", "maxItems") if key in schema
    }
    if "items" in schema:
        kept["items"] = _strict(schema["items"], definitions)
    if "properties" in schema:
        fields = {key: _strict(field, definitions) for key, field in schema["properties"].items()}
        kept |= {"properties": fields, "required": list(fields), "additionalProperties": False}
    return kept


def _find_object(text: str, key: str) -> dict[str, Any]:
    """The last JSON object with `key`, outside any reasoning and whatever stands around it."""
    decoder = json.JSONDecoder(strict=False)
    found, position = None, 0
    for _ in range(_MOST_TRIES):
        start = text.find("{", position)
        if start < 0:
            break
        try:
            value, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError):
            value, end = {}, start + 1
        if key in value:
            found = (value, start, end)
        position = end
    if found:
        value, start, end = found
        # An object between the opening and the end of the reasoning is only a draft.
        opened = _REASONING.findall(text, 0, start)[-1:] == [""]
        if not opened and "/" not in _REASONING.findall(text, end)[:1]:
            return dict(value)
    raise UnusableReplyError(f"it holds no JSON object with the key `{key}`")


EXTRACTION = Form("extraction", "trajectories", TrajectoryItem, 20, text="summary")
CONSOLIDATION = Form("consolidation", "experiences", ExperienceItem, 8)
BATCH_CONSOLIDATION = Form("batch_consolidation", "experiences", BatchExperienceItem, _MOST_ITEMS)
EXTRACTION_WITH_FACTS = Form(
    "extraction", "trajectories", TrajectoryItem, 20, text="summary", others=("facts", FactItem)
)
REFLECTION = Form("reflection", "cards", MendItem, 8)
HANDBOOK = Form(
    "handbook", "lines", LineItem, _MOST_ITEMS, text="drop", others=("cards", MergeItem)
)
SUBJECTS = Form("subjects", "subjects", SubjectItem, _MOST_ITEMS)
