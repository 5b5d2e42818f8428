"""Where a publish goes, and the changes that it makes there."""

from pathlib import Path

from openviking.errors import InputError
from openviking.operations.publish import to_agents_file, to_folder
from openviking.operations.publish.changes import Changes
from openviking.results.publishing import Publishable
from openviking.store.files.published import IN_REPOSITORY, Folder, repository_root


def changes_for(
    offer: Publishable, named: Path | None, checkout: str, *, agents_md: bool
) -> Changes:
    """With no folder named, it goes to the repository that `checkout` is in."""
    if named:
        if agents_md:
            return to_agents_file.changes_to(named, offer)
        if any((named / each).exists() for each in (".git", ".ledger")):
            raise InputError(
                f"{named} is a whole repository or workspace. Name a folder for the lessons alone."
            )
        return to_folder.changes_to(Folder(str(named)), offer)
    if not (root := repository_root(checkout)):
        raise InputError(f"{checkout} is in no git repository. Name the folder to publish to.")
    if agents_md:
        return to_agents_file.changes_to(Path(root), offer)
    folder = Folder(str(Path(root, IN_REPOSITORY)), is_in_repository=True)
    return to_folder.changes_to(folder, offer)
