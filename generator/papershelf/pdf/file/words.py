"""Make one span of a word that is drawn in pieces, as browsers and word processors draw kerned text.

"M", "o", "ss", " g", "rows"  →  "Moss", " grows"
"""

from collections.abc import Iterable

from papershelf.pdf.file.geometry import hull
from papershelf.pdf.file.lines import WORD_GAP
from papershelf.pdf.file.page import Span


def whole_words(spans: Iterable[Span]) -> list[Span]:
    joined: list[Span] = []
    for span in spans:
        if joined and span.text[:1].isalpha() and _goes_on(last := joined[-1], span):
            assert last.source
            assert span.source
            last.text, last.box = last.text + span.text, hull((last.box, span.box))
            last.source = (*last.source[:2], span.source[2])
        else:
            joined.append(span)
    return joined


def _goes_on(last: Span, span: Span) -> bool:
    is_alike = (last.baseline, last.size, last.font, last.embedded) == (
        span.baseline,
        span.size,
        span.font,
        span.embedded,
    )
    if not (is_alike and last.upright and span.upright and last.text[-1:].isalpha()) or span.font.math:
        return False
    is_next = last.source and span.source and last.source[2] == span.source[1]
    return bool(is_next) and abs(span.box.left - last.box.right) < WORD_GAP * span.size
