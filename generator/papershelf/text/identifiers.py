"""DOIs, arXiv ids and web addresses: as a whole value (`as_…`), or the first in running text (`find_…`)."""

import re
from typing import NamedTuple

from papershelf.text.inline import MARKS
from papershelf.text.scripts import CJK

DOI_START = r"10\.(?<![\d.]10\.)\d{4,9}/"
ADDRESS_START = r"(?:https?://|www\.)"
ADDRESS_REST = rf"[^\s<>\"“”{CJK}{MARKS}]+"
_REST = rf"[^\s\"“”{CJK}{MARKS}]+"

DOI = re.compile(DOI_START + _REST)
DOI_VALUE = re.compile(rf"(?:doi:?\s*|(?:https?://)?(?:dx\.|www\.)?doi\.org/)*({DOI_START}\S+)", re.IGNORECASE)
WEB_ADDRESS = re.compile(rf"(?i:{ADDRESS_START}){ADDRESS_REST}")
ADDRESS_VALUE = re.compile(r"https?://[^\s<>\"/][^\s<>\"]*", re.IGNORECASE)

ARCHIVES = (
    "acc-phys|adap-org|alg-geom|ao-sci|astro-ph|atom-ph|bayes-an|chao-dyn|chem-ph|cmp-lg|comp-gas|cond-mat|cs|dg-ga"
    "|funct-an|gr-qc|hep-ex|hep-lat|hep-ph|hep-th|math-ph|math|mtrl-th|nlin|nucl-ex|nucl-th|patt-sol|physics|plasm-ph"
    "|q-alg|q-bio|quant-ph|solv-int|supr-con"
)
_MONTH = "(?:0[1-9]|1[0-2])"
# Ids named an archive from 1991 to March 2007, had four digits after the point until 2014, and have had five since.
ARXIV_ID = re.compile(
    rf"(?:(?:07(?!0[1-3])|0[89]|1[0-4]){_MONTH}\.\d{{4}}|(?:1[5-9]|[2-9]\d){_MONTH}\.\d{{5}}"
    rf"|(?:{ARCHIVES})(?:\.[A-Za-z-]{{2,9}})?/(?:9[1-9]|0[0-7]){_MONTH}\d{{3}})(?!\d)"
)
_VERSIONED = rf"({ARXIV_ID.pattern})(v\d+)?"
_ARXIV_WORD = r"(?i:arxiv)(?:\.org/(?:abs|pdf|html)/|[\s:.,_-]*(?i:(?:preprint|e-?prints?)[\s:,]*)?)"
ARXIV_VALUE = re.compile(rf"(?:(?:https?://)?(?:\w+\.|10\.48550/|doi\.org/)*{_ARXIV_WORD})?{_VERSIONED}(?:\.pdf)?/?")
ARXIV_IN_TEXT = re.compile(rf"(?:{_ARXIV_WORD}|abs/ ?|(?<![\w/.-])(?=[a-z.-]+(?:[A-Z]{{2}})?/\d)){_VERSIONED}")
SUBJECT_CLASS = re.compile(r"\.[A-Za-z-]+(?=/)")
OPENER_OF = {")": "(", "]": "[", ">": "<", "}": "{"}


class ArxivId(NamedTuple):
    id: str  # "2103.00001" or "math/0211159"
    version: str  # "v2", or empty


def as_doi(value: str) -> str:
    """The DOI that `value` is, bare or as "doi:…" or an address; else nothing."""
    match = DOI_VALUE.match(value.strip())
    return match[1] if match else ""


def find_doi(text: str) -> str:
    match = DOI.search(text)
    return without_punctuation(match[0]) if match else ""


def as_arxiv_id(value: str) -> ArxivId | None:
    """The id that `value` is, bare or as "arXiv:…", an address, a DOI or a PDF's name."""
    return _arxiv_id(ARXIV_VALUE.fullmatch(value.strip()))


def find_arxiv_id(text: str) -> ArxivId | None:
    """A number such as 2103.00001 counts only where the text says that it is arXiv's."""
    return _arxiv_id(ARXIV_IN_TEXT.search(text))


def _arxiv_id(match: re.Match[str] | None) -> ArxivId | None:
    return ArxivId(SUBJECT_CLASS.sub("", match[1]), match[2] or "") if match else None


def as_web_address(value: str) -> str:
    """`value` if it is one; a path on the user's machine never is."""
    return value if ADDRESS_VALUE.fullmatch(value) else ""


def find_web_address(text: str) -> str:
    match = WEB_ADDRESS.search(text)
    return with_scheme(without_punctuation(match[0])) if match else ""


def with_scheme(address: str) -> str:
    return f"https://{address}" if address.lower().startswith("www.") else address


def without_punctuation(identifier: str) -> str:
    """Leave out what the sentence put after it: "10.1000/a(1)b)." is "10.1000/a(1)b"."""
    identifier = identifier.rstrip(".,;:*’'")
    closer = identifier[-1:]
    if closer in OPENER_OF and identifier.count(closer) > identifier.count(OPENER_OF[closer]):
        return identifier[:-1].rstrip(".,;:" + closer * (OPENER_OF[closer] not in identifier))
    return identifier
