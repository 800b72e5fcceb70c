"""Find a paper's headings and their levels: from their numbers, from bookmarks, and from their type."""

import re

from papershelf.pdf.file.page import Bookmark
from papershelf.pdf.flow.faces import Face
from papershelf.pdf.flow.passages import Passage
from papershelf.pdf.layout.formulas import Display
from papershelf.pdf.layout.typography import Typography
from papershelf.pdf.outline.bookmarks import follow_bookmarks
from papershelf.pdf.outline.candidates import Candidate, find_candidates
from papershelf.pdf.outline.levels import rank_headings
from papershelf.pdf.outline.numbered import numbered_headings
from papershelf.pdf.outline.plain import plain_headings
from papershelf.pdf.outline.scores import is_unsure, score
from papershelf.pdf.outline.unnumbered import top_face, unnumbered_headings
from papershelf.text.sections import names_references

LONE_NUMBER = re.compile(r"(?i:chapter|appendix|part) (?:\d\d?|[IVX]{1,5}|[A-Z])[.:]?|\d\d?(?:\.\d\d?){0,3}\.?")
LONGEST_CHAPTER_TITLE = 120  # characters


def mark_headings(
    flow: list[Passage | Display], bookmarks: list[Bookmark], typography: Typography
) -> list[Passage | Display]:
    """The flow with each heading as a passage of its own, which has a level."""
    flow = _with_numbers_joined(flow, typography)
    candidates = find_candidates(flow, typography)
    for candidate in candidates:
        candidate.score = score(candidate, typography)
    follow_bookmarks(candidates, bookmarks)
    candidates = _outside_references(candidates)
    numbered = numbered_headings(candidates)
    top = top_face(candidates, numbered)
    unnumbered = unnumbered_headings(candidates, numbered, top, typography)
    unnumbered += plain_headings(candidates, [*numbered, *unnumbered], flow)
    levels = rank_headings(unnumbered, numbered, top)
    headings = {candidate.index: candidate for candidate in levels}
    marked: list[Passage | Display] = []
    for index, item in enumerate(flow):
        if found := headings.get(index):
            marked.append(Passage(found.lines, levels[found], found.number is not None, is_unsure(found)))
            marked += [Passage(found.rest)] if found.rest else []
        else:
            marked.append(item)
    return marked


def _with_numbers_joined(flow: list[Passage | Display], typography: Typography) -> list[Passage | Display]:
    """A thesis prints "Chapter 2" on a line of its own, above the title."""
    joined: list[Passage | Display] = []
    for item in flow:
        before = joined[-1] if joined else None
        if isinstance(before, Passage) and isinstance(item, Passage) and _is_number_of(before, item, typography):
            before.lines += item.lines
        else:
            joined.append(item)
    return joined


def _is_number_of(number: Passage, title: Passage, typography: Typography) -> bool:
    first, line = number.lines[0], title.lines[0]
    return (
        len(number.lines) == 1
        and LONE_NUMBER.fullmatch(first.text) is not None
        and first.page == line.page
        and all(each.size > typography.size or each.font.bold or each.text.isupper() for each in (first, line))
        and len(title.text) < LONGEST_CHAPTER_TITLE
        and line.text[0].isalpha()
        and not re.match(r"\w\.\d", line.text)
    )


def _outside_references(candidates: list[Candidate]) -> list[Candidate]:
    """Among references, names are set in bold and titles in italics. Only a face that is known ends the list."""
    kept: list[Candidate] = []
    title: Candidate | None = None
    faces: set[Face] = set()
    for candidate in candidates:
        if title and not _ends_references(candidate, title, faces):
            continue
        is_alone = not (candidate.rest or candidate.is_plain)
        title = candidate if names_references(candidate.title) and not candidate.rest else None
        if is_alone and (candidate.is_usual or candidate.number) and not candidate.title.endswith("."):
            faces.add(candidate.face)
        kept.append(candidate)
    return kept


def _ends_references(candidate: Candidate, title: Candidate, faces: set[Face]) -> bool:
    number = candidate.number
    is_appendix = number and (number.names_appendix or (number.tail and number.head.isalpha()))
    is_known = (candidate.face in faces or candidate.face.size > title.face.size) and not candidate.rest
    is_known = is_known and not (candidate.title.endswith(".") and "," in candidate.title)
    return bool(candidate.is_usual or is_appendix or candidate.bookmark_level or (is_known and not candidate.is_plain))
