"""How the spans of a formula stand to one another: side by side, as scripts and limits, or across a fraction bar."""

import re
from collections.abc import Iterator

from papershelf.pdf.file.geometry import Box, hull
from papershelf.pdf.file.lines import SCRIPT_SIZE
from papershelf.pdf.file.page import Line, Span
from papershelf.pdf.maths.atoms import AXIS

PROSE = re.compile(r"[^\W\d_]{2,}[,.;:]? [^\W\d_]+[,.;:]? [^\W\d_]{2,}")
TAKES_LIMITS = re.compile(r".{0,6}(?:l[ií]m|m[aá]x|m[ií]n|sup|inf|arg|det|gcd|Pr|[=→←−∼≈≤≥⟶𝔼E]).{0,4}")
BRACE = re.compile("[ ⏞⏟\ufffd]*")
LONGEST_BAR = 0.95  # of the column's width
# Distances are in ems.
LEVEL = 0.15
NEIGHBOUR_GAP = 1.3
SCRIPTED_GAP = 4  # between neighbours on a baseline, where one has scripts or limits
SCRIPT_GAP = 0.4
WIDEST_SPACE = 0.7  # between words; a sign between two fractions takes more
HIGHEST_SCRIPT, LOWEST_SCRIPT = 0.8, 0.5
STACK_GAP = 0.7  # at most, from a bar to its numerator's ink, or from an operator to its limit's
STACK_HEIGHT = 2.5  # of a numerator
OVERHANG = 0.25  # of a numerator beyond its bar
SLACK = 0.75  # of a bar beyond its numerator and denominator
TALL = 1.15  # a glyph of the text's own size is less tall than this

Part = tuple[Line, Span]


def is_large(span: Span) -> bool:
    return span.font.large_symbols or not span.text or span.box.height > TALL * span.size or span.text.strip() == "√"


def is_small(span: Span, em: float) -> bool:
    return span.size < SCRIPT_SIZE * em and not span.font.large_symbols


def is_fraction_bar(bar: Box, lines: list[Line], em: float) -> bool:
    return bool(fraction_parts(bar, lines, em))


def fraction_parts(bar: Box, lines: list[Line], em: float) -> list[Part]:
    """The spans over and under the bar, when they are all within its ends and are centred on it."""
    near = _near(bar, lines, 0, STACK_HEIGHT * em)
    if not near or bar.width > LONGEST_BAR * near[0].column.width:
        return []
    left, right, level = bar.left - OVERHANG * em, bar.right + OVERHANG * em, bar.middle
    within = [(line, span) for line in near for span in line.spans if left < span.box.left and span.box.right < right]
    clear = [part for part in within if not part[1].box.top + LEVEL * em < level < part[1].box.bottom - LEVEL * em]
    above = _nearest_row([part for part in clear if part[1].box.middle < level], bar, em)
    below = _nearest_row([part for part in clear if part[1].box.middle > level], bar, em)
    if not (above and below) or _is_line_over(above, below, bar, em) or _is_cut_from_prose(below, em):
        return []
    boxes = [hull(span.box for _, span in side) for side in (above, below)]
    is_centred = all(abs(box.centre - bar.centre) < OVERHANG * em for box in boxes)
    return above + below if is_centred and hull(boxes).width > bar.width - SLACK * em else []


def _is_cut_from_prose(side: list[Part], em: float) -> bool:
    """Under an underlined title stand the first words of a line that goes on."""
    line, last = max(side, key=lambda part: part[1].box.right)
    following = (span for span in line.spans if 0 < span.box.left - last.box.right < WIDEST_SPACE * em)
    return any(span.baseline == last.baseline for span in following) and PROSE.search(line.text) is not None


def level_with(bar: Box, lines: list[Line], em: float) -> Iterator[Line]:
    for line in _near(bar, lines, NEIGHBOUR_GAP * em, AXIS * em):
        close = (span for span in line.spans if span.box.shared_width(bar) > -SCRIPTED_GAP * em)
        if any(abs(_axis(span) - bar.middle) < LEVEL * em for span in close):
            yield line


