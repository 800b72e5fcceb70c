"""Decide which candidates are headings, and at what level. Numbering decides first, then likeness."""

import re
from collections import Counter
from itertools import pairwise

from papershelf.model.blocks import Block, Paragraph
from papershelf.restore.outline.candidates import Candidate, Look
from papershelf.restore.outline.numbering import Series, best_chain
from papershelf.restore.prose import RUN_OF_WORDS, ends_sentence, letters

Levels = dict[Candidate, int]

ITEM_NUMBER = re.compile(r"[(（]\d[)）]")
FEWEST_NUMBERED = 2
STRONG_SCORE = 2.4  # marked or bold, with nothing against it
LEAST_MEAN_SCORE = 0.9  # a numbered list of short items scores less
LONGEST_UNNUMBERED = 90  # characters


def select_headings(candidates: list[Candidate], blocks: list[Block], trusts_marks: bool) -> Levels:
    """`trusts_marks` is for converters that mark headings by their role, not by the size of their type."""
    numbered = [candidate for candidate in candidates if candidate.number and candidate.score > 0]
    levels = max(_decimal(numbered), _roman(numbered), key=lambda found: sum(c.score for c in found))
    if len(levels) < FEWEST_NUMBERED or sum(c.score for c in levels) < LEAST_MEAN_SCORE * len(levels):
        levels = {}
    levels |= _appendices(numbered, levels)
    levels |= _out_of_sequence(numbered, levels)
    unnumbered = _unnumbered([c for c in candidates if c not in levels], levels, blocks)
    if trusts_marks:
        others = [c for c in candidates if c.marked_level and c not in levels and c not in unnumbered]
        unnumbered |= _below_sections([c for c in others if _is_title(c, blocks)], levels | unnumbered)
    return levels | {c: level + bool(ITEM_NUMBER.match(c.title) and level == 1) for c, level in unnumbered.items()}


def _below_sections(titles: list[Candidate], levels: Levels) -> Levels:
    """Each goes one level below the heading that it follows."""
    found: Levels = {}
    parent = 0
    for candidate in sorted([*titles, *levels], key=_position):
        if candidate in levels:
            parent = levels[candidate]
        else:
            found[candidate] = parent + 1
    return found


def _depth(candidate: Candidate) -> int:
    return 1 + len(candidate.number.tail) if candidate.number else 1


def _decimal(numbered: list[Candidate]) -> Levels:
    chain = _in_house_style(best_chain(numbered, Series.ARABIC))
    levels = {candidate: _depth(candidate) for candidate in chain}
    if not any(level > 1 for level in levels.values()):
        levels |= _nested(numbered, chain[:-1], chain[1:], Series.LETTER, 2)
    return levels


def _in_house_style(chain: list[Candidate]) -> list[Candidate]:
    """Where most sections are set apart, a plain line that fits the sequence is a list item or a footnote."""
    sections = [candidate for candidate in chain if _depth(candidate) == 1]
    if 3 * sum(candidate.score >= STRONG_SCORE for candidate in sections) < 2 * len(sections):
        return chain
    return [c for c in chain if _depth(c) > 1 or c.marked_level or c.look or c.is_standard]


def _roman(numbered: list[Candidate]) -> Levels:
    """Sections "II.", subsections "B." and below them "1)": each level counts afresh."""
    sections = best_chain([c for c in numbered if c.score >= 1], Series.ROMAN)
    levels = {candidate: _depth(candidate) for candidate in sections}
    others = [candidate for candidate in numbered if candidate not in levels]
    levels |= _nested(others, sections, sections[1:], Series.LETTER, 2)
    parents = sorted(levels, key=_position)
    for parent, following in pairwise([*parents, None]):
        levels |= _nested(others, [parent] if parent else [], [following] if following else [], Series.ARABIC, 3)
    return levels


def _nested(
    numbered: list[Candidate], parents: list[Candidate], ends: list[Candidate], series: Series, level: int
) -> Levels:
    levels: Levels = {}
    for index, parent in enumerate(parents):
        end = ends[index].index if index < len(ends) else float("inf")
        inside = [c for c in numbered if parent.index <= c.index < end and c is not parent and _is_subheading(c)]
        levels |= dict.fromkeys(best_chain(inside, series), level)
    return levels


def _is_subheading(candidate: Candidate) -> bool:
    assert candidate.number
    is_punctuated = candidate.number.printed[-1] in ".)" and not candidate.number.names_appendix
    is_set_apart = candidate.look or candidate.marked_level or candidate.number.head.isalpha()
    return is_punctuated and candidate.score >= 1.2 and bool(is_set_apart)


def _appendices(numbered: list[Candidate], levels: Levels) -> Levels:
    start = max((c.index for c, level in levels.items() if level == 1), default=0)
    styles = {candidate.style for candidate in levels}
    lettered = [
        candidate
        for candidate in numbered
        if candidate.number and candidate.index > start and candidate not in levels
        if candidate.number.names_appendix
        or (candidate.number.tail and candidate.score > 1)
        or (candidate.score >= 2 and (candidate.style in styles or (levels and candidate.marked_level)))
    ]
    return {candidate: _depth(candidate) for candidate in best_chain(lettered, Series.LETTER)}


