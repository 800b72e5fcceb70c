"""Choose the headings that only their type tells from the text. A face counts as a whole: by how it is used."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from papershelf.pdf.flow.faces import Face, faces_of
from papershelf.pdf.layout.typography import Typography, same_size
from papershelf.pdf.outline.candidates import Candidate
from papershelf.pdf.outline.numbered import Levels
from papershelf.pdf.outline.scores import LARGER
from papershelf.pdf.outline.wording import COUNTER
from papershelf.text.sections import names_abstract, names_back_section, names_main_section, names_references

WELL_USED = 0.6  # the share of a face's passages that must stand as headings do
FEWEST_RUN_IN = 3
ESTABLISHED = 4  # headings that stand alone, for each that stands on another of its face
MOST_REPEATS = 4  # of one title in one face; more are the labels of a form or a table
SMALLEST_ALONE = 0.88  # of the body size, for a face that is used once
BACK_SECTIONS, COMES_FIRST, MOST_PROMINENT = 0.5, 1, 1.2  # votes for the top face; "Methods" or "Results" gives 1
SHORT_TITLE = 60  # characters
YEAR_OF_ENTRY = re.compile(r"\(?(?:19|20)\d\d[a-z]?[).]")


class Style(NamedTuple):
    face: Face
    counter: str  # the form of the number or letter before the title: "1", "1.1", "A" or "(a)"


def style_of(candidate: Candidate) -> Style:
    if number := candidate.number:
        return Style(candidate.face, ("1" if number.head.isdigit() else "A") + ".1" * len(number.tail))
    return Style(candidate.face, "(a)" if COUNTER.match(candidate.title) else "")


def top_face(candidates: list[Candidate], numbered: Levels) -> Face | None:
    """The face of the sections: that of "1", or else the one that most often names a usual section."""
    if sections := Counter(c.face for c, level in numbered.items() if level == 1 and not c.is_plain):
        return sections.most_common(1)[0][0]
    titles = [c for c in candidates if _stands_as_heading(c) and not names_abstract(c.title)]
    usage = Counter(c.face for c in titles)
    votes: dict[Face, float] = defaultdict(float)
    for face, _ in {(c.face, c.page) for c in titles if names_main_section(c.title)}:
        votes[face] += 1
    for face in {c.face for c in titles if names_references(c.title) or names_back_section(c.title)}:
        votes[face] += BACK_SECTIONS
    beyond = {c.face for c in titles if c.page > 1}
    repeated = [face for face, count in usage.items() if count > 1 and face in beyond]
    if repeated:
        votes[repeated[0]] += COMES_FIRST
        votes[max(repeated, key=prominence)] += MOST_PROMINENT
    return max(votes, key=lambda face: (votes[face], prominence(face)), default=None)


def prominence(face: Face) -> tuple[float, bool, bool, bool]:
    return face.size, face.bold, face.capitals, not face.italic


def unnumbered_headings(
    candidates: list[Candidate], numbered: Levels, top: Face | None, typography: Typography
) -> list[Candidate]:
    others = [candidate for candidate in candidates if candidate not in numbered]
    known = {c.face for c in numbered if not (c.is_plain or c.rest)} | {top}
    numbers_subsections = any(level > 1 for level in numbered.values())  # then other titles are those of paragraphs
    groups: dict[Style, list[Candidate]] = defaultdict(list)
    for candidate in others:
        if not candidate.rest and not candidate.is_plain:
            groups[style_of(candidate)].append(candidate)
    chosen = [c for c in others if _is_bookmarked_heading(c) or _is_usual_heading(c)]
    known |= {c.face for c in chosen if c.face.capitals and names_back_section(c.title)}
    for style, group in groups.items():
        is_strict = bool(numbered) and style.face != top
        listed = _listed(group)
        titles = [c for c in group if c not in listed and _stands_as_heading(c) and _is_closed_as_title(c, is_strict)]
        repeats = Counter(candidate.title for candidate in titles)
        titles = [c for c in titles if repeats[c.title] <= MOST_REPEATS or c.is_usual]
        is_known = style.face in known and not style.counter
        if is_known or (not numbers_subsections and _is_heading_face(titles, group, top, typography)):
            chosen += titles
    # Among the last sections some have no prose, but only a list, a table or another heading.
    chosen += [c for c in others if _names_appendix(c) or (c.face == top and _is_bare_section(c))]
    chosen += _run_in_headings(others, chosen, numbered, top)
    return list(dict.fromkeys(chosen))


def _listed(group: list[Candidate]) -> set[Candidate]:
    """Those that another of their kind follows at once. In a face of many headings, two may be a title and its part."""
    places = {c.index for c in group}
    followed = {c for c in group if c.index + 1 in places}
    if len(group) - len(followed) < ESTABLISHED * len(followed):
        return followed
    return {c for c in followed if places & {c.index - 1, c.index + 2} or c.page == 1 or not c.face.bold}


def _stands_as_heading(candidate: Candidate) -> bool:
    return not (candidate.rest or candidate.is_plain or candidate.interrupts) and candidate.leads_to_text


def _names_appendix(candidate: Candidate) -> bool:
    return bool(candidate.number and candidate.number.names_appendix and not (candidate.is_plain or candidate.rest))


def _is_bare_section(candidate: Candidate) -> bool:
    is_alone = not (candidate.rest or candidate.is_plain or candidate.interrupts or candidate.leads_to_text)
    is_worded = not candidate.title.endswith((".", ":")) and len(candidate.title) < SHORT_TITLE
    return is_alone and is_worded and candidate.page > 1 and not candidate.number


def _is_bookmarked_heading(candidate: Candidate) -> bool:
    """A word processor bookmarks whatever its author gave a heading's style, sentences included."""
    is_sentence = candidate.is_plain and candidate.title.endswith(".") and not candidate.rest
    return bool(candidate.bookmark_level) and not is_sentence and not candidate.interrupts


