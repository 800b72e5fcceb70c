"""Say what is wrong with a restored paper, in terms that its owner can act on."""

from collections.abc import Callable, Iterator
from textwrap import shorten

from papershelf.findings.doubts import COMPARE, EXAMPLES_SHOWN, doubted_parts, examples
from papershelf.link.anchors import label_number
from papershelf.model.blocks import Float, Gap, Paragraph, every_block
from papershelf.model.metadata import Kind
from papershelf.model.paper import Paper
from papershelf.model.references import Reference
from papershelf.pictures import pictures_in
from papershelf.references.entries.fields import first_work
from papershelf.results import Finding
from papershelf.terminal import counted
from papershelf.text.inline import Text, plain
from papershelf.text.sections import names_abstract, names_references

FEWEST_CHARACTERS = 1000  # about one abstract
FEWEST_SECTIONS = 2  # besides the abstract and the references, which nearly every paper gets
LETTER_PAGES = 4
MOST_UNCITED = 0.25  # of the entries; more are worth a look even where nothing was extracted
FEW_UNCITED = 2  # so many are missed in papers that are otherwise right
MINOR = 0.2  # of a finding's full severity
ENTRY_SHOWN = 30  # characters
SEVERITIES = {  # at most
    "hardly-any-text": 60,
    "excerpt": 40,
    "no-outline": 30,
    "no-references": 20,
    "uncited-references": 20,
    "missing-float": 20,
    "unresolved-citations": 19,
    "missing-images": 10,
    "compound-references": 5,
}


def examine(paper: Paper) -> list[Finding]:
    """The worst first. Severity runs from 100, for no page at all, down to 1."""
    if not paper.full_text:
        return []
    return sorted((finding for test in _TESTS for finding in test(paper)), key=lambda finding: -finding.severity)


def _finding(code: str, reason: str, advice: str, share: float = 1) -> Finding:
    return Finding(code, reason, advice, 1 + round(share * (SEVERITIES[code] - 1)))


def _hardly_any_text(paper: Paper) -> Iterator[Finding]:
    if paper.kind is not Kind.PAPER or _prose_length(paper) >= FEWEST_CHARACTERS:
        return
    lengths: list[int] = []

    def measure(text: Text) -> Text:
        lengths.append(len(text))
        return text

    paper.rewrite(measure)
    if sum(lengths) < FEWEST_CHARACTERS:
        advice = "extract it again (a scan needs OCR first), or leave it out in papers.yml"
        yield _finding("hardly-any-text", f"hardly any text ({counted(sum(lengths), 'character')})", advice)


def _prose_length(paper: Paper) -> int:
    return sum(len(block.text) for block in paper.blocks if isinstance(block, Paragraph))


def _excerpt(paper: Paper) -> Iterator[Finding]:
    if gaps := sum(isinstance(block, Gap) for block in paper.blocks):
        advice = "build from the whole dataset or from the PDF"
        yield _finding("excerpt", f"excerpt only ({counted(gaps, 'gap')})", advice)


def _no_outline(paper: Paper) -> Iterator[Finding]:
    """The publisher's own text has every heading that there is, and a letter or a commentary often has none."""
    if paper.is_exact or 0 < max((block.page for block in paper.blocks), default=0) <= LETTER_PAGES:
        return
    sections = sum(not (names_abstract(heading.text) or names_references(heading.text)) for heading in paper.headings)
    if sections < FEWEST_SECTIONS:
        yield _finding("no-outline", "no outline", "start its headings with ## in the source, or build from the PDF")


def _no_references(paper: Paper) -> Iterator[Finding]:
    if paper.kind is Kind.PAPER and not paper.references:
        advice = "see that the source includes the list, under a heading such as References"
        yield _finding("no-references", "no references", advice)


def _unresolved_citations(paper: Paper) -> Iterator[Finding]:
    if unresolved := paper.unresolved_citations:
        share = len(unresolved) / (len(unresolved) + sum(len(entry.citations) for entry in paper.references))
        reason = f"{counted(len(unresolved), 'unresolved citation')} ({examples(unresolved)})"
        advice = "see whether the source's reference list lacks these entries or garbles them"
        yield _finding("unresolved-citations", reason, advice, share)


def _uncited_references(paper: Paper) -> Iterator[Finding]:
    """The publisher's own text has every citation that there is, and an excerpt is reported as one."""
    entries = paper.references
    uncited = [entry for entry in entries if not entry.citations]
    is_many = len(uncited) > MOST_UNCITED * len(entries)
    if is_many or (uncited and not (paper.is_exact or paper.is_excerpt)):
        reason = f"no citation was found for {len(uncited)} of {counted(len(entries), 'reference')} ({_names(uncited)})"
        advice = "look for them in the text: a citation may be garbled or not linked, or an entry cut in two"
        yield _finding("uncited-references", reason, advice, 1 if is_many or len(uncited) > FEW_UNCITED else MINOR)


def _compound_references(paper: Paper) -> Iterator[Finding]:
    compound = [entry for entry in paper.references if first_work(entry.text) != entry.text]
    if compound and not paper.is_exact:
        reason = f"references that hold several works, of which only the first is exported ({_names(compound)})"
        yield _finding("compound-references", reason, "add the others to your own bibliography if you need them")


def _names(entries: list[Reference]) -> str:
    shown = entries[: EXAMPLES_SHOWN + 1]
    return examples(entry.label or shorten(plain(entry.text), ENTRY_SHOWN, placeholder="…") for entry in shown)


def _missing_floats(paper: Paper) -> Iterator[Finding]:
    floats = (block for block in every_block(paper.blocks) if isinstance(block, Float))
    found = {(type(block).__name__, int(number)) for block in floats if (number := label_number(block)).isdecimal()}
    skipped = [
        f"{kind} {number - 1}" for kind, number in sorted(found) if number > 1 and (kind, number - 1) not in found
    ]
    if skipped and not paper.is_excerpt:
        yield _finding("missing-float", f"not found, though the next one was: {examples(skipped)}", COMPARE)


def _missing_images(paper: Paper) -> Iterator[Finding]:
    if missing := [picture.source for picture in pictures_in(paper.blocks) if not picture.address]:
        reason = f"{counted(len(missing), 'missing image')} ({examples(missing) or 'unnamed'})"
        advice = "put them beside the source, name their folder with the option `images`, or add the PDF"
        yield Finding("missing-images", reason, advice, min(len(missing), SEVERITIES["missing-images"]))


_TESTS: tuple[Callable[[Paper], Iterator[Finding]], ...] = (
    _hardly_any_text,
    _excerpt,
    _no_outline,
    _no_references,
    _unresolved_citations,
    _missing_images,
    _uncited_references,
    _compound_references,
    _missing_floats,
    doubted_parts,
)
