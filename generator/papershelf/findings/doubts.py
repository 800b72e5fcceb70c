"""What to tell a library's owner of each kind of doubt that a reader had."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from papershelf.model.paper import Doubt, DoubtKind, Paper
from papershelf.results import Finding

PAGES_SHOWN = 5
EXAMPLES_SHOWN = 3
COMPARE = "compare those pages with the PDF; the publisher's JATS, where there is one, gives an exact page"
COMPARE_TABLE = "compare it with “The table as printed”, under it on the page"
CORRECT = "compare them with the first page, and correct them in papers.yml or add a bibliography"
GIVE_PDF = "give the paper's PDF as well"


class Wording(NamedTuple):
    reason: str
    advice: str
    severity: int


WORDINGS = {
    DoubtKind.FALSE_SIGNS: Wording("signs that the extractor read as other characters", GIVE_PDF, 50),
    DoubtKind.UNREADABLE_PAGE: Wording(
        "pages shown as pictures, which cannot be searched", "add a text layer, as with `ocrmypdf --force-ocr`", 40
    ),
    DoubtKind.SCANNED_TEXT: Wording("text read from a scan by OCR", "check names and numbers against the PDF", 30),
    DoubtKind.UNSURE_TITLE: Wording("the title may be wrong", "give the right one in papers.yml", 30),
    DoubtKind.UNSURE_AUTHORS: Wording("the authors may be wrong or missing", CORRECT, 30),
    DoubtKind.SHARED_PAGE: Wording("another article's text was left out", "check where this one starts and ends", 20),
    DoubtKind.MISSING_SECTION: Wording("the sections' numbers skip one", COMPARE, 20),
    DoubtKind.MISSING_PICTURE: Wording("a figure or table has no picture", COMPARE, 20),
    DoubtKind.MENTIONED_FLOAT: Wording("the text mentions a figure or table that was not found", COMPARE, 20),
    DoubtKind.UNSURE_TABLE: Wording("a table's layout was inferred", COMPARE_TABLE, 20),
    DoubtKind.TABLE_AS_PICTURE: Wording(
        "a table's grid could not be read, so it is a picture",
        "see that the picture is whole; the publisher's JATS, where there is one, gives the cells",
        20,
    ),
    DoubtKind.UNSURE_HEADING: Wording("headings that may be only emphasised text", COMPARE, 20),
    DoubtKind.BROKEN_SENTENCE: Wording("a sentence breaks off", COMPARE, 10),
    DoubtKind.UNSURE_ORDER: Wording("the authors may be in another order", CORRECT, 10),
    DoubtKind.FUSED_CELLS: Wording("a table has several values in one cell", GIVE_PDF, 10),
    DoubtKind.UNREAD_SIGN: Wording("signs shown as pictures", "nothing, unless readers need to search for them", 2),
}


def doubted_parts(paper: Paper) -> Iterator[Finding]:
    by_kind: dict[DoubtKind, list[Doubt]] = defaultdict(list)
    for doubt in paper.doubts:
        by_kind[doubt.code].append(doubt)
    for kind, doubts in by_kind.items():
        reason, advice, severity = WORDINGS[kind]
        details = examples(doubt.detail for doubt in doubts)
        pages = sorted({doubt.page for doubt in doubts} - {0})
        yield Finding(kind.value, reason + (details and f": {details}") + _places(pages), advice, severity)


def examples(texts: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(filter(None, texts)))
    return "; ".join(distinct[:EXAMPLES_SHOWN]) + "; …" * (len(distinct) > EXAMPLES_SHOWN)


def _places(pages: list[int]) -> str:
    listed = ", ".join(map(str, pages[:PAGES_SHOWN])) + ", …" * (len(pages) > PAGES_SHOWN)
    return listed and f" (PDF p. {listed})"
