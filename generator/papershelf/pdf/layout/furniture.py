"""Set aside what stands in a page's margins, so that it reaches neither the text nor a picture."""

import re
from collections import Counter
from collections.abc import Collection

from papershelf.pdf.file.page import Line, Page
from papershelf.pdf.layout.typography import Typography, same_size
from papershelf.text.keys import letters
from papershelf.text.labels import read_label

DIGITS = re.compile(r"\d+")
FOLIO = re.compile(r"\b\d{1,5}\b")
PAGE_NUMBER = re.compile(r"[-–—|\[\s]*(?:Page )?(?:\d{1,5}|[ivx]{1,5})(?: ?(?:of|/) ?\d+)?[-–—|\]\s]*")
AUTHORS_HEAD = re.compile(r"(?:[^\W\d_a-z][\w.’-]*,? ){1,4}(?i:et al)\.?")
MARGIN = 0.2  # of the page's height; book styles on letter paper end this far up
NARROW_MARGIN = 0.12  # here, what repeats is furniture even if it stands close to the text
PLACE = 4  # points within which two printings stand in one place
SHORT_PAPER = 7  # pages; with fewer, a head on the left-hand pages is printed only twice
MOST_PAGES = 0.35  # as a share; a head may be on every other page, and not on the first
TELLING_WORDING = 12  # letters; so many do not repeat at the edge of a page by chance
LONGEST_LABEL = 15  # characters of a sideways axis label; a stamp in the margin has more
OUTSIDE = 3  # points beyond the columns
# In ems of the body text.
TITLE_SIZE = 1.25  # larger type may be the title, or "Chapter 2"
HEAD_HEIGHT = 1.3  # a head of two rows is no higher
HEAD_GAP = 1.5  # at least, from a head's baseline to the text's
RULE_GAP = 0.8  # at most, between a head and its rule


def remove_furniture(pages: list[Page], typography: Typography) -> None:
    edges = [_outer_lines(page, typography) for page in pages]
    margins = [[line for line in page.lines if _is_in_margin(line, page)] for page in pages]
    needed = 2 if len(pages) < SHORT_PAPER else 3
    printings = Counter(key for lines in edges for key in set(map(_printing, lines)))
    wordings = Counter(key for lines in edges for key in {letters(line.text) for line in lines})
    running = {key for key, count in wordings.items() if count >= needed and len(key) >= TELLING_WORDING}
    in_margins = Counter(key for lines in margins for key in set(map(_printing, lines)))
    folios = Counter(_place(line) for lines in margins for line in lines if _is_page_number(line))
    usual = max(needed, MOST_PAGES * len(pages))
    heads = [
        [x for x in lines if printings[_printing(x)] >= needed or letters(x.text) in running or _is_page_number(x)]
        for lines in edges
    ]
    heads[0] = [line for line in heads[0] if not _is_title(line, heads[1:])]
    rows = Counter(row for lines in heads for row in set(map(_row, lines)))
    known = {letters(line.text) for lines in heads for line in lines}
    known.update(wording for (wording, _), count in in_margins.items() if count >= usual)
    for page, own, outer, marginal in zip(pages, heads, edges, margins, strict=True):
        # A book's head names the section, so it changes; its place and size do not.
        own += [x for x in (*outer, *marginal) if page.number > 1 and any(_in_one_row(head, x) for head in own)]
        own += [line for line in outer if rows[_row(line)] > usual and line.size < typography.size]
        own += [x for x in marginal if in_margins[_printing(x)] >= usual and not _is_speck(x)]
        own += [x for x in marginal if _is_page_number(x) and folios[_place(x)] >= max(usual, needed + 1)]
        own += [x for x in outer if page.number > 1 and x.baseline < page.box.middle and _names_authors(x, typography)]
        turned = [line for line in page.lines if _is_turned_head(line, page)]
        turned = [line for line in turned if any(letters(line.text) in wording for wording in known)]
        removed = dict.fromkeys([*own, *turned, *_sideways_notices(page)])
        _set_aside(page, removed)
        _remove_head_rules(page, [line for line in own if line.spans[0].upright], typography)
    _set_aside(pages[0], _first_number(pages))


def _set_aside(page: Page, lines: Collection[Line]) -> None:
    page.furniture += lines
    page.lines = [line for line in page.lines if line not in lines]


def _is_title(line: Line, later_heads: list[list[Line]]) -> bool:
    """The heads may repeat a title that is no larger than the text. It stands lower than they do, and out more."""
    heads = [head for heads in later_heads for head in heads if letters(head.text) == letters(line.text)]
    return bool(heads and letters(line.text)) and all(
        line.baseline > head.baseline + HEAD_GAP * line.size
        and (line.size, line.font.bold) > (head.size, head.font.bold)
        for head in heads
    )