def _out_of_sequence(numbered: list[Candidate], levels: Levels) -> Levels:
    """Columns read in the wrong order, a supplement or an excerpt can put a true heading out of sequence."""
    styles = {(candidate.style, _depth(candidate)): level for candidate, level in levels.items()}
    taken = {letters(candidate.title) for candidate in levels}
    highest = max((int(c.number.head) for c in levels if c.number and c.number.head.isdigit()), default=0)
    found: Levels = {}
    for candidate in numbered:
        assert candidate.number
        if candidate in levels or candidate.score < STRONG_SCORE or letters(candidate.title) in taken:
            continue
        if candidate.number.head.isdigit() and levels and not 0 < int(candidate.number.head) <= highest + 1:
            continue
        level = styles.get((candidate.style, _depth(candidate)))
        if level and (candidate.number.head.isdigit() or len(candidate.number.printed) > 1):
            found[candidate] = level
        elif candidate.number.names_appendix or (candidate.number.tail and candidate.score > STRONG_SCORE + 0.5):
            found[candidate] = _depth(candidate)
    return found


def _unnumbered(candidates: list[Candidate], numbered: Levels, blocks: list[Block]) -> Levels:
    levels = {c: 1 for c in candidates if c.is_standard and _is_set_apart(c, blocks)}
    is_numbered_paper = len(numbered) > FEWEST_NUMBERED
    if is_numbered_paper:
        first, last = min(c.index for c in numbered), max(c.index for c, level in numbered.items())
        styles = {c.style for c, level in numbered.items() if level == 1}
        levels = {c: 1 for c in levels if not first < c.index < last or c.style in styles or _is_back_matter(c)}
    titles = [c for c in candidates if c not in levels and _is_title(c, blocks)]
    repeats = Counter(letters(candidate.title) for candidate in titles)
    titles = [candidate for candidate in titles if repeats[letters(candidate.title)] <= 2]
    if is_numbered_paper:
        return levels | _like_numbered(titles, numbered)
    return levels | _by_prominence(titles, levels | numbered)


def _like_numbered(titles: list[Candidate], numbered: Levels) -> Levels:
    """Among numbered headings, an unnumbered one must be marked just as they are."""
    styles: dict[tuple[int, Look], int] = {}
    for candidate, level in numbered.items():
        if candidate.marked_level or Look.CAPITALS in candidate.look:
            styles[candidate.style] = min(level, styles.get(candidate.style, level))
    last_section = max((c.index for c, level in numbered.items() if level == 1), default=0)
    first = min(candidate.index for candidate in numbered)
    return {
        c: max(styles[c.style], 2) if first < c.index < last_section else styles[c.style]
        for c in titles
        if c.style in styles and (c.marked_level or c.index > last_section)
    }


def _by_prominence(titles: list[Candidate], known: Levels) -> Levels:
    """With no numbers to go by, the style of "Introduction" and "References" is the top level."""
    usage = Counter(candidate.style for candidate in [*titles, *known])
    titles = [c for c in titles if c.marked_level or (c.look and usage[c.style] > 2)]
    top = Counter(c.style for c, level in known.items() if level == 1 and letters(c.title) != "abstract")
    styles = sorted({candidate.style for candidate in titles} | set(top), key=_prominence)
    main = next((style for style in styles if top[style] == max(top.values(), default=0) and usage[style] > 1), None)
    if main not in {candidate.style for candidate in titles} and top.total() < 3:
        main = min((candidate.style for candidate in titles), key=_prominence, default=None)
    lesser = styles[styles.index(main) + 1 :] if main else styles[1:]
    return {c: min(lesser.index(c.style) + 2, 3) if c.style in lesser else 1 for c in titles}


def _prominence(style: tuple[int, Look]) -> tuple[int, bool, bool, bool]:
    level, look = style
    return level or 9, Look.CAPITALS not in look, Look.BOLD not in look, Look.ITALIC in look


def _position(candidate: Candidate) -> tuple[int, int]:
    return candidate.index, candidate.start


def _is_back_matter(candidate: Candidate) -> bool:
    return letters(candidate.title).startswith(("refer", "biblio", "acknow", "appendi", "supplem", "参考", "참고"))


def _is_set_apart(candidate: Candidate, blocks: list[Block]) -> bool:
    if candidate.marked_level:
        return True
    block = blocks[candidate.index]
    is_whole_block = isinstance(block, Paragraph) and candidate.end - candidate.start == len(block.text)
    is_label = candidate.title.endswith((".", ":")) and not _is_back_matter(candidate)
    is_capitalised = not candidate.title[:1].islower()
    return is_capitalised and not is_label and candidate.score > 1.5 and (is_whole_block or bool(candidate.look))


def _is_title(candidate: Candidate, blocks: list[Block]) -> bool:
    """Whether an unnumbered line looks like a title, and prose or another heading follows it."""
    title = candidate.title
    if candidate.is_run_in or len(title) > LONGEST_UNNUMBERED or title[:1].islower() or candidate.score < 1.4:
        return False
    if candidate.number and not (candidate.number.printed in ("A", "I") or candidate.marked_level):
        return False
    if not candidate.marked_level and (title.endswith((".", ":")) or candidate.start):
        return False
    block = blocks[candidate.index]
    if isinstance(block, Paragraph) and candidate.end < len(block.text):
        return Look.BOLD in candidate.look and candidate.end < 50 and _opens_prose(block.text[candidate.end + 1 :])
    before = blocks[candidate.index - 1] if candidate.index else None
    if not candidate.marked_level and isinstance(before, Paragraph) and not ends_sentence(before.text):
        return False
    reach = 3 if candidate.marked_level else 1
    following = blocks[candidate.index + 1 : candidate.index + 1 + reach]
    return any(isinstance(b, Paragraph) and _opens_prose(b.text) for b in following)


def _opens_prose(text: str) -> bool:
    opening = text[:300].lstrip("\ufdd0\ufdd2")
    is_caption = opening.startswith(("Figure ", "Fig. ", "Table "))
    return len(opening) > 40 and not opening[0].islower() and not is_caption and bool(RUN_OF_WORDS.search(opening))
