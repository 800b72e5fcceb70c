"""Tell when rows with the same id belong to different works.

Two rows of "paper.pdf", with the paths 2023/paper.pdf and 2024/paper.pdf  →  two papers
"""

import re
from typing import NamedTuple

from papershelf.readers.columns.fields import Fields, first_value, value_at
from papershelf.readers.columns.roles import ColumnRoles
from papershelf.readers.columns.text_values import text_of
from papershelf.readers.ids import FILE_ENDING
from papershelf.text.keys import folded
from papershelf.text.sections import names_usual_section

FIRST_PAGE = re.compile(r"\s*# (.{1,300})\n(?:.{0,600}\n){0,30}?[#*_ ]*abstract\b", re.IGNORECASE)


class Marks(NamedTuple):
    """What one row says of its work. Each is empty when it does not say."""

    title: str = ""  # which may be its section's
    authors: str = ""
    doi: str = ""
    path: str = ""
    printed_title: str = ""  # over an abstract

    def contradict(self, other: "Marks", title_is_firm: bool) -> bool:
        title, authors, *firm = (_differ(one, two) for one, two in zip(self, other, strict=True))
        return any(firm) or (title and (title_is_firm or authors))

    def completed(self, other: "Marks") -> "Marks":
        return Marks._make(one or two for one, two in zip(self, other, strict=True))


def marks_of(record: Fields, text: str, title: str, key: str, columns: ColumnRoles) -> Marks:
    roles = columns.by_role
    opening = FIRST_PAGE.match(text)
    return Marks(
        title,
        "" if columns.title_is_firm else text_of(first_value(record, roles["authors"])),
        text_of(first_value(record, roles["doi"])) if roles["doi"] else "",
        _path(record, key, columns) if len(roles["paper"]) + len(columns.folders) > 1 else "",
        opening[1] if opening and not names_usual_section(opening[1]) else "",
    )


def _path(record: Fields, key: str, columns: ColumnRoles) -> str:
    """Where the file lay whose name is the key."""
    if not FILE_ENDING.search(key):
        return ""
    places = (value for path in columns.by_role["paper"] if isinstance(value := value_at(record, path), str))
    folders = (text_of(value_at(record, path)) for path in columns.folders)
    return next((place for place in places if place.endswith((f"/{key}", f"\\{key}"))), "") or next(folders, "")


def _differ(one: str, other: str) -> bool:
    return bool(one and other) and one != other and folded(one) != folded(other)
