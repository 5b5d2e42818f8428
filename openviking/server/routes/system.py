"""Routes about the server itself."""

from importlib.metadata import version

from fastapi import APIRouter, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, CollectorRegistry, generate_latest

from openviking.engine import Engine
from openviking.operations.admin.status import readiness
from openviking.server.envelope import CurrentCaller, answer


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
        found = readiness(engine)
        body = {"status": "ready" if found.is_ready else "not_ready", "checks": found.checks}
        return answer(body, 200 if found.is_ready else 503)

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
