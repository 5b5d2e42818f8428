"""Routes about the server itself."""

from contextlib import suppress
from importlib.metadata import version

from fastapi import APIRouter, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, CollectorRegistry, generate_latest

from openviking.engine import Engine
from openviking.errors import OpenVikingError
from openviking.server.envelope import CurrentCaller, answer
from openviking.store import backlog


def system_router(engine: Engine, registry: CollectorRegistry) -> APIRouter:
    router = APIRouter(tags=["system"])
    settings = engine.config.server
    about = {"status": "ok", "healthy": True, "version": version("openviking-memory")}

    @router.get("/health")
    async def health() -> Response:
        """Whether the process is up."""
        return answer(about | {"auth_mode": "api_key" if settings.root_api_key else "dev"})

    @router.get("/ready")
    def ready() -> Response:
        """Whether it is storing and learning. If not, the status is 503 and `checks` says why."""
        # It needs no key, so it names causes and never quotes an error.
        checks: dict[str, object] = {"ledger": "ok", "worker": "ok", "backlog": "ok"}
        counts: dict[str, object] = {}
        try:
            with engine.ledger.read() as db:
                found = backlog.measure(db)
        except OpenVikingError:
            checks["ledger"] = "it cannot be read; see the log"
        else:
            checks["backlog"] = found.stuck(settings.stuck_seconds) or "ok"
            counts = {"pending": found.pending + found.running, "paused": found.paused}
            counts |= {"failed": found.failed, "oldest_seconds": round(found.oldest_seconds)}
        if engine.ledger.is_blocked:
            with suppress(OpenVikingError), engine.ledger.write(seconds=0.2):
                pass
        if engine.ledger.is_blocked:
            checks["ledger"] = "another process keeps it locked"
        if engine.worker.error or not engine.worker.long_running:
            checks["worker"] = "it is not working; see the log"
        is_ready = set(checks.values()) == {"ok"}
        checks["embedder"] = "down, so search is by keyword" if engine.index.outage else "ok"
        body = {"status": "ready" if is_ready else "not_ready", "checks": checks | counts}
        return answer(body, 200 if is_ready else 503)

    @router.get("/metrics")
    def metrics() -> Response:
        """Prometheus text."""
        return Response(generate_latest(registry), media_type=CONTENT_TYPE_PLAIN_0_0_4)

    @router.get("/api/v1/system/status")
    def status(caller: CurrentCaller) -> Response:
        """The caller's counts, as `ov status` gives them, and the memory settings in force."""
        found = vars(caller.ov.status())
        hidden = () if caller.is_root else ("workspace",)
        memory = engine.config.memory.model_dump(exclude={"prompts_dir"})
        result = {"initialized": True, "user": caller.engine.scope.user, "memory": memory}
        return caller.ok(result | {key: value for key, value in found.items() if key not in hidden})

    return router
