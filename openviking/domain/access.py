"""What a caller may reach in its account. A key can limit that."""

from dataclasses import dataclass

from openviking.errors import PermissionDeniedError

AGENT = "agent"


@dataclass(frozen=True)
class Access:
    """Each field is None unless the caller is limited to it."""

    project: str | None = None
    user: str | None = None
    role: str | None = None

    @property
    def is_operator(self) -> bool:
        """Whether it may act for all of a project's users."""
        return not (self.user or self.role)

    def require_operator(self, action: str) -> None:
        if not self.is_operator:
            raise PermissionDeniedError(f"A key that is limited to a user cannot {action}.")

    def require_every_project(self, action: str) -> None:
        if self.project:
            raise PermissionDeniedError(f"A key that is limited to one project cannot {action}.")
