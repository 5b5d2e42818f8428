"""The docs' examples run, and their references are complete."""

import re

import pytest

from openviking.config import Config, _keys
from openviking_cli.parser import build_parser
from tests.helpers import KEYWORD_ONLY, ROOT, write_config

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = [
    code
    for page in PAGES
    for code in re.findall(r"```python\n(.*?)```", page.read_text(), re.DOTALL)
]


@pytest.mark.parametrize("code", EXAMPLES, ids=range(len(EXAMPLES)))
def test_an_example_runs(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OPENVIKING_CONFIG_FILE", str(write_config(tmp_path / "c", KEYWORD_ONLY)))
    exec(code, {})
    assert list(tmp_path.glob("*/default/default/user/default/sessions/*"))


def test_every_command_and_flag_is_in_the_reference():
    page = (ROOT / "docs" / "commands.md").read_text()
    shared = page.partition("| Command |")[0]
    (commands,) = (action.choices for action in build_parser()._actions if action.choices)
    for name, command in commands.items():
        (row,) = re.findall(rf"^\| `ov {name}\b.*", page, re.MULTILINE)
        flags = {flag for action in command._actions for flag in action.option_strings}
        assert set(re.findall(r"--[a-z-]*[a-z]", shared + row)) == flags - {"-h", "--help"}


def test_every_setting_is_in_the_reference():
    page, keys = (ROOT / "docs" / "configuration.md").read_text(), _keys(Config)
    settings = [key for key in keys if not any(other.startswith(f"{key}.") for other in keys)]
    assert [key for key in settings if f"`{key}`" not in page] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            assert f"# {anchor.replace('-', ' ')}\n" in target.read_text().lower()
