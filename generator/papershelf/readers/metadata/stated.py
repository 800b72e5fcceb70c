"""What a paper's own front matter withholds. Its other fields are any that its author liked, and none is an error."""

from typing import Any

from papershelf.problems import Report
from papershelf.readers.formats.front_matter import opens_with_rule, split_front_matter
from papershelf.readers.metadata.buried import buried_settings
from papershelf.readers.metadata.settings import WITHHOLDING, checked_settings, withholding_in, withholding_meant
from papershelf.readers.sources.files import tidied

MATERIAL_SEARCH = ("search", "exclude")  # Material's way to keep a page out of its search


def stated_withholding(front_matter: dict[str, Any], place: str, report: Report) -> dict[str, bool]:
    meant = {typed.rpartition(".")[2]: value for typed, value in front_matter.items() if withholding_meant(typed)}
    withholding = withholding_in(checked_settings(meant, place, report))
    for under, name, value in buried_settings(front_matter):
        if value is WITHHOLDING[name] and name not in withholding and (under, name) != MATERIAL_SEARCH:
            withholding[name] = value
            report.notice(place, f"{name} stands under {under}, and is obeyed; put it at the start of a line")
    return withholding


def withholding_of_chunk(text: object) -> dict[str, bool]:
    """A first look, by which to tell whether a paper must be read. Its faults are reported then."""
    if not (isinstance(text, str) and opens_with_rule(text)):
        return {}
    return stated_withholding(split_front_matter(tidied(text))[0], "", Report())