def _is_usual_heading(candidate: Candidate) -> bool:
    if not candidate.is_usual or candidate.rest or (candidate.title[:1].islower() and candidate.is_plain):
        return False
    is_statement = names_back_section(candidate.title) and not candidate.is_plain
    is_label = candidate.title.endswith((".", ":")) and names_main_section(candidate.title)
    return names_references(candidate.title) or ((candidate.leads_to_text or is_statement) and not is_label)


def _is_closed_as_title(candidate: Candidate, is_strict: bool) -> bool:
    """A line that ends in a stop is a paragraph's title, or a sentence in italics."""
    if not candidate.title.endswith((".", ":")):
        return True
    is_bold = all(face.bold for face in faces_of(candidate.lines))  # and not only a label that opens the sentence
    return not is_strict and is_bold and (len(candidate.title) < SHORT_TITLE or candidate.title[-1] == ".")


def _is_heading_face(titles: list[Candidate], group: list[Candidate], top: Face | None, typography: Typography) -> bool:
    if len(titles) < WELL_USED * len(group):
        return False
    face, is_on_first_page = group[0].face, titles[-1].page == 1
    is_small = face.size < typography.size and not same_size(face.size, typography.size)
    if is_on_first_page and top and face.size > top.size:
        return False
    is_legible = face.size > SMALLEST_ALONE * typography.size
    if len(titles) > 1:
        return face.bold or face.capitals or not is_small or (face.italic and is_legible)
    return (face.bold or face.size > LARGER * typography.size) and is_legible and not is_on_first_page


def _opens_entry(candidate: Candidate) -> bool:
    """Its bold words are a reference's authors, as the year after them shows."""
    return YEAR_OF_ENTRY.match(candidate.rest[0].text) is not None


def _run_in_headings(
    others: list[Candidate], chosen: list[Candidate], numbered: Levels, top: Face | None
) -> list[Candidate]:
    """A title that opens a paragraph is a heading where the paper has no other way to set a subsection."""
    end = min((c.index for c in chosen if names_references(c.title) and c.page > 1), default=float("inf"))
    start = min((c.index for c in (*chosen, *numbered) if not names_abstract(c.title)), default=0)
    run_in = [c for c in others if c.rest and not c.is_plain and start < c.index < end and not _opens_entry(c)]
    if any(c.depth > 1 for c in numbered) or (numbered and not any(c.number for c in chosen)):
        return []
    if numbered:  # sections "II.", subsections "B." and below them "1)"
        return [c for c in run_in if c.number and c.number.printed.endswith(")") and c.face.italic]
    lesser = {c.face for c in chosen if c.face != top and not c.is_usual and not c.is_plain and c.index < end}
    usage = Counter(c.face for c in run_in if not c.is_usual)
    if not lesser:
        often = (face for face, count in usage.most_common(1) if count >= FEWEST_RUN_IN)
        lesser = {face for face in often if (face.bold or face.italic) and face != top}
    under_own = {(c.index + 1, c.face) for c in chosen}  # the species that a heading names may also open its text
    return [c for c in run_in if c.face in lesser and (c.index, c.face) not in under_own]
