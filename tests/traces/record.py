"""Records the test agents with real instrumentation, as the files in this folder.

    pip install openinference-instrumentation-{langchain,openai,openai-agents} \\
        opentelemetry-instrumentation-genai-{langchain,openai}
    python -m tests.traces.record

Each file is one conversation of two prompts, with one failed call that is mended.
"""

import gzip
import json
import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path

from google.protobuf.json_format import MessageToDict
from opentelemetry.exporter.otlp.proto.common.trace_encoder import encode_spans
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

from openviking.testing import ScriptedServer
from tests.framework_agents import LangChain, OpenAiAgents, PydanticAi, model

FOLDER = Path(__file__).parent
INFERENCE, GENAI = "openinference.instrumentation", "opentelemetry.instrumentation.genai"
# Each file's agent, and its instrumentation's module and class.
RECORDINGS = {
    "langchain-genai": (LangChain, f"{GENAI}.langchain", "LangChainInstrumentor"),
    "langchain-openinference": (LangChain, f"{INFERENCE}.langchain", "LangChainInstrumentor"),
    "agents-genai": (OpenAiAgents, f"{GENAI}.openai", "OpenAIInstrumentor"),
    "agents-openinference": (
        OpenAiAgents,
        f"{INFERENCE}.openai_agents",
        "OpenAIAgentsInstrumentor",
    ),
    "pydantic-genai": (PydanticAi, None, None),
    "pydantic-openinference": (PydanticAi, f"{INFERENCE}.openai", "OpenAIInstrumentor"),
    "no-content-genai": (LangChain, f"{GENAI}.langchain", "LangChainInstrumentor"),
    "no-content-openinference": (LangChain, f"{INFERENCE}.langchain", "LangChainInstrumentor"),
}


def record(name):
    import agents
    from openinference.instrumentation import using_session
    from pydantic_ai.capabilities import Instrumentation
    from pydantic_ai.models.instrumented import InstrumentationSettings

    agents.set_trace_processors([])
    provider, exporter = TracerProvider(), InMemorySpanExporter()
    provider.add_span_processor(SimpleSpanProcessor(exporter))
    framework, module, instrumentor = RECORDINGS[name]
    options = {}
    if module:
        getattr(import_module(module), instrumentor)().instrument(tracer_provider=provider)
    else:
        options["capabilities"] = [
            Instrumentation(InstrumentationSettings(tracer_provider=provider))
        ]
    with ScriptedServer(model) as server, using_session("ticket-7"):
        agent = framework(server, **options)
        for _ in range(2):
            # The instrumentation of an SDK knows no conversation, so the application names it.
            named = {"gen_ai.conversation.id": "ticket-7"} if name == "agents-genai" else {}
            with provider.get_tracer("app").start_as_current_span("request", attributes=named):
                agent.run("ticket-7")
    spans = exporter.get_finished_spans()
    exported = MessageToDict(encode_spans(spans))
    if name.startswith("pydantic"):
        exported = [json.loads(span.to_json()) for span in spans]
    text = json.dumps(without_local_details(exported))
    (FOLDER / f"{name}.json.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


def without_local_details(value):
    """A stack trace has the paths of the machine that ran it."""
    if isinstance(value, list):
        return [without_local_details(each) for each in value]
    if isinstance(value, dict):
        return {key: without_local_details(each) for key, each in value.items()}
    return value.partition("Traceback (most")[0] if isinstance(value, str) else value


if __name__ == "__main__":
    if sys.argv[1:]:
        record(sys.argv[1])
    for name in () if sys.argv[1:] else RECORDINGS:
        settings = {"OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT": "SPAN_ONLY"}
        if name.startswith("no-content"):
            settings = dict.fromkeys(
                ("OPENINFERENCE_HIDE_INPUTS", "OPENINFERENCE_HIDE_OUTPUTS"), "true"
            )
        command = [sys.executable, "-m", "tests.traces.record", name]
        subprocess.run(command, env=os.environ | settings, check=True)
