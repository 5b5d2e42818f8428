"""`ov effects`: how the sessions ended that each card was told to."""

from __future__ import annotations

from argparse import Namespace

import openviking
from openviking_cli.common import open_client, why_none
from openviking_cli.declaration import command
from openviking_cli.output import Output, card_name, table


@command("effects", "report each card's uses, success rate and lift")
def effects(args: Namespace, out: Output) -> None:
    with open_client(args) as ov:
        report = ov.effects()
        used = [each for each in report.cards if each.uses or each.withheld]
        why_empty = why_none(ov, "No recall has named its session yet. See `ov recall --session`.")
    heading = ("card", "uses", "outcomes", "success", "withheld", "without it", "lift", "verdict")
    rows = [heading, *map(_effect_row, used)]
    if not report.causal:
        # The columns from "withheld" on mean something only with a holdout.
        rows = [row[:4] for row in rows]
    blocks = [_overall_text(report.overall)] if report.overall else []
    if used:
        blocks += [table(rows), report.notice]
    out.result(report, "\n\n".join(blocks))
    if not blocks:
        out.notice(why_empty)


def _overall_text(overall: openviking.OverallEffect) -> str:
    rows = [
        ("sessions with an outcome", "count", "success"),
        ("with learned memory", overall.outcomes, _percent(overall.success_rate)),
        ("with none", overall.withheld, _percent(overall.withheld_success_rate)),
    ]
    return f"{table(rows)}\nAll learned memory: {overall.verdict} {_lift(overall)}".rstrip()


def _percent(value: float | None) -> str:
    return "" if value is None else f"{value:.0%}"


def _lift(effect: openviking.Effect | openviking.OverallEffect) -> str:
    if not effect.interval:
        return ""
    low, high = effect.interval
    return f"{effect.lift:+.0%} ({low:+.0%} to {high:+.0%})"


def _effect_row(card: openviking.Effect) -> tuple[object, ...]:
    name = card_name(card.uri)
    verdict = "harms: ranked down" if card.verdict == "harms" else card.verdict
    shown = (card.uses, card.outcomes, _percent(card.success_rate))
    return (name, *shown, card.withheld, _percent(card.withheld_success_rate), _lift(card), verdict)
