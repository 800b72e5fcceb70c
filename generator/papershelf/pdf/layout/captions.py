"""Find the captions on a page, and tell them from sentences that happen to start a line with "Figure 2."."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from papershelf.model.blocks import Algorithm, Figure, Float, Table
from papershelf.pdf.file.geometry import Box, hull
from papershelf.pdf.file.page import Line, Page
from papershelf.pdf.layout.caption_labels import CONTINUED, CONTINUED_FIRST, opening_label
from papershelf.pdf.layout.caption_lines import AFTER_LABEL, SHORT_LINE, UNEVEN, next_line, ruled_off
from papershelf.pdf.layout.typography import Typography, same_size
from papershelf.text.labels import Label

KINDS: dict[str, type[Float]] = {"figure": Figure, "table": Table, "algorithm": Algorithm}
LISTED_PAGE = re.compile(r"(?: ?[.·…]){4} ?\d+$")  # the end of an entry in a list of figures
SHORTEST_RULE = 20  # points
LONGEST_CAPTION = 4  # lines in the type of the text, unless its float is found


@dataclass(slots=True, eq=False)
class Caption:
    page: Page
    label: Label
    lines: list[Line]
    box: Box
    is_sure: bool  # by its type or its colon; otherwise a sentence might start so

    @property
    def kind(self) -> type[Float]:
        return KINDS[self.label.kind]

    @property
    def name(self) -> tuple[str, str, str]:
        """What tells it from the paper's other floats. Schemes are counted apart from figures."""
        return self.label.series.lower(), self.label.word[:3].lower(), self.label.number

    @property
    def is_supplement(self) -> bool:
        return bool(self.label.series) or self.label.number.startswith("S") or self.label.word.startswith("e")

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)


def find_captions(page: Page, typography: Typography) -> Iterator[Caption]:
    repeated = (line for line in page.furniture if CONTINUED_FIRST.match(line.text) and opening_label(line.text))
    lines = [line for line in (*repeated, *page.lines) if not line.is_graphic]
    if not any(opening_label(line.text) for line in lines):  # a float may be included together with its caption
        lines = [line for line in (*repeated, *page.lines) if line.spans[0].upright]
    rules = [drawing.box for drawing in page.drawings if drawing.is_rule and drawing.box.width > SHORTEST_RULE]
    taken: set[Line] = set()
    last: Caption | None = None
    for index, line in enumerate(lines):
        label = opening_label(line.text)
        if not label or label.kind not in KINDS or line in taken or not _stands_out(line, label, typography):
            continue
        if index and _runs_on(lines[index - 1], line, typography) and not ruled_off(lines[index - 1], line, rules):
            continue
        members = [line]
        while (following := next_line(members, lines, typography, rules)) and following not in taken:
            members.append(following)
        taken.update(members)
        if LISTED_PAGE.search(members[-1].text):
            continue
        is_sure = label.stop not in ("", ".") or label.word.isupper() or _is_set_apart(line, typography)
        box = hull(member.box for member in members)
        if last and _translates(label, box, last):
            last.lines, last.box = last.lines + members, hull((last.box, box))
        else:
            last = Caption(page, label, members, box, is_sure and not _is_paragraph(members, typography))
            yield last


def _translates(label: Label, box: Box, above: Caption) -> bool:
    """Some journals print each caption in two languages, one under the other."""
    is_same = (label.kind, label.number) == (above.label.kind, above.label.number) and label.word != above.label.word
    return is_same and above.box.grown(AFTER_LABEL * above.lines[-1].size).touches(box)


def _stands_out(line: Line, label: Label, typography: Typography) -> bool:
    rest = line.text[label.end :]
    if not label.number:
        return line.spans[0].font.bold or label.word.isupper()
    if label.stop or not rest or CONTINUED.match(rest.lstrip("([")):
        return True
    word = rest.split()[0]
    if word.istitle() and word.isalpha():
        return True
    is_styled = _is_set_apart(line, typography) or label.word.isupper() or line.spans[0].font != line.spans[-1].font
    may_be_verb = word.isalpha() and word.islower() and len(word) > 1  # as in "Figure 2 shows", but not "2 a Shoots"
    is_bold_and_small = line.spans[0].font.bold and not same_size(line.size, typography.size)
    return is_styled and word[0] not in ",;)—–" and (is_bold_and_small or not may_be_verb)


def _is_set_apart(line: Line, typography: Typography) -> bool:
    return line.spans[0].font.bold or not same_size(line.size, typography.size)


def _is_paragraph(lines: list[Line], typography: Typography) -> bool:
    return len(lines) > LONGEST_CAPTION and same_size(lines[-1].size, typography.size)


def _runs_on(above: Line, line: Line, typography: Typography) -> bool:
    step = (line.baseline - above.baseline) / line.size
    return (
        0 < step < typography.leading + UNEVEN
        and same_size(above.size, line.size)
        and above.box.shared_width(line.box) > 0
        and len(above.text) > SHORT_LINE
        and not above.text.startswith("(")
        and not (line.spans[0].font.bold and not above.spans[-1].font.bold)
    )
