"""Starting an import, wherever it goes."""

import os
from collections.abc import Callable

from openviking.engine import Engine
from openviking.errors import InputError
from openviking.operations.imports.local import Destination, DryRunDestination, LocalDestination
from openviking.operations.imports.remote import RemoteDestination
from openviking.operations.imports.report import ImportOptions
from openviking.operations.imports.run import ImportRun
from openviking.results.work import ImportReport
from openviking.transcripts.sources import Sources
from openviking.transport import HttpTransport


def key_for(engine: Engine) -> str | None:
    root = engine.config.server.root_api_key
    return os.environ.get("OPENVIKING_API_KEY") or (root.get_secret_value() if root else None)


def transport_to(engine: Engine, url: str, api_key: str | None) -> HttpTransport:
    return HttpTransport(
        url.strip(), (api_key or key_for(engine) or "").strip() or None, engine.scope
    )


def run_import(
    engine: Engine,
    sources: Sources,
    mode: str | None,
    options: ImportOptions,
    remote: HttpTransport | None = None,
    progress: Callable[[ImportReport], object] | None = None,
) -> ImportReport:
    engine.require_open()
    plan = engine.plan(mode, user_memory=options.user_memory)
    destination: Destination
    if remote and options.dry_run:
        raise InputError("A dry run is made against a workspace. Leave out the server's URL.")
    if remote:
        destination = RemoteDestination(engine, remote, mode and plan.mode, options)
    else:
        destination = (DryRunDestination if options.dry_run else LocalDestination)(
            engine, plan, options
        )
    report = ImportReport(plan.learner, plan.mode, options.dry_run)
    return ImportRun(
        engine, sources, destination, options, report, progress or (lambda _: None)
    ).run()
