"""What a build has to tell the user about its input."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field


class PapershelfError(Exception):
    """Something the user can put right. The message is one line: the place, the cause and the fix."""

    def __str__(self) -> str:
        """When nothing could be built for several reasons, each is an argument."""
        return "\n".join(map(str, self.args))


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


@contextmanager
def as_user_errors() -> Iterator[None]:
    """A full disk or a folder that may not be written is no bug, and needs no traceback."""
    try:
        yield
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        raise PapershelfError(f"{place}{error.strerror or error}") from error
