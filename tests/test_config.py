"""ov.conf."""

import re

import pytest

from openviking import ConfigError
from openviking.config.loading import load_config
from openviking.config.settings import Config
from tests.helpers import ROOT

BATCH = '[memory]\nagent_experience_consolidation_mode = "batch"\n'


@pytest.fixture
def load(tmp_path):
    def write_and_load(text):
        (tmp_path / "ov.conf").write_bytes(text if isinstance(text, bytes) else text.encode())
        return load_config(tmp_path / "ov.conf")

    return write_and_load


def test_the_example_holds_the_defaults_and_its_comments_are_valid(load, monkeypatch, caplog):
    text = (ROOT / "ov.conf.example").read_text()
    assert text == (ROOT / "openviking_cli" / "ov.conf.example").read_text()
    assert load(text) == Config()
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret")
    monkeypatch.setenv("OPENVIKING_ROOT_KEY", "sk-secret")
    config = load(re.sub(r"^# (\w+ = )", r"\1", text, flags=re.MULTILINE))
    assert (config.learner, config.vlm.api_key.get_secret_value()) == ("llm", "sk-secret")
    assert "sk-secret" not in repr(config)
    assert caplog.text == ""


def test_a_key_in_the_environment_does_not_switch_the_llm_on(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret")
    monkeypatch.setenv("OPENVIKING_ROOT_KEY", "sk-secret")
    assert load_config().learner == "builtin"


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff\r\n" + BATCH.replace("\n", "\r\n"),
        BATCH.upper(),
        '\ufeff {"memory": {"agent_experience_consolidation_mode": " Batch"}, "vlm": null}',
    ],
)
def test_files_as_people_save_them(load, text):
    assert load(text) == load(BATCH) != Config()


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (BATCH.replace("batch", "bulk"), "consolidation_mode: .*'per_trajectory' or 'batch'"),
        ("[memory]\nagent_experience_batch_max_trajectories = 0", "max_trajectories: .* 1, not 0"),
        ("[memory]\nagent_experience_batch_max_trajectories = true", "must be a number"),
        ('[vlm]\nmodel = "m"', "api_base must say where"),
        ('[vlm]\napi_base = "http://127.0.0.1/v1"', "model is missing"),
        ('[vlm]\nmodel = "m"\napi_base = "localhost:1"', "vlm.api_base: .*http://"),
        ('[vlm]\napi_key = "${NOT_SET_ANYWHERE}"', "vlm.api_key: .*NOT_SET_ANYWHERE"),
        ('[storage]\nworkspace = "C:\\temp"', "storage.workspace: .*backslash"),
        ("memory = 3", r"section, \[memory\]"),
        ("[memory", "neither TOML nor JSON"),
        (BATCH.encode("utf-16"), "UTF-8"),
    ],
)
def test_a_wrong_value_names_the_file_the_key_and_what_is_allowed(load, text, said):
    with pytest.raises(ConfigError, match=f"ov.conf: .*{said}"):
        load(text)


def test_an_unknown_key_is_a_warning_that_names_the_nearest(load, caplog):
    assert load("max_retries = 1\n[vlm]\ntimeuot = 3") == Config()
    assert "vlm.timeuot is ignored; the nearest is vlm.timeout" in caplog.text
    assert "the nearest is vlm.max_retries" in caplog.text


def test_where_the_config_and_the_workspace_come_from(home, tmp_path, monkeypatch):
    assert load_config().storage.workspace == home / ".openviking/data"
    files = [home / ".openviking/ov.conf", tmp_path / "env/ov.conf", tmp_path / "flag/ov.conf"]
    for file in files:
        file.parent.mkdir(parents=True)
        file.write_text('[storage]\nworkspace = "here"')
    assert load_config().storage.workspace == files[0].with_name("here")
    monkeypatch.setenv("OPENVIKING_CONFIG_FILE", str(files[1]))
    assert load_config().storage.workspace == files[1].with_name("here")
    assert load_config(files[2]).storage.workspace == files[2].with_name("here")
    monkeypatch.setenv("OPENVIKING_WORKSPACE", str(tmp_path / "env"))
    assert load_config(files[2]).storage.workspace == tmp_path / "env"
    assert load_config(files[2], tmp_path / "given").storage.workspace == tmp_path / "given"
    with pytest.raises(ConfigError, match=r"missing\.conf"):
        load_config(tmp_path / "missing.conf")