def attached_to(spans: list[Span], line: Line, lines: list[Line], em: float) -> Iterator[Line]:
    """The lines that stand beside these spans of `line`, and the one that they are most likely a script or limit of."""
    near = [other for other in _near(line.box, lines, SCRIPTED_GAP * em, STACK_GAP * em) if other is not line]
    hosts: list[tuple[float, int]] = []
    is_script = is_small(spans[0], em) or is_brace(spans[0]) or not any(span.text.strip().isalnum() for span in spans)
    for index, other in enumerate(near):
        if other.column.shared_width(line.column) <= 0:
            continue
        is_close = line.box.shared_width(other.box) > -NEIGHBOUR_GAP * em
        pairs = [(a, b) for a in spans for b in other.spans if a.box.shared_width(b.box) > -SCRIPTED_GAP * em]
        if any((is_close or a.font.large_symbols or b.font.large_symbols) and _is_beside(a, b, em) for a, b in pairs):
            yield other
        elif is_script and is_close:
            hosts += [(distance, index) for a, b in pairs if (distance := _script_distance(a, b, line, em)) is not None]
    if hosts:
        yield near[min(hosts)[1]]


def _near(box: Box, lines: list[Line], across: float, up: float) -> list[Line]:
    left, top, right, bottom = box.left - across, box.top - up, box.right + across, box.bottom + up
    return [x for x in lines if (b := x.box).top < bottom and b.bottom > top and b.left < right and b.right > left]


def _nearest_row(side: list[Part], bar: Box, em: float) -> list[Part]:
    """Without what belongs to the next line of text, which may touch it."""
    row: list[Part] = []
    depth = 0.0
    for line, span in sorted(side, key=lambda part: -part[1].box.shared_height(bar)):
        if -span.box.shared_height(bar) > (depth + LEVEL * span.size if row else STACK_GAP * em):
            break
        is_outside = (
            line.box.width > bar.width + NEIGHBOUR_GAP * em
            and abs(line.baseline - AXIS * em - bar.middle) > STACK_GAP * em
        )
        is_prose = is_outside and PROSE.search(line.text)
        if not (is_prose and (not is_small(span, em) or (row and row[0][0] is not line))):
            row.append((line, span))
            depth = max(depth, abs(span.box.top - bar.middle), abs(span.box.bottom - bar.middle))
    return row


def _is_line_over(above: list[Part], below: list[Part], bar: Box, em: float) -> bool:
    """Over letters of one line, with a subscript of the line before just above it."""
    is_under_script = all(
        is_small(span, em) and line.box.width > bar.width + NEIGHBOUR_GAP * em for line, span in above
    )
    on_line = (
        span for line, span in below if line is not above[0][0] and abs(span.baseline - line.baseline) < LEVEL * em
    )
    return is_under_script and any(not is_small(span, em) and span.baseline - bar.middle < em for span in on_line)


def is_brace(span: Span) -> bool:
    return span.box.height < span.size / 2 and bool(BRACE.fullmatch(span.text))


def _axis(span: Span) -> float:
    return span.box.middle if is_large(span) else span.baseline - AXIS * span.size


def _is_beside(span: Span, other: Span, em: float) -> bool:
    if not (is_large(span) or is_large(other)):
        is_alike = min(span.size, other.size) > SCRIPT_SIZE * max(span.size, other.size)
        return is_alike and abs(span.baseline - other.baseline) < LEVEL * em / 2
    tall, rest = (span, other) if span.box.height > other.box.height else (other, span)
    is_enclosed = tall.box.top - LEVEL * em < rest.box.top and rest.box.bottom < tall.box.bottom + LEVEL * em
    is_held = is_enclosed and is_large(tall) and span.box.shared_width(other.box) > -NEIGHBOUR_GAP * em
    return is_held or abs(_axis(span) - _axis(other)) < LEVEL * em


def _script_distance(script: Span, base: Span, line: Line, em: float) -> float | None:
    """None when it can be neither a script nor a limit of `base`."""
    across, up = -script.box.shared_width(base.box), -script.box.shared_height(base.box)
    if across > SCRIPT_GAP * em or up > STACK_GAP * em:
        return None
    if is_brace(script):
        return max(up, 0) if across < 0 and up < SCRIPT_GAP * em else None
    if is_large(base) and up < 0:
        return 0
    is_smaller = is_small(script, em) and line.size < SCRIPT_SIZE * max(em * is_large(base), base.size)
    if across < 0 and is_smaller and (is_large(base) or is_brace(base) or TAKES_LIMITS.fullmatch(base.text)):
        return max(up, 0)
    drop = (script.baseline - base.baseline) / em
    if is_large(base) or script.size > base.size / SCRIPT_SIZE or not -HIGHEST_SCRIPT < drop < LOWEST_SCRIPT:
        return None
    return max(across, 0) + max(up, 0) + abs(drop) * em / 2
