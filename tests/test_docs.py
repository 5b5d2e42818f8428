"""The docs' examples run, and their references are complete."""

import inspect
import re
import shlex

import pytest

import openviking
from openviking.config.loading import setting_names
from openviking.config.settings import Config
from openviking_cli.main import main
from openviking_cli.parser import build_parser
from tests.framework_agents import completion
from tests.helpers import EXAMPLES as EXAMPLE_SESSIONS
from tests.helpers import KEYWORD_ONLY, ROOT, chat, write_config

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FOR_CONTRIBUTORS = [ROOT / "CONTRIBUTING.md", ROOT / "benchmarks" / "README.md"]
EXAMPLES = [
    code
    for page in PAGES
    for code in re.findall(r"```python\n(.*?)```", page.read_text(), re.DOTALL)
]


@pytest.mark.parametrize("code", EXAMPLES, ids=range(len(EXAMPLES)))
def test_an_example_runs(code, tmp_path, monkeypatch, server):
    server.script = lambda _: completion({"role": "assistant", "content": "It is on its way."})
    monkeypatch.setenv("OPENAI_BASE_URL", server.api_base)
    monkeypatch.setenv("OPENAI_API_KEY", "none")
    monkeypatch.setenv("LANGSMITH_TRACING", "false")
    if "from agents" in code:
        import agents

        agents.set_trace_processors([])
        agents.set_default_openai_api("chat_completions")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OPENVIKING_CONFIG_FILE", str(write_config(tmp_path / "c", KEYWORD_ONLY)))
    exec(code, {})
    assert list(tmp_path.glob("*/default/default/user/*/sessions/*"))


def test_every_command_and_flag_is_in_the_reference():
    page = (ROOT / "docs" / "commands.md").read_text()
    shared = re.findall(r"^- .*?\n\n", page, re.MULTILINE | re.DOTALL)[0]
    (commands,) = (action.choices for action in build_parser()._actions if action.choices)
    for name, command in commands.items():
        (row,) = re.findall(rf"^- `ov {name}\b[^`]*", page, re.MULTILINE)
        flags = {flag for action in command._actions for flag in action.option_strings}
        assert set(re.findall(r"--[a-z-]*[a-z]", shared + row)) == flags - {"-h", "--help"}


def test_the_methods_and_keywords_in_the_python_reference_exist():
    page = (ROOT / "docs" / "python.md").read_text()
    calls = re.findall(r"`ov\.(\w+)\(([^)`]*)\)", page)
    assert calls
    for name, arguments in calls:
        parameters = inspect.signature(getattr(openviking.OpenViking, name)).parameters
        assert set(re.findall(r"(\w+)=", arguments)) <= set(parameters), name


def test_every_exported_name_can_be_imported():
    assert [name for name in openviking.__all__ if not hasattr(openviking, name)] == []


def test_every_setting_is_in_the_reference():
    page, keys = (ROOT / "docs" / "configuration.md").read_text(), setting_names(Config)
    settings = [key for key in keys if not any(other.startswith(f"{key}.") for other in keys)]
    assert [key for key in settings if f"`{key}`" not in page] == []


def test_every_route_and_metric_is_in_its_reference(serve):
    api = serve()
    api.learn("a", chat("ship_parcel"))
    api.ok("POST", "/recall", {"query": "parcel"})
    routes, metrics = ((ROOT / "docs" / name).read_text() for name in ("server.md", "telemetry.md"))
    paths = [
        path
        for path in api.get(f"{api.url}/openapi.json").json()["paths"]
        if "/imports" not in path
    ]
    assert [path for path in paths if re.findall(r"/[a-z]+", path)[-1] not in routes] == []
    names = re.findall(
        r"^# TYPE (\w+?)(?:_seconds|_total)? ", api.get(f"{api.url}/metrics").text, re.MULTILINE
    )
    assert names and [name for name in names if not re.search(_as_documented(name), metrics)] == []


def _as_documented(name):
    """The page leaves out the prefix, and lists the phases' histograms by their middle part."""
    return re.sub(r"^openviking_|phase_(?=\w+_duration)|_duration$", "", name).replace("_", "[._]")


