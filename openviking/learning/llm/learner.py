"""The LLM learner: fits a request to the model's window, asks, and reads the reply."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar, Self

from pydantic import BaseModel

from openviking.config.settings import Config
from openviking.config.watching import VlmWatcher
from openviking.domain.cards import Card
from openviking.domain.edits import Addition, Edit, Label, is_newer
from openviking.domain.facts import nearest, statement, subject_of
from openviking.domain.handbook import HandbookEdit, HandbookRequest
from openviking.domain.lessons import Lesson
from openviking.domain.markdown import SECTIONS
from openviking.domain.merges import CardMerge
from openviking.domain.names import safe_name
from openviking.domain.own_words import own_words
from openviking.domain.steps import Step
from openviking.domain.text import estimate_tokens, head_and_tail, one_line, quoted, shorten
from openviking.domain.trajectories import Basis, Hindsight, Source, Trajectory, trajectory_name
from openviking.domain.triggers import quoted_trigger
from openviking.errors import Cause, LearningError, PausedError
from openviking.learning.asking import asked_in, with_requests
from openviking.learning.calls import Call, read_calls
from openviking.learning.learner import (
    Consolidation,
    ConsolidationRequest,
    Extraction,
    ExtractionRequest,
    Proposal,
)
from openviking.learning.llm import replies
from openviking.learning.llm.condensed import render_lines
from openviking.learning.llm.endpoint import Endpoint
from openviking.learning.llm.evidence import (
    agreeing_sessions,
    claims,
    job_sighting,
    known_call,
    sessions_with_job,
    split_basis,
    support_for,
)
from openviking.learning.llm.handbook import SMALLEST_PAGE, Page, cost_of
from openviking.learning.llm.reflection import labels_of, merges_of
from openviking.learning.llm.replies import (
    BatchExperienceItem,
    CorrectedLesson,
    ExperienceItem,
    FactItem,
    Form,
    Item,
    NewLesson,
    Reply,
    TrajectoryItem,
)
from openviking.learning.llm.statements import stated
from openviking.learning.llm.templates import Templates
from openviking.learning.llm.transcript import SMALLEST_WINDOW, TranscriptLine, window_end
from openviking.learning.llm.transport import Chat, Question, Transport
from openviking.store.db.database import Ledger

_SUMMARY_CHARS = 2000
_STEP_CHARS = 500
_MOST_STEPS = 25
_MOST_KNOWN_FACTS = 60
_RULES_AT_ONCE, _TOKENS_FOR_A_RULE = 50, 250
_SUBJECT_CHARS = 300
# In `confirm`, references may follow the id.
_LESSON_ID = re.compile(r"\W*L?(\d{1,9})(?:\W+[TSE]\d.*|\W*)", re.IGNORECASE)
_TOO_MUCH = (Cause.TOO_LARGE, Cause.CUT_OFF)


class _Progress(BaseModel):
    """The part of a long archive that was read before a pause, so that it is paid for once."""

    lines: int = 0
    summary: str = ""
    trajectories: list[Trajectory] = []
    facts: list[FactItem] = []


class LlmLearner:
    instant: ClassVar[bool] = False
    reads_comments: ClassVar[bool] = True

    def __init__(
        self, config: Config, ledger: Ledger | None, transport: Transport | None = None
    ) -> None:
        self._ledger = ledger
        self._watcher = VlmWatcher(config)
        # The last is in use. Calls may still be in flight to the others.
        self._endpoints = [Endpoint(config.vlm, ledger, transport)]
        self._templates = Templates(config.memory.prompts_dir)
        self._max_lessons = config.memory.max_lessons

    @classmethod
    def from_config(cls, config: Config, ledger: Ledger) -> Self:
        return cls(config, ledger)

    @property
    def _endpoint(self) -> Endpoint:
        if mended := self._watcher.changed():
            self._endpoints.append(Endpoint(mended, self._ledger))
        return self._endpoints[-1]

    @property
    def _input_tokens(self) -> int:
        return self._endpoint.input_tokens

    @classmethod
    def can_relearn(cls, fact: Lesson) -> bool:
        return True

    async def extract(self, request: ExtractionRequest, step: Step) -> Extraction:
        lines = render_lines(request.messages)
        calls = read_calls(request.messages)
        done = _Progress.model_validate_json(request.progress or "{}")
        summary, start = done.summary, done.lines
        found, facts = [*done.trajectories], [*done.facts]
        ceiling = self._input_tokens
        form = replies.EXTRACTION_WITH_FACTS if request.profile else replies.EXTRACTION
        while start < len(lines):
            empty = self._extraction_chat(request, summary, [], more=True)
            room = max(SMALLEST_WINDOW, min(ceiling, self._room(empty, form)))
            end = window_end(lines, start, room)
            window = [line.within(room) for line in lines[start:end]]
            chat = self._extraction_chat(request, summary, window, more=end < len(lines))
            try:
                reply = await self._ask(chat, form, step)
            except PausedError as pause:
                done = _Progress(lines=start, summary=summary, trajectories=found, facts=facts)
                pause.progress = done.model_dump_json() if start else None
                raise
            except LearningError as error:
                ceiling = sum(line.tokens for line in window) // 2
                if error.cause not in _TOO_MUCH or ceiling < SMALLEST_WINDOW:
                    raise
                continue
            summary = head_and_tail(reply.text, _SUMMARY_CHARS) or summary
            start = end
            found += [_trajectory(item, window, calls, request) for item in reply.items]
            facts += reply.others(FactItem)
        if request.profile:
            found = with_requests(found, asked_in(request.messages, read_calls(request.messages)))
        found += statement(stated(facts, request.messages, step))
        if not found:
            step.reason = "The model found no task in this archive."
        return Extraction(summary, found, is_running_summary=bool(summary))

    async def consolidate(self, request: ConsolidationRequest, step: Step) -> Consolidation:
        """A batch that is too much raises, to be halved. A lone trajectory sheds cards instead."""
        form: Form[Any] = replies.BATCH_CONSOLIDATION if request.labels else replies.CONSOLIDATION
        while True:
            chat = self._consolidation_chat(request)
            if self._room(chat, form) < 0 and (request.cards or request.labels):
                if request.labels and len(request.cards) <= request.essential:
                    raise self._endpoint.error(Cause.TOO_LARGE, "The batch exceeds the window")
                request = replace(request, cards=request.cards[:-1])
                continue
            try:
                reply = await self._ask(chat, form, step)
                break
            except LearningError as error:
                if error.cause not in _TOO_MUCH or request.labels or not request.cards:
                    raise
                request = replace(request, cards=request.cards[: len(request.cards) // 2])
        proposals = [_proposal(item, request, step) for item in reply.items]
        return Consolidation(proposals, request.cards)

    async def reflect(self, cards: Sequence[Card], step: Step) -> list[CardMerge]:
        labels = {place: label for label, place in labels_of(cards).items()}
        chat = self._templates.chat(
            "reflect_system.j2", "reflect_user.j2", cards=cards, labels=labels, one_line=one_line
        )
        if self._room(chat, replies.REFLECTION) < 0:
            raise self._endpoint.error(Cause.TOO_LARGE, "The cards exceed the window")
        return merges_of((await self._ask(chat, replies.REFLECTION, step)).items, cards, step)

    async def edit_handbook(self, request: HandbookRequest, step: Step) -> HandbookEdit | None:
        form = replies.HANDBOOK
        empty = self._room(self._handbook_chat(Page.of(request, 0)), form)
        room = empty
        while True:
            page = Page.of(request, room)
            chat = self._handbook_chat(page)
            sent = self._input_tokens - self._room(chat, form)
            if request.allowance is not None and cost_of(sent) > request.allowance:
                return None
            try:
                return page.edit_of(await self._ask(chat, form, step), step)
            except LearningError as error:
                room = (sent - (self._input_tokens - empty)) // 2
                if error.cause not in _TOO_MUCH or room < SMALLEST_PAGE:
                    raise

    async def find_subjects(self, rules: Sequence[str], step: Step) -> dict[str, str]:
        found = {}
        most = max(1, min(_RULES_AT_ONCE, self._input_tokens // _TOKENS_FOR_A_RULE))
        for start in range(0, len(rules), most):
            numbered = dict(enumerate(rules[start : start + most], 1))
            chat = self._templates.chat("subjects_system.j2", "subjects_user.j2", rules=numbered)
            for item in (await self._ask(chat, replies.SUBJECTS, step)).items:
                if item.rule in numbered:
                    found[numbered[item.rule]] = shorten(item.words, _SUBJECT_CHARS)
        return found

    def _handbook_chat(self, page: Page) -> Chat:
        return self._templates.chat("handbook_system.j2", "handbook_user.j2", page=page)

    def resume(self) -> None:
        self._endpoint.resume()

    async def close(self) -> None:
        for endpoint in self._endpoints:
            await endpoint.close()

    async def _ask(self, chat: Chat, form: Form[Item], step: Step) -> Reply[Item]:
        """Ask, and once more with the validation error if the reply is unusable."""
        text = await self._endpoint.complete(Question(chat, form.name, form.schema), step)
        try:
            reply = form.read(text)
        except replies.UnusableReplyError as problem:
            again = f"\n\nYour last reply could not be used: {problem}. Reply with the JSON object."
            chat = [*chat[:-1], {**chat[-1], "content": chat[-1]["content"] + again}]
            question = Question(chat, form.name, form.schema, is_second_try=True)
            text = await self._endpoint.complete(question, step)
            try:
                reply = form.read(text)
            except replies.UnusableReplyError as error:
                detail = f"The model's reply was unusable twice: {error}"
                raise self._endpoint.error(Cause.UNUSABLE_REPLY, detail) from None
        step.remarks += [f"dropped an invalid item, {why}" for why in reply.dropped]
        return reply

    def _room(self, chat: Chat, form: Form[Any]) -> int:
        texts = [json.dumps(form.schema), *(message["content"] for message in chat)]
        return self._input_tokens - sum(map(estimate_tokens, texts))

    def _extraction_chat(
        self,
        request: ExtractionRequest,
        summary: str,
        window: Sequence[TranscriptLine],
        *,
        more: bool,
    ) -> Chat:
        known = None
        if request.profile:
            said = " ".join(text for _, text in own_words(request.messages))
            most = min(_MOST_KNOWN_FACTS, self._input_tokens // 200)
            known = [
                (subject_of(e), one_line(e.text)) for e in nearest(request.profile, said, most)
            ]
        return self._templates.chat(
            "extract_system.j2",
            "extract_user.j2",
            earlier_summary=one_line(request.earlier_summary),
            running_summary=one_line(summary),
            outcome=request.outcome,
            comment=quoted(request.comment) if request.comment and not more else "",
            transcript="\n".join(line.text for line in window),
            more=more,
            known_facts=known,
            date=request.date and f"{request.date:%A %Y-%m-%d}",
        )

    def _consolidation_chat(self, request: ConsolidationRequest) -> Chat:
        oldest = min(source.occurred_at for source in request.sources)
        has_comment = any(each.comment for each in request.hindsight.values())
        return self._templates.chat(
            "batch_system.j2" if request.labels else "consolidate_system.j2",
            "consolidate_user.j2",
            sources=request.sources,
            labels=request.labels,
            cards=request.cards,
            sections=SECTIONS,
            max_lessons=self._max_lessons,
            is_newer=lambda lesson: not has_comment and is_newer(lesson, oldest),
            hindsight=request.hindsight,
            has_comment=has_comment,
            told=partial(_told, request),
            quoted=quoted,
            is_shared=request.is_shared,
            one_line=one_line,
            agreeing_sessions=partial(agreeing_sessions, request),
            sessions_with_job=partial(sessions_with_job, request),
        )


def _told(request: ConsolidationRequest, source: Source) -> str:
    """The shown lessons that the agent had been told, in a session that then failed."""
    told = request.hindsight.get(source.id, Hindsight()).told
    listed = []
    for card in request.cards:
        if ids := [f"L{each.id}" for each in card.lessons if (card.name, each.id) in told]:
            listed.append(f"{card.name} {' '.join(ids)}")
    return "; ".join(listed)


def _trajectory(
    item: TrajectoryItem,
    window: Sequence[TranscriptLine],
    calls: Sequence[Call],
    request: ExtractionRequest,
) -> Trajectory:
    first, last = window[0].message, window[-1].message
    if first <= item.first_message <= item.last_message <= last:
        first, last = item.first_message, item.last_message
    tools = (line.tool for line in window if line.tool and first <= line.message <= last)
    name = trajectory_name(item.trajectory_name)
    shown = {line.message for line in window}
    steps = _bounded(split_basis(text, shown, ()) for text in item.steps)
    errors = _bounded(split_basis(text, shown, calls) for text in item.errors)
    trajectory = Trajectory(
        name=name,
        task=shorten(item.task, _STEP_CHARS) or name.replace("_", " "),
        outcome=item.outcome,
        steps=tuple(text for text, _ in steps),
        errors=tuple(text for text, _ in errors),
        bases=tuple(basis for _, basis in (*steps, *errors)),
        tools=tuple(dict.fromkeys(tools)),
        first_message=first,
        last_message=last,
    )
    sightings = [job_sighting(name)]
    if item.outcome != "success" or request.outcome == "failure":
        sightings += claims(trajectory)
    return trajectory.but(sightings=tuple(sightings))


def _bounded(entries: Iterable[tuple[str, Basis]]) -> list[tuple[str, Basis]]:
    kept = [(short, basis) for text, basis in entries if (short := shorten(text, _STEP_CHARS))]
    if len(kept) > _MOST_STEPS:
        half = _MOST_STEPS // 2
        kept[half:-half] = [(f"({len(kept) - 2 * half} more)", Basis())]
    return kept


def _proposal(item: ExperienceItem, request: ConsolidationRequest, step: Step) -> Proposal:
    labels = item.source_trajectory_ids if isinstance(item, BatchExperienceItem) else []
    support = partial(support_for, request=request, labels=labels)

    def card_name(given: str) -> str:
        """A person may have named a card in a way that a model's name never is."""
        safe = safe_name(given)
        alike = [card.name for card in request.cards if safe_name(card.name) == safe]
        return given if given in alike else next(iter(alike), safe)

    name = card_name(item.experience_name)

    def number(lesson_id: str | None) -> int | None:
        found = _LESSON_ID.fullmatch(lesson_id or "")
        return int(found[1]) if found else None

    def label(lesson: NewLesson | CorrectedLesson) -> Label:
        risk = "the model that wrote it calls it risky" if lesson.risk == "high" else ""
        return Label(lesson.kind, known_call(lesson.before_call, request), risk)

    for lesson_id in (*item.retire, *item.confirm, *(each.lesson_id for each in item.revise)):
        if number(lesson_id) is None:
            step.remarks.append(f"{name}: {shorten(lesson_id, 40)!r} is not a lesson's id")
    supersedes = card_name(item.supersedes) if item.supersedes else None
    additions = []
    for new in item.add:
        behind = support(new.evidence)
        trigger = (behind.trigger or quoted_trigger(new.text)) if new.section == "Reflect" else None
        addition = Addition(new.section, new.text, before=number(new.before), label=label(new))
        additions.append(replace(addition, trigger=trigger, cited=behind.cited))
    references = [(each, each) for each in item.confirm]
    references += [(each.lesson_id, each.evidence) for each in item.revise]
    edit = Edit(
        card=name,
        add=tuple(additions),
        cited={
            n: support(text).cited for lesson_id, text in references if (n := number(lesson_id))
        },
        revise=tuple(
            (n, each.text) for each in item.revise if (n := number(each.lesson_id)) is not None
        ),
        labels={n: label(each) for each in item.revise if (n := number(each.lesson_id))},
        retire=tuple(n for n in map(number, item.retire) if n is not None),
        confirm=tuple(n for n in map(number, item.confirm) if n is not None),
        supersedes=supersedes if supersedes != name else None,
    )
    return Proposal(edit, labels)
