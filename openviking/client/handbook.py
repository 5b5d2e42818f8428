"""The operations on the handbook, and on the policies and verdicts that feed it."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import Path

from openviking import results
from openviking.client.base import BaseClient, PathLike
from openviking.client.declaration import in_client, operation
from openviking.errors import InputError

_MOST_POLICY_BYTES = 1_000_000
_MOST_VERDICT_BYTES = 20_000_000


class HandbookOperations(BaseClient):
    @operation(
        "POST /handbook",
        "handbook",
        repeatable=True,
        long=True,
        needs_body=False,
        beforehand=BaseClient._report_checks,
    )
    def handbook(self, *, refresh: bool = False) -> results.handbook.Handbook:
        """All that an agent may be told unasked, with counts, sources and what has changed.

        Args:
            refresh: First have the learner edit it, if memory has changed.
        """
        from openviking.operations.handbook import document
        from openviking.operations.handbook import refresh as editing

        report = editing.refresh(self._engine) if refresh else None
        return replace(document.document(self._engine, self._workplace), refresh=report)

    @operation("POST /handbook/sign-off", "handbook", repeatable=True, needs_body=False)
    def sign_off(self, version: str | None = None) -> results.handbook.Handbook:
        """Record that a person has read the handbook. What changes from now on is marked.

        Args:
            version: The one that was read. It is refused if the handbook has changed since.
        """
        from openviking.operations.handbook import document

        return document.sign_off(self._engine, version, self._workplace)

    @in_client
    def remember_file(
        self,
        path: PathLike,
        *,
        share: bool = False,
        everywhere: bool = False,
        replaces: PathLike | None = None,
    ) -> results.handbook.Policy:
        """Keep the rules of a policy in Markdown or plain text, in place of its earlier version.

        Args:
            replaces: The path that the earlier version had, if the file was moved or renamed.
        """
        from openviking.transcripts.policies import rules_in

        file = Path(path).expanduser().resolve()
        rules = rules_in(_read(file, _MOST_POLICY_BYTES))
        if not rules:
            raise InputError(f"{file} has no rules. `ov undo profile` takes a policy back.")
        earlier = str(Path(replaces).expanduser().resolve()) if replaces else None
        return self.remember_policy(
            rules, name=str(file), share=share, everywhere=everywhere, replaces=earlier
        )

    @operation("POST /policy", "handbook", repeatable=True)
    def remember_policy(
        self,
        rules: list[str],
        *,
        name: str,
        share: bool = False,
        everywhere: bool = False,
        replaces: str | None = None,
    ) -> results.handbook.Policy:
        """Keep these rules, in place of those that were last given under this name.

        Args:
            rules: Each must make sense alone. With none, the policy is taken back.
            share: It holds for every user of the project.
            everywhere: It holds in all of this user's projects.
            replaces: The name that the earlier version had, if that was another.
        """
        from openviking.operations.curate.policy import remember_policy

        return remember_policy(
            self._engine, rules, name, replaces, share=share, everywhere=everywhere
        )

    @in_client
    def feedback_file(self, path: PathLike, *, share: bool = False) -> results.handbook.Verdicts:
        """Give the verdicts in a JSON list, JSON Lines or CSV. An unusable row is skipped."""
        from openviking.transcripts.verdict_files import read_verdicts

        file = Path(path).expanduser()
        text = _read(file, _MOST_VERDICT_BYTES)
        try:
            rows, skipped = read_verdicts(text)
        except InputError as error:
            raise InputError(f"{file}: {error}.") from None
        report = self.feedback_all(rows, share=share)
        report.skipped += skipped
        report.skipped.sort(key=lambda each: int(re.sub(r"\D", "", each.row)))
        return report

    @operation("POST /verdicts", "handbook", repeatable=True, long=True)
    def feedback_all(
        self, verdicts: list[results.handbook.VerdictRow], *, share: bool = False
    ) -> results.handbook.Verdicts:
        """Give many verdicts, whose comments the learner then reads together.

        Args:
            share: The comments are for every user of the project.
        """
        from openviking.operations.feedback.bulk import give_all

        return give_all(self._engine, verdicts, share=share)


def _read(file: Path, most_bytes: int) -> str:
    try:
        if file.stat().st_size > most_bytes:
            raise InputError(f"{file} is larger than {most_bytes // 1_000_000} MB.")
        return file.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InputError(f"{file} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise InputError(f"{file} is not UTF-8 text. Save it as UTF-8, or as CSV UTF-8.") from None
