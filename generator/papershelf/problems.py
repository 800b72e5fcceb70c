"""What a build has to tell the user about its input."""

from dataclasses import dataclass, field


class PapershelfError(Exception):
    """Something the user can put right. The message is one line: the place, the cause and the fix."""


@dataclass(slots=True)
class Report:
    """Collects problems, so that one bad source, row or paper never costs the others."""

    refusals: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    def refuse(self, place: str, cause: str) -> None:
        """Some input was left out, so the build is not complete."""
        self.refusals.append(f"{place}: {cause}")

    def notice(self, place: str, remark: str) -> None:
        self.notices.append(f"{place}: {remark}")
