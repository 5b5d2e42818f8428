"""The prompt templates, and a user's replacements for them."""

from pathlib import Path

from jinja2 import (
    BaseLoader,
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    PrefixLoader,
    StrictUndefined,
    TemplateError,
    TemplateSyntaxError,
)

from openviking.errors import ConfigError

_SHIPPED = Path(__file__).with_name("prompts")


class Templates:
    """A file in `overrides` replaces the shipped one of its name, and may extend `shipped/NAME`."""

    def __init__(self, overrides: Path | None) -> None:
        shipped = FileSystemLoader(_SHIPPED)
        loaders: list[BaseLoader] = [shipped, PrefixLoader({"shipped": shipped})]
        if overrides:
            loaders.insert(0, FileSystemLoader(overrides, encoding="utf-8-sig"))
        self._environment = Environment(
            loader=ChoiceLoader(loaders),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        if overrides:
            self._check(overrides, shipped.list_templates())

    def chat(self, system: str, user: str, **values: object) -> list[dict[str, str]]:
        """The system message is the same for every request of a kind, so providers can cache it."""
        return [
            {"role": "system", "content": self._render(system, values)},
            {"role": "user", "content": self._render(user, values)},
        ]

    def _render(self, name: str, values: dict[str, object]) -> str:
        try:
            return self._environment.get_template(name).render(values).strip()
        except TemplateError as error:
            raise ConfigError(f"memory.prompts_dir: {name}: {error}") from None

    def _check(self, folder: Path, known: list[str]) -> None:
        if not folder.is_dir():
            raise ConfigError(f"memory.prompts_dir: {folder} is not a folder.")
        for file in folder.glob("*.j2"):
            if file.name not in known:
                raise ConfigError(f"memory.prompts_dir: {file} is not one of {', '.join(known)}.")
            try:
                self._environment.get_template(file.name)
            except TemplateSyntaxError as error:
                raise ConfigError(f"{file}: line {error.lineno}: {error.message}") from None
            except UnicodeDecodeError:
                raise ConfigError(f"{file}: it is not UTF-8 text. Save it as UTF-8.") from None
