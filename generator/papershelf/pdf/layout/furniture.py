"""Set aside what stands in a page's margins, so that it reaches neither the text nor a picture."""

import re
from collections import Counter

from papershelf.pdf.file.page import Line, Page
from papershelf.pdf.layout.typography import Typography

DIGITS = re.compile(r"\d+")
PAGE_NUMBER = re.compile(r"[-–— ]*(?:Page )?(?:\d{1,5}|[ivx]{1,5})(?: of \d+)?[-–— ]*")
MARGIN = 0.2  # of the page's height; book styles on letter paper end this far up
NUMBERED_LINES = 15  # so many numbers in a margin count the lines of a draft


def remove_furniture(pages: list[Page], typography: Typography) -> None:
    edges = [_outer_lines(page, typography) for page in pages]
    repeats = Counter(key for lines in edges for key in {_wording(line) for line in lines})
    needed = 2 if len(pages) < 7 else 3
    for page, lines in zip(pages, edges, strict=True):
        heads = [line for line in lines if repeats[_wording(line)] >= needed or PAGE_NUMBER.fullmatch(line.text)]
        page.furniture = heads + _in_side_margins(page)
        removed = set(page.furniture)
        page.lines = [line for line in page.lines if line not in removed]
        _remove_head_rules(page, heads, typography)


def _wording(line: Line) -> tuple[str, int]:
    return DIGITS.sub("", line.text).strip(), round(line.baseline / 4)


def _outer_lines(page: Page, typography: Typography) -> list[Line]:
    """The first and last rows of a page, where they stand clear of the rest."""
    lines = [
        line for line in page.lines if not line.is_graphic and (page.number > 1 or line.size < 1.25 * typography.size)
    ]
    found = []
    for edge, direction in ((page.box.top, 1), (page.box.bottom, -1)):
        depths = [(line.baseline - edge) * direction for line in lines]
        outermost = min(depths, default=page.box.height)
        following = min((depth for depth in depths if depth > outermost + 1.3 * typography.size), default=1e9)
        if outermost < MARGIN * page.box.height:
            outer = [(depth, line) for depth, line in zip(depths, lines, strict=True) if depth < following]
            if following - max(outer, key=lambda pair: pair[0])[0] < 1.5 * typography.size:
                outer = [
                    pair for pair in outer if pair[0] < outermost + 2 and following - outermost > 1.5 * pair[1].size
                ]
            found += [line for _, line in outer if not line.text.startswith(("Fig", "FIG", "Tab", "TAB"))]
    return found


def _in_side_margins(page: Page) -> list[Line]:
    left, right = page.columns[0].left, page.columns[-1].right
    outside = [line for line in page.lines if line.box.right < left - 3 or line.box.left > right + 3]
    outside = [line for line in outside if not line.spans[0].embedded]
    numbers = [line for line in outside if line.text.isdigit()]
    sideways = [line for line in page.lines if not line.spans[0].upright and not line.spans[0].embedded]
    stamps = [line for line in sideways if len(line.text) > 15 and (line in outside or line.text.startswith("arXiv:"))]
    return stamps + (numbers if len(numbers) >= NUMBERED_LINES else [])


def _remove_head_rules(page: Page, heads: list[Line], typography: Typography) -> None:
    rules = {
        drawing
        for drawing in page.drawings
        if drawing.is_rule and any(drawing.box.shared_height(head.box) > -0.8 * typography.size for head in heads)
    }
    page.head_rules = [drawing.box for drawing in page.drawings if drawing in rules]
    page.drawings = [drawing for drawing in page.drawings if drawing not in rules]
