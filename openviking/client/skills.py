"""Writes a scope's skills into a folder on the caller's machine."""

from contextlib import suppress
from pathlib import Path

from openviking.domain.base import dig
from openviking.domain.front_matter import front_matter
from openviking.domain.names import check_id
from openviking.domain.skills import MARK, Skills
from openviking.errors import InputError
from openviking.results.memories import Export
from openviking.store.files import memory_file
from openviking.store.files.disk import write_atomically


def write_skills(skills: Skills, target: Path) -> Export:
    """It also removes the scope's earlier skills that are not among these."""
    report = Export(str(target))
    try:
        files = target.glob("*/SKILL.md")
        ours = {path.parent.name for path in files if _mark_of(path) == skills.mark}
        for name, text in skills.texts.items():
            if name in ours or not (target / check_id("name", name)).exists():
                # Unlike a workspace's folders, these are for others to read.
                (target / name).mkdir(parents=True, exist_ok=True)
                write_atomically(target / name / "SKILL.md", text)
                report.written.append(name)
            else:
                report.skipped.append(name)
        for name in sorted(ours - skills.texts.keys()):
            (target / name / "SKILL.md").unlink()
            report.removed.append(name)
            with suppress(OSError):
                (target / name).rmdir()
    except OSError as error:
        raise InputError(f"Cannot write skills to {target}: {error.strerror}.") from None
    return report


def _mark_of(path: Path) -> object:
    with suppress(InputError):
        return dig(front_matter(memory_file.read(path) or ""), "metadata", MARK)
    return None
