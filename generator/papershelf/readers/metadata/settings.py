"""What can be said of one paper in papers.yml. A setting that cannot be read never leads to text being published."""

import difflib
from collections.abc import Callable
from typing import Any

from papershelf.model.metadata import Genre
from papershelf.problems import Report
from papershelf.readers.columns.fields import simplified
from papershelf.readers.columns.people import authors_of
from papershelf.readers.columns.text_values import TRUTH, text_of
from papershelf.readers.columns.values import date_of, labels_of
from papershelf.readers.ids import arxiv_id_in
from papershelf.text.identifiers import as_doi, as_web_address

WITHHOLDING = {"full_text": False, "exclude": True}
MISSPELT = 0.85  # how like `full_text` or `exclude` a name must be; "include" is another word


def truth_of(value: Any) -> bool | None:
    return value if isinstance(value, bool) else TRUTH.get(text_of(value).lower())


def _line(value: Any) -> str | None:
    return text_of(value) if isinstance(value, str) else None


def _genre(value: Any) -> Genre | None:
    return next((genre for genre in Genre if genre and genre == text_of(value).lower()), None)


def _replacements(value: Any) -> tuple[tuple[str, str], ...] | None:
    pairs: list[tuple[Any, Any]] = []
    for member in value if isinstance(value, list) else [value]:
        if not isinstance(member, dict):
            return None
        pairs += [(member["from"], member["to"])] if member.keys() == {"from", "to"} else member.items()
    is_text = all(old and isinstance(old, str) and isinstance(new or "", str) for old, new in pairs)
    return tuple((old, new or "") for old, new in pairs) if is_text else None


# For each setting: how its value is read (None for a wrong one), and what a right one is.
SETTINGS: dict[str, tuple[Callable[[Any], Any], str]] = {
    "title": (_line, "text; put quotes around it"),
    "authors": (lambda value: authors_of(value) or None, "a list of names"),
    "year": (lambda value: date_of(value) or None, "a year such as 2021, or a date such as 2021-05-30"),
    "venue": (_line, "text; put quotes around it"),
    "volume": (_line, "text"),
    "issue": (_line, "text"),
    "pages": (_line, "text, such as 12-19"),
    "publisher": (_line, "text; put quotes around it"),
    "genre": (_genre, f"one of {', '.join(filter(None, Genre))}"),
    "abstract": (_line, "text; put quotes around it"),
    "note": (_line, "text; put quotes around it"),
    "licence": (_line, "text; put quotes around it"),
    "doi": (lambda value: as_doi(text_of(value)) or None, "a DOI such as 10.1000/182"),
    "arxiv_id": (lambda value: arxiv_id_in(text_of(value)) or None, "an arXiv id such as 2101.00001"),
    "url": (lambda value: as_web_address(text_of(value)) or None, "an address that starts with https://"),
    "pdf_url": (lambda value: as_web_address(text_of(value)) or None, "an address that starts with https://"),
    "tags": (lambda value: None if isinstance(value, dict) else labels_of(value), "a list"),
    "categories": (lambda value: None if isinstance(value, dict) else labels_of(value), "a list"),
    "replace": (_replacements, "lines of the form `wrong text: right text`"),
    "exclude": (truth_of, "true or false"),
    "full_text": (truth_of, "true or false"),
}
SYNONYMS = {
    "type": "genre",
    "author": "authors",
    "date": "year",
    "license": "licence",
    "pdf": "pdf_url",
    "replacements": "replace",
}
SPELLINGS = {simplified(name): name for name in SETTINGS} | SYNONYMS


def withholding_in(settings: dict[str, Any]) -> dict[str, bool]:
    return {name: value for name, value in WITHHOLDING.items() if settings.get(name) == value}


def withholding_meant(typed: str) -> str:
    """`full_text` or `exclude`, if that is what was typed or nearly so, also as the end of a dotted key."""
    names = {simplified(name): name for name in WITHHOLDING}
    near = difflib.get_close_matches(simplified(typed).rpartition(".")[2], names, n=1, cutoff=MISSPELT)
    return names[near[0]] if near else ""


def checked_settings(settings: dict[str, Any], place: str, report: Report) -> dict[str, Any]:
    checked: dict[str, Any] = {}
    withheld = {}
    for typed, value in settings.items():
        name = SPELLINGS.get(simplified(typed))
        if name and value is None and name not in WITHHOLDING:
            continue
        if name and (result := SETTINGS[name][0](value)) is not None:
            checked |= {name: result} | withholding_in(checked)
            continue
        meant = name or next(iter(difflib.get_close_matches(typed.lower(), SETTINGS, n=1)), "")
        fix = f"did you mean {meant}?" if meant else f"the settings are {', '.join(SETTINGS)}"
        cause = f"{typed} must be {SETTINGS[name][1]}" if name else f"{typed} is not a setting; {fix}"
        is_switch = not name and truth_of(value) is not None  # "publish: false" is no misspelt `publisher`
        if is_switch or meant in ("", *WITHHOLDING):  # it may have been meant to keep the paper from the public
            withheld = {"exclude": True}
            cause += " (the paper is left out until then)"
        report.refuse(place, cause)
    return checked | withheld