def test_the_readme_s_card_is_real(builtin):
    builtin.import_transcripts(EXAMPLE_SESSIONS)
    (shown,) = re.findall(r"```markdown\n(.*?)```", PAGES[0].read_text(), re.DOTALL)
    assert set(shown.split("\n")) <= set(builtin.show("refund_order").content.split("\n"))


@pytest.mark.parametrize("page", [*PAGES, *FOR_CONTRIBUTORS], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            assert f"# {anchor.replace('-', ' ')}\n" in target.read_text().lower()


def test_the_readme_s_brief_and_stop_are_real(workspace, capsys):
    config = write_config(
        workspace.with_name("c"), KEYWORD_ONLY | {"memory": {"user_memory": True}}
    )
    flags = ["--config", str(config), "--workspace", str(workspace)]
    assert main(["import", str(ROOT / "examples" / "history.json"), *flags]) == 0
    shown = re.findall(
        r"```console\n\$ ov (?!replay)(.*?)\n(.*?)```", PAGES[0].read_text(), re.DOTALL
    )
    assert len(shown) == 2
    for words, output in shown:
        capsys.readouterr()
        main([*shlex.split(words), *flags])
        assert capsys.readouterr().out == output


def test_the_quick_start_s_scripts_print_what_it_shows(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OPENVIKING_CONFIG_FILE", str(write_config(tmp_path / "c", KEYWORD_ONLY)))
    page = (ROOT / "docs" / "quickstart-your-agent.md").read_text()
    first, second = re.findall(r"```python\n(.*?)```\n\n```text\n(.*?)```", page, re.DOTALL)
    for code, shown in (first, second):
        exec(code, {})
        assert capsys.readouterr().out == shown


@pytest.mark.parametrize("code", EXAMPLES, ids=range(len(EXAMPLES)))
def test_an_example_with_a_customer_names_the_user(code):
    if "ticket" in code:
        assert re.search(r"for_user\(|user=|user_id", code)


def test_the_quick_start_s_loop_keeps_customers_apart(tmp_path, monkeypatch, server):
    def reply(request):
        if "Larkspur" in request.text and request.body["messages"][-1]["role"] == "user":
            function = {"name": "refund_order", "arguments": "{}"}
            call = {"id": "1", "type": "function", "function": function}
            return completion({"role": "assistant", "content": None, "tool_calls": [call]})
        return completion({"role": "assistant", "content": "Done."})

    server.script = reply
    monkeypatch.setenv("OPENAI_BASE_URL", server.api_base)
    monkeypatch.setenv("OPENAI_API_KEY", "none")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OPENVIKING_CONFIG_FILE", str(write_config(tmp_path / "c", KEYWORD_ONLY)))
    page = (ROOT / "docs" / "quickstart-your-agent.md").read_text()
    (loop,) = (e for e in re.findall(r"```python\n(.*?)```", page, re.DOTALL) if "while" in e)
    script = {}
    exec(loop, script)
    config = {**KEYWORD_ONLY, "memory": {"shared_experience": True}}
    with openviking.OpenViking("memory", config=config) as ov:
        script["answer"](ov, "bob", "a", "Please refund my order to Larkspur Lane.")
        ov.quiesce()
        assert "refund_order" in ov.for_user("bob").recall("refund my order").text
        for view in (ov, ov.for_user("cy")):
            assert view.recall("refund my order").text == ""


def test_the_coding_quick_start_prints_what_it_shows(tmp_path, monkeypatch, capsys):
    config = write_config(tmp_path / "c", KEYWORD_ONLY | {"memory": {"user_memory": True}})
    flags = ["--config", str(config), "--workspace", str(tmp_path / "memory")]
    monkeypatch.chdir(ROOT)
    page = (ROOT / "docs" / "quickstart-coding-agent.md").read_text()
    (files,) = re.findall(r"^ov import (.*?) --", page, re.MULTILINE)
    assert main(["import", *files.split(), *flags]) == 0
    steps = re.findall(r"^\$ ov (.*?) --project \.\n(.*?)(?=^\$|^```)", page, re.M | re.S)
    assert steps
    for command, shown in steps:
        capsys.readouterr()
        main([*shlex.split(command), *flags])
        pattern = ".*".join(re.escape(part) for part in shown.strip().split("…"))
        assert re.fullmatch(pattern, capsys.readouterr().out.strip(), re.DOTALL)
