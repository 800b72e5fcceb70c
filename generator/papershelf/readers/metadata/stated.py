"""What a paper's own front matter withholds. Its other fields are any that its author liked, and none is an error."""

import re
from typing import Any

from papershelf.problems import Report
from papershelf.readers.formats.front_matter import opens_with_rule, split_front_matter
from papershelf.readers.metadata.buried import buried_settings
from papershelf.readers.metadata.settings import (
    WITHHOLDING,
    checked_settings,
    truth_of,
    withholding_in,
    withholding_meant,
)
from papershelf.readers.tidying import tidied

MATERIAL_SEARCH = ("search", "exclude")  # Material's way to keep a page out of its search
# What is left of front matter whose rules were mistyped or forgotten, or that stands under the title.
LOOSE_SETTING = re.compile(
    r"""^[ \t{-]*["']?(full[_-]text|exclude)["']?[ \t]*[:=][ \t]*["']?(\w+)["']?[ \t,}]*$""",
    re.IGNORECASE | re.MULTILINE,
)
FURTHEST_LOOSE_SETTING = 1000  # characters; further on, a paper may be quoting a program's settings


def stated_withholding(front_matter: dict[str, Any], text: str, place: str, report: Report) -> dict[str, bool]:
    """`text` is what follows the front matter."""
    meant = {typed.rpartition(".")[2]: value for typed, value in front_matter.items() if withholding_meant(typed)}
    withholding = withholding_in(checked_settings(meant, place, report))
    for under, name, value in buried_settings(front_matter):
        if value is WITHHOLDING[name] and name not in withholding and (under, name) != MATERIAL_SEARCH:
            withholding[name] = value
            report.notice(place, f"{name} stands under {under}, and is obeyed; put it at the start of a line")
    for typed, value in LOOSE_SETTING.findall(text, 0, FURTHEST_LOOSE_SETTING):
        if truth_of(value) is WITHHOLDING[name := withholding_meant(typed)] and name not in withholding:
            withholding[name] = WITHHOLDING[name]
            report.notice(place, f"{name} is outside the front matter, and is obeyed; put it between two lines of ---")
    return withholding


def withholding_of_chunk(text: object) -> dict[str, bool]:
    """A first look, by which to tell whether a paper must be read. Its faults are reported then."""
    if not isinstance(text, str) or not (opens_with_rule(text) or _may_name_setting(text)):
        return {}
    return stated_withholding(*split_front_matter(tidied(text)), "", Report())


def _may_name_setting(text: str) -> bool:
    """Far quicker than `LOOSE_SETTING`, since it is asked of every row that a selection passes over."""
    start = text[:FURTHEST_LOOSE_SETTING]
    return any(word in start for word in ("ull_text", "ull-text", "xclude"))
