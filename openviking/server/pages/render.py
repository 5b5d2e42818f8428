"""Templates, and the one way in which untrusted Markdown becomes HTML."""

import re
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

from openviking.domain.complaints import without_html
from openviking.domain.markdown import split_front_matter
from openviking.domain.sharing import SHARED_WITH_ALL
from openviking.domain.text import count, iso_date, shorten
from openviking.domain.triggers import occasion
from openviking.domain.uris import names_personal_profile

FOLDER = Path(__file__).parent
_MARKER = re.compile(r"^\s*(?:[-*+]|\d+\.) ")

# Messages name the commands that help. On a page, these take their place.
_IN_PLACE_OF = {
    r"run `ov retry`": "press Retry",
    r"`ov (?:ls|find)\b[^`]*`": "the Memories page",
    r"`ov review`": "the Review page",
    r"`ov (?:tasks|status)`": "the Activity page",
    r"`ov history[^`]*`": "a card's History",
    r"`ov why CARD`": "a card's page",
    r"`ov unpin` (?:it|that) first": "press Unpin on its card first",
    r"`ov remember(?: --share)?`": "the handbook's form",
    r"`ov retry --paused`": "press “Resume all paused”",
    r", or `ov stop` an import, then": " until the Activity page shows it completed, then",
    r"such as with `--user @shared`": "which the menu of projects lists",
}


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return url.lower().startswith(("http://", "https://"))


_MARKDOWN = _Markdown("commonmark", {"html": False}).enable("table").disable(["image", "lheading"])
# In a lesson, only backticks mean anything: __init__.py is not bold.
_LESSON = _Markdown("zero").enable("backticks")


def _gist(content: str) -> str:
    """A card's advice says more than its Situation, which its name stands for."""
    body = split_front_matter(content)[1]
    advice = body.partition("## Approach\n")[2].strip() if body.lstrip().startswith("## ") else ""
    lines = (advice if advice.startswith("- ") else body)[:2000].split("\n")
    said = (_MARKER.sub("", line).replace("**", "") for line in lines if line[:1] not in "#")
    return shorten(" · ".join(said), 220)


def _for_page(message: str) -> str:
    for command, button in _IN_PLACE_OF.items():
        message = re.sub(rf"(?<=\. ){command}", button[0].upper() + button[1:], message)
        message = re.sub(command, button, message)
    return without_html(message)


def _title(uri: str) -> str:
    *_, folder, name = f"/{uri}".split("/")
    if folder == "history":
        return f"{uri.split('/')[-3]}, {name.replace('_', ' ')}"
    return name if folder == "sessions" else name.removesuffix(".md")


TEMPLATES = Environment(
    loader=FileSystemLoader(FOLDER / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.globals["shared_with_all"] = SHARED_WITH_ALL
TEMPLATES.tests["personal_profile"] = names_personal_profile
TEMPLATES.filters |= {
    "markdown": lambda text: Markup(_MARKDOWN.render(split_front_matter(text)[1])),
    "inline": lambda text: Markup(_LESSON.renderInline(text)),
    "gist": _gist,
    "occasion": occasion,
    "for_page": _for_page,
    "name": _title,
    "counted": count,
    "moment": lambda at: (at if isinstance(at, str) else iso_date(at))[:16].replace("T", " "),
    "percent": lambda rate, sign="": format(rate, f"{sign}.0%"),
}
