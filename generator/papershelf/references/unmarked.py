"""Search marked text as a reader sees it, then cut it or lay links over it at the places found."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import accumulate

from papershelf.text.inline import CODE, END_OF, LINK, LINK_TEXT, MATH, SPAN_ENDS, SPAN_STARTS, Text

PAIRED_MARK = re.compile(f"([{SPAN_STARTS}{SPAN_ENDS}](?:(?<={LINK})[^{LINK_TEXT}]*{LINK_TEXT})?)")
OPAQUE = (LINK, CODE, MATH)
CONTEXT = 12  # characters: enough for a symbol and its marks

Span = tuple[int, int]  # a start and an end


class Unmarked:
    """`plain` has no marks but BREAK, and every offset is an offset into it."""

    def __init__(self, text: Text) -> None:
        self._text = self.plain = text
        self._marks: list[str] = []
        self._offsets: list[int] = []  # of each mark
        self._lengths = [0]  # of the marks before each, and of all
        if not text.isascii():
            parts = PAIRED_MARK.split(text)
            self._marks, self.plain = parts[1::2], "".join(parts[::2])
            self._offsets += accumulate(map(len, parts[:-1:2]))
            self._lengths += accumulate(map(len, self._marks))

    def index(self, offset: int) -> int:
        """The place in the marked text: after the spans that end at `offset`, and before those that start there."""
        count, last = bisect_left(self._offsets, offset), bisect_right(self._offsets, offset)
        while count < last and not _opens(self._marks[count]):
            count += 1
        return offset + self._lengths[count]

    def marked_span(self, start: int, end: int) -> Span:
        """The same characters in the marked text, without the marks at either end."""
        marks_before, marks_within = bisect_right(self._offsets, start), bisect_left(self._offsets, end)
        return start + self._lengths[marks_before], end + self._lengths[marks_within]

    def marked_before(self, offset: int) -> Text:
        index = self.index(offset)
        return self._text[max(index - CONTEXT, 0) : index]

    def marked_from(self, offset: int) -> Text:
        index = self.index(offset)
        return self._text[index : index + CONTEXT]

    def spans(self, *openers: str) -> list[Span]:
        """Where the spans of the given kinds start and end."""
        starts: dict[str, int] = {}
        found: list[Span] = []
        if not any(map(self._text.__contains__, openers)):
            return found
        for mark, offset in zip(self._marks, self._offsets, strict=True):
            if mark[0] in openers:
                starts[END_OF[mark[0]]] = offset
            elif mark in starts:
                found.append((starts.pop(mark), offset))
        return found

    def cut(self, offsets: Iterable[int]) -> list[Text]:
        """The pieces between ascending offsets. A span that is cut is closed, and opened again in the next piece."""
        pieces = []
        opened: dict[str, str] = {}
        start = 0
        for end in (*map(self.index, offsets), len(self._text)):
            piece, reopening = self._text[start:end], "".join(opened.values())
            for mark in () if piece.isascii() else PAIRED_MARK.findall(piece):
                if _opens(mark):
                    opened[END_OF[mark[0]]] = mark
                else:
                    opened.pop(mark, None)
            pieces.append(reopening + piece + "".join(reversed(opened)))
            start = end
        return pieces


def _opens(mark: str) -> bool:
    return mark[0] in SPAN_STARTS
