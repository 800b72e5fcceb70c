"""Find a `full_text` or `exclude` that stands elsewhere than among a paper's own settings."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from papershelf.readers.columns.fields import DEEPEST_FIELD, FOREIGN, FieldPath, Fields, simplified
from papershelf.readers.columns.text_values import TRUTH
from papershelf.readers.metadata.settings import WITHHOLDING, truth_of, withholding_meant

# A folded block text has lost its line ends, so the next key may follow. "We exclude: true positives" is prose.
SWALLOWED = re.compile(
    rf"""\b(full[_-]?text|exclude)["']?[ \t]*[:=][ \t]*["']?({"|".join(TRUTH)})\b["']?"""
    r"(?=[ \t]*(?:$|[#,}])|[ \t]+[\w./-]+:)|\b(full_text):[ \t]*(false)\b",
    re.IGNORECASE | re.MULTILINE,
)
NAMED_WITH_VALUE = re.compile(r"""\b(full[_-]?text|exclude)["']?\s*[:=][\s"'{]*(\w+)""", re.IGNORECASE)
COLUMNS = {simplified(name): name for name in WITHHOLDING}
CELL_TRUTH = TRUTH | {"1": True, "1.0": True, "t": True, "y": True, "0": False, "0.0": False, "f": False, "n": False}
LONGEST_TRUTH = 10  # characters, with padding; a column `full_text` may also hold the text
OF_OTHER_WORKS = FOREIGN - {"info"}


class Buried(NamedTuple):
    under: str  # the outermost key
    name: str
    value: bool


def buried_settings(settings: dict[str, Any]) -> Iterator[Buried]:
    """{"extra": {"exclude": "yes"}}, or {"note": "Mine. ¶ full_text: false"} from a block text."""
    for key, value in settings.items():
        for name, truth in _within(value):
            yield Buried(key, name, truth)


def _within(value: Any) -> Iterator[tuple[str, bool]]:
    if isinstance(value, str):
        for match in SWALLOWED.finditer(value):
            typed, truth = filter(None, match.groups())
            yield withholding_meant(typed), TRUTH[truth.lower()]
    elif isinstance(value, list):
        for member in value:
            yield from _within(member)
    elif isinstance(value, dict):
        for typed, member in value.items():
            if (is_set := truth_of(member)) is not None and (name := withholding_meant(typed)):
                yield name, is_set
            yield from _within(member)


@lru_cache(maxsize=1_000)  # asked of every cell
def setting_of_column(name: str) -> str:
    """Exactly so named: a dataset's `has_full_text` says something else."""
    return COLUMNS.get(simplified(name).rpartition(".")[2], "")


def cell_withholds(setting: str, cell: Any) -> bool:
    is_short = isinstance(cell, int | float) or (isinstance(cell, str) and len(cell) <= LONGEST_TRUTH)
    return is_short and CELL_TRUTH.get(str(cell).strip().lower()) is WITHHOLDING[setting]


def withholding_of_row(record: Fields, text: list[FieldPath], parent: FieldPath = ()) -> dict[str, bool]:
    """`text` are the fields that hold the paper's text."""
    found: dict[str, bool] = {}
    for name, cell in record.items():
        if isinstance(cell, dict):
            if simplified(name) not in OF_OTHER_WORKS and len(parent) < DEEPEST_FIELD:
                found |= withholding_of_row(cell, text, (*parent, name))
        elif (setting := setting_of_column(name)) and cell_withholds(setting, cell) and (*parent, name) not in text:
            found[setting] = WITHHOLDING[setting]
    return found


def seems_to_withhold(text: str) -> bool:
    """Of text that cannot be parsed, or is in no known format."""
    return any(cell_withholds(setting_of_column(name), value) for name, value in NAMED_WITH_VALUE.findall(text))