def _names_authors(line: Line, typography: Typography) -> bool:
    """A short paper prints this head only once."""
    return AUTHORS_HEAD.fullmatch(line.text) is not None and line.size < typography.size


def _first_number(pages: list[Page]) -> list[Line]:
    """The first page often has its number in a place of its own."""
    following = {str(int(n) - 1) for page in pages[1:2] for x in page.furniture for n in FOLIO.findall(x.text)}
    return [line for line in pages[0].lines if line.text in following and _is_at_edge(line, pages[0])]


def _printing(line: Line) -> tuple[str, int]:
    return letters(line.text) or DIGITS.sub("", line.text).strip(), round(line.baseline / PLACE)


def _place(line: Line) -> tuple[int, int]:
    return round(line.box.centre / PLACE / 2), round(line.baseline / PLACE)


def _row(line: Line) -> tuple[int, int]:
    return round(line.baseline), round(line.size)


def _is_speck(line: Line) -> bool:
    """A figure or a sign in a table or a formula may stand in one place on many pages."""
    return line.spans[0].upright and len(letters(line.text)) < 2


def _is_page_number(line: Line) -> bool:
    return PAGE_NUMBER.fullmatch(line.text) is not None


def _in_one_row(head: Line, line: Line) -> bool:
    is_level = head.box.top < line.box.middle < head.box.bottom or abs(head.baseline - line.baseline) < PLACE / 2
    return is_level and head.spans[0].upright and line.spans[0].upright


def _outer_lines(page: Page, typography: Typography) -> list[Line]:
    """The first and last rows of a page, where they stand clear of the rest."""
    em = typography.size
    lines = [line for line in page.lines if not line.is_graphic]
    found = []
    for edge, direction in ((page.box.top, 1), (page.box.bottom, -1)):
        depths = {line: (line.baseline - edge) * direction for line in lines}
        outermost = min(depths.values(), default=page.box.height)
        if outermost >= MARGIN * page.box.height:
            continue
        following = min((d for d in depths.values() if d > outermost + HEAD_HEIGHT * em), default=float("inf"))
        outer = [line for line, depth in depths.items() if depth < following]
        if following - max(map(depths.__getitem__, outer)) < HEAD_GAP * em:
            room = following - outermost
            outer = [x for x in outer if depths[x] < outermost + PLACE / 2 and room > HEAD_GAP * x.size]
            outer = outer if len(outer) == sum(depth < following for depth in depths.values()) else _small(outer, em)
        found += [x for x in outer if (x.size < TITLE_SIZE * em or _is_speck(x)) and not read_label(x.text)]
    return found


def _small(lines: list[Line], em: float) -> list[Line]:
    """Of lines that stand close to the next row, those that are not running text."""
    return [line for line in lines if not same_size(line.size, em) or line.box.width < line.column.width / 2]


def _is_turned_head(line: Line, page: Page) -> bool:
    """On a page that is turned for a wide table, the head and the number stand sideways."""
    box, (_, _, width, height) = line.box, page.box
    is_at_edge = min(box.left, box.top, width - box.right, height - box.bottom) < NARROW_MARGIN * width
    return width > height and is_at_edge and not line.spans[0].upright and not line.spans[0].embedded


def _is_at_edge(line: Line, page: Page) -> bool:
    return min(line.box.middle, page.box.height - line.box.middle) < NARROW_MARGIN * page.box.height


def _is_in_margin(line: Line, page: Page) -> bool:
    return (_is_at_edge(line, page) or _is_beside_columns(line, page)) and not read_label(line.text)


def _is_beside_columns(line: Line, page: Page) -> bool:
    return line.box.right < page.columns[0].left - OUTSIDE or line.box.left > page.columns[-1].right + OUTSIDE


def _sideways_notices(page: Page) -> list[Line]:
    sideways = (x for x in page.lines if not x.spans[0].upright and not x.spans[0].embedded)
    return [
        line
        for line in sideways
        if len(line.text) > LONGEST_LABEL and (_is_beside_columns(line, page) or line.text.startswith("arXiv:"))
    ]


def _remove_head_rules(page: Page, heads: list[Line], typography: Typography) -> None:
    """A page number that stands beside the columns has none: a rule that is level with it is a figure's."""
    heads = [head for head in heads if any(head.box.shared_width(column) > 0 for column in page.columns)]
    rules = {
        drawing
        for drawing in page.drawings
        if drawing.is_rule and any(drawing.box.shared_height(head.box) > -RULE_GAP * typography.size for head in heads)
    }
    page.head_rules = [drawing.box for drawing in page.drawings if drawing in rules]
    page.drawings = [drawing for drawing in page.drawings if drawing not in rules]
