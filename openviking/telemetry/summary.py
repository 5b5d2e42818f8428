"""The fixed-bucket summary of some steps."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from openviking.domain.steps import BUCKETS, Step

TIMES = ("total_ms", "lock_wait_ms", "llm_ms", "memory_apply_ms", "post_apply_ms")
TOKENS = ("input_tokens", "output_tokens", "cached_tokens")
ATTRIBUTION = ("unattributed_entries", "unknown_labels", "fallback_sources")


def summarize(steps: Iterable[Step], batch_limit: int) -> dict[str, Any]:
    """`batch_limit` is the most trajectories that a batch may hold, or 0 outside batch mode."""
    buckets = {bucket: defaultdict[str, float](int) for bucket in BUCKETS}
    total = defaultdict[str, float](int)
    for step in steps:
        for figures in (buckets[step.bucket], total):
            figures["count"] += 1
            for name, amount in step.figures.items():
                figures[name] += amount
    phases: dict[str, Any] = {
        bucket: {
            "count": figures["count"],
            **{name: round(float(figures[name]), 2) for name in TIMES},
            "lock_retries": figures["lock_retries"],
        }
        for bucket, figures in buckets.items()
    }
    agent = {
        "trajectories_created": total["trajectories_created"],
        "experience_batch": {
            "count": buckets["experience_batch"]["count"],
            "max_trajectories": batch_limit,
            "input_trajectories": buckets["experience_batch"]["input_trajectories"],
        },
        "phase": {"count": total["count"], **phases},
    }
    memory = {
        "agent": agent,
        "experiences": {
            "created": total["experiences_created"],
            "updated": total["experiences_updated"],
        },
        "attribution": {name: total[name] for name in ATTRIBUTION},
    }
    usage = ("calls", *TOKENS)
    by_phase = {bucket: {name: buckets[bucket][name] for name in usage} for bucket in BUCKETS}
    llm = {**{name: total[name] for name in usage}, "phase": by_phase}
    return {"summary": {"memory": memory, "llm": llm}}
