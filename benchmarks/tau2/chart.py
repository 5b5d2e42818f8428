"""The runs side by side."""

from pathlib import Path
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure

_TIMES = {
    "llm_ms": "model",
    "lock_wait_ms": "lock",
    "memory_apply_ms": "apply",
    "post_apply_ms": "publish",
}


def draw(runs: dict[str, dict[str, Any]], path: Path) -> None:
    def by(figure: str) -> dict[str, list[float]]:
        return {
            key: [run[figure][key] for run in runs.values()]
            for key in next(iter(runs.values()))[figure]
        }

    def seconds(name: str) -> list[float]:
        return [sum(each[name] for each in run["phases"].values()) / 1000 for run in runs.values()]

    panels = {
        "Wall time, s": {"": [run["wall_seconds"] for run in runs.values()]},
        "Model calls": by("calls"),
        "Tokens": {kind: values for kind, values in by("tokens").items() if kind != "cached"},
        "Seconds by phase, summed over steps": {
            name: [run["phases"][name]["total_ms"] / 1000 for run in runs.values()]
            for name in by("phases")
        },
        "The same, by activity": {label: seconds(name) for name, label in _TIMES.items()},
        "Experiences": {"": [run["experiences"] for run in runs.values()]},
    }
    figure = Figure(figsize=(12, 7), layout="constrained")
    for axes, (title, parts) in zip(figure.subplots(2, 3).flat, panels.items(), strict=True):
        totals = [0.0] * len(runs)
        for label, values in parts.items():
            bars = axes.bar(list(runs), values, 0.55, totals, label=label)
            totals = [below + value for below, value in zip(totals, values, strict=True)]
        axes.bar_label(
            bars, [f"{total:,.{int(total < 100 and total % 1 > 0)}f}" for total in totals]
        )
        axes.set(title=title, ylim=(0, max(totals) * 1.45 or 1))
        axes.spines[["top", "right"]].set_visible(False)
        if len(parts) > 1:
            axes.legend(frameon=False, fontsize="small", ncols=2, loc="upper center")
    with rc_context({"svg.fonttype": "none"}):
        figure.savefig(path)
