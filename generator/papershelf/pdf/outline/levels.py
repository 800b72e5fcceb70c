"""Give a level to each heading that has no number, from the order in which the paper brings in its faces."""

from collections import Counter

from papershelf.pdf.flow.faces import Face
from papershelf.pdf.outline.candidates import Candidate
from papershelf.pdf.outline.numbered import Levels
from papershelf.pdf.outline.unnumbered import Style, style_of
from papershelf.text.keys import letters
from papershelf.text.sections import names_abstract, names_back_section, names_main_section, names_references

DEEPEST = 4
SAME_SIZE = 0.5  # points


def rank_headings(unnumbered: list[Candidate], numbered: Levels, top: Face | None) -> Levels:
    """A new style is one level below the heading before it, and a style that returns takes its old place."""
    by_face = {c.face: level for c, level in sorted(numbered.items(), key=lambda pair: -pair[1]) if not c.is_plain}
    usage = Counter(map(style_of, unnumbered))
    bookmarked = _bookmarked_levels([*unnumbered, *numbered])
    first_seen: dict[Style, int] = {}
    sections = set() if numbered else _sections_in_lower_case(unnumbered, top)
    statements = _styles_of_statements(unnumbered, numbered)
    open_headings: list[tuple[int, Style]] = []
    levels: Levels = {}
    in_statement = False  # such as the authors' contributions, whose parts are only labels
    for candidate in sorted([*unnumbered, *numbered], key=lambda candidate: candidate.index):
        style = style_of(candidate)
        if candidate in numbered:
            level = numbered[candidate]
        elif style in sections or _is_section(candidate, top, is_new=style not in first_seen):
            level = 1
            sections.update([style] if not (candidate.is_plain or style in first_seen) else [])
        elif bookmarked.get(style):
            level = bookmarked[style]
        elif style in statements:
            level = 1
        elif by_face.get(style.face, 1) > 1 and not style.counter and not candidate.rest:
            level = by_face[style.face]
        else:
            level = _below(open_headings, style, first_seen)
        in_statement = _is_statement(candidate.title) if level == 1 else in_statement
        is_label = not (candidate in numbered or candidate.is_usual) or candidate.title.endswith(":")
        if in_statement and level > 1 and is_label:
            continue
        levels[candidate] = min(level, DEEPEST)
        if usage[style] != 1 or level == 1:
            first_seen.setdefault(style, candidate.index)
            open_headings = [*(entry for entry in open_headings if entry[0] < level), (level, style)]
    return levels


def _sections_in_lower_case(headings: list[Candidate], top: Face | None) -> set[Style]:
    """Some journals keep capitals for the usual names. A review's own sections are no parts of its introduction.

    INTRODUCTION, Walls, Roofs, CONCLUSIONS, all of one size and with smaller titles below  →  four sections
    """
    sections = [c for c in headings if c.face == top and not _is_outside_body(c.title)]
    if not (top and top.capitals and len(sections) == 2 and all(c.is_usual for c in sections)):
        return set()
    style = Style(top._replace(capitals=False), "")
    between = [c for c in headings if sections[0].index < c.index < sections[-1].index]
    has_parts = any(c.face.size < top.size - SAME_SIZE for c in between)  # so it is size that tells the levels apart
    is_used = sum(style_of(c) == style for c in between) > 1
    return {style} if has_parts and is_used and letters(sections[0].title).startswith("introdu") else set()


def _styles_of_statements(unnumbered: list[Candidate], numbered: Levels) -> set[Style]:
    """Small titles that come in only after the last section, for "Funding" and the like, are no parts of it."""
    last = max((c.index for c in (*unnumbered, *numbered) if c in numbered or names_main_section(c.title)), default=0)
    styles = {style_of(c) for c in unnumbered if _is_statement(c.title) and not c.rest}
    places = {c.index for c in unnumbered}  # a title straight above one, such as "Declarations", takes them in
    return styles - {style_of(c) for c in unnumbered if c.index <= last or c.index - 1 in places}


def _is_outside_body(title: str) -> bool:
    return names_abstract(title) or names_back_section(title) or names_references(title)


def _bookmarked_levels(headings: list[Candidate]) -> dict[Style, int]:
    """The level that the bookmarks mostly give each style. Bookmarks that are all of one level say nothing."""
    votes = Counter((style_of(c), c.bookmark_level) for c in headings if c.bookmark_level)
    is_nested = len({level for _, level in votes}) > 1
    return dict(pair for pair, _ in reversed(votes.most_common())) if is_nested else {}


def _is_statement(title: str) -> bool:
    return names_back_section(title) and not letters(title).startswith(("appendi", "supplement"))


def _is_section(candidate: Candidate, top: Face | None, is_new: bool) -> bool:
    face, title = candidate.face, candidate.title
    if candidate.rest:
        return False
    if candidate.number and candidate.number.names_appendix and candidate.depth == 1:
        return True
    is_counted = candidate.number and not is_new  # "D. Abstract", among the subsections of a guide
    if names_references(title) or (names_abstract(title) and not is_counted) or (names_back_section(title) and is_new):
        return True
    if top is None or candidate.is_plain or style_of(candidate).counter not in ("", "1"):
        return False
    is_alike = face._replace(size=top.size) == top and abs(face.size - top.size) <= SAME_SIZE and candidate.is_usual
    is_larger = face.size > top.size + SAME_SIZE and face.bold >= top.bold and face.capitals >= top.capitals
    return (face == top and not candidate.number) or is_alike or is_larger


def _below(open_headings: list[tuple[int, Style]], style: Style, first_seen: dict[Style, int]) -> int:
    for level, other in open_headings:
        if level == 1:
            continue
        came_later = first_seen[other] > first_seen.get(style, float("inf"))
        if other == style or _is_lesser(other.face, style.face) or came_later:
            return level
    return open_headings[-1][0] + 1 if open_headings else 1


def _is_lesser(face: Face, than: Face) -> bool:
    if abs(face.size - than.size) > SAME_SIZE:
        return face.size < than.size and face.bold <= than.bold
    return face.italic and than.bold and not than.italic
