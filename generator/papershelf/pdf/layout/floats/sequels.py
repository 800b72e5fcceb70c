"""Floats that take more than one page: a table that goes on, and a figure whose caption stands on another page."""

from itertools import pairwise

from papershelf.model.blocks import Figure, Table
from papershelf.pdf.file.geometry import Box
from papershelf.pdf.layout.caption_labels import CONTINUED
from papershelf.pdf.layout.captions import Caption
from papershelf.pdf.layout.floats.finder import FloatFinder
from papershelf.pdf.layout.floats.notes import GOES_ON
from papershelf.pdf.layout.floats.regions import Region
from papershelf.pdf.layout.typography import LONG_LINE
from papershelf.text.keys import folded

SMALL_PRINT = 0.9  # of the text's size; footnotes may stand under a table that goes on
SAME_WIDTH = 0.05  # the parts of one table differ by less than this share
SHORT_CAPTION = 45  # characters, as in "Figure 2 (continued from the previous page)"


def adopt_opening_caption(before: FloatFinder, after: FloatFinder) -> Caption | None:
    """A word processor may end one page with a picture, and start the next with its caption."""
    caption = min(after.captions, key=lambda caption: caption.box.top, default=None)
    last = max(before.regions, key=lambda region: region.box.bottom, default=None)
    if not caption or caption.kind is not Figure or not last or last.caption or last.kind is not Figure:
        return None
    opens_page = all(part.box.middle > caption.box.top for part in (*after.prose, *after.parts))
    if opens_page and all(part.box.middle < last.box.bottom for part in (*before.prose, *before.parts)):
        last.caption = caption
    return last.caption


def adopt_caption(before: FloatFinder, after: FloatFinder) -> None:
    """A float that ends or fills a page may have its caption on the next one, or on the one before."""
    for with_float, with_caption, pick in ((before, after, min), (after, before, max)):
        placed = {region.caption for finder in (before, after) for region in finder.regions}
        lonely = (caption for caption in with_caption.captions if caption not in placed and not caption.is_supplement)
        if caption := pick(lonely, key=lambda caption: caption.box.top, default=None):
            bare = [region for region in with_float.regions if not region.caption and region.may_be(caption.kind)]
            if caption.kind is not Figure:  # a table and its caption stand right at the break
                bare = [region for region in bare if _is_outermost(region.box, with_float, at_top=with_float is after)]
                bare = bare if _is_outermost(caption.box, with_caption, at_top=with_caption is after) else []
            if bare:
                max(bare, key=lambda region: region.box.area).caption = caption


def join_columns(finder: FloatFinder) -> None:
    """A table that says that it goes on may do so in the next column."""
    tables = sorted((region for region in finder.regions if region.kind is Table), key=lambda region: region.box.left)
    for first, second in pairwise(tables):
        is_beside = first.box.shared_height(second.box) > 0 and not (first.caption and second.caption)
        if is_beside and first in finder.regions and any(GOES_ON.fullmatch(row.text) for row in first.notes):
            first.caption = first.caption or second.caption
            first.sequels.append(second)
            finder.regions.remove(second)


def join_sequels(finders: list[FloatFinder]) -> tuple[list[Caption], list[Region]]:
    """All the captions and regions, with the later parts of each float under its first."""
    captions: list[Caption] = []
    regions: list[Region] = []
    started: dict[tuple[object, ...], tuple[Caption, Region | None]] = {}
    unfinished: Region | None = None
    places = {region.caption: region for finder in finders for region in finder.regions}
    for finder in finders:
        first_of = {}
        for caption in finder.captions:
            region = places.get(caption)
            earlier, start = started.get(caption.name, (None, None))
            if not earlier or not _repeats(caption, earlier, start):
                started[caption.name] = (caption, region)
                captions.append(caption)
            else:
                _add_wording(earlier, caption)
            if earlier and started[caption.name][0] is earlier and region:
                if start:
                    first_of[region] = start
                else:
                    region.caption, started[caption.name] = earlier, (earlier, region)
        for region in sorted(finder.regions, key=lambda region: region.box.top):
            if unfinished and region not in first_of and _goes_on(unfinished, region, finder):
                unfinished.caption = unfinished.caption or region.caption
                first_of[region], unfinished = unfinished, None
            if region in first_of:
                first_of[region].sequels.append(region)
            else:
                regions.append(region)
        last = closing_table(finder)
        unfinished = first_of.get(last, last) if last else None
    return captions, regions


def closing_table(finder: FloatFinder) -> Region | None:
    """The one that ends the page, and so may go on."""
    tables = (r for r in finder.regions if r.kind is Table and _is_outermost(r.box, finder, at_top=False))
    return max(tables, key=lambda region: region.box.bottom, default=None)


def _add_wording(first: Caption, repeated: Caption) -> None:
    """A figure's caption may go on under its repeated label. A table's only says again what it is."""
    if len(repeated.text) <= SHORT_CAPTION:
        return
    if len(first.text) <= SHORT_CAPTION:  # the picture came first, with only its label
        first.page, first.lines, first.is_sure = repeated.page, repeated.lines, repeated.is_sure
    elif first.kind is Figure and folded(CONTINUED.sub("", repeated.text)) not in folded(first.text):
        first.lines = first.lines + repeated.lines


def _repeats(caption: Caption, earlier: Caption, start: Region | None) -> bool:
    last_page = start.pages[-1].page.number if start else earlier.page.number
    is_marked = any(CONTINUED.search(text[:SHORT_CAPTION]) for text in (caption.text, earlier.text))
    is_alike = caption.text == earlier.text or CONTINUED.search(caption.text[-SHORT_CAPTION:])
    is_label = min(len(caption.text), len(earlier.text)) <= SHORT_CAPTION and caption.kind is Figure and not start
    is_label |= caption.label.end == len(caption.text)
    is_legend = not start and earlier.is_sure and caption.label.end == len(caption.text)  # as manuscripts list them
    return is_legend or (caption.page.number - last_page <= 1 and bool(is_marked or is_alike or is_label))


def _goes_on(table: Region, region: Region, finder: FloatFinder) -> bool:
    is_as_wide = abs(table.box.width - region.box.width) < SAME_WIDTH * table.box.width
    is_last_part = region.caption and not table.caption and region.caption.box.top > region.box.top
    if region.kind is not Table or (region.caption and not is_last_part):
        return False
    return is_as_wide and _is_outermost(region.box, finder, at_top=True)


def _is_outermost(box: Box, finder: FloatFinder, at_top: bool) -> bool:
    """No text or other float stands between it and the top, or the foot, of its page."""
    others = [line.box for line in finder.prose if len(line.text) >= LONG_LINE and line.size > SMALL_PRINT * finder.em]
    others += [region.box for region in finder.regions]
    beyond = (other for other in others if (other.middle < box.top if at_top else other.middle > box.bottom))
    return not any(other.shared_width(box) > 0 for other in beyond)
