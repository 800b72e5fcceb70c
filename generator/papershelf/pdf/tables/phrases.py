"""A phrase: the words that one cell has on one line."""

import re
from dataclasses import dataclass, replace

from papershelf.pdf.file.geometry import Box, hull
from papershelf.pdf.file.lines import SCRIPT_SIZE, make_line
from papershelf.pdf.file.page import Line, Span
from papershelf.pdf.tables.words import (
    SAME_LEVEL,
    baseline_of,
    is_cut_from_one,
)

BULLETS = "•●▪■◦○·►▶▸‣➢➤"
BRACKETS = ("(", "[")
QUALIFIER = re.compile(r"[(\[±=×]")  # what follows one of these is part of the same value
DIGIT = re.compile(r"\d")
WORDY = re.compile(r"[^\W\d_]{3}")


@dataclass(slots=True, eq=False)
class Phrase:
    words: list[Span]
    box: Box
    baseline: float
    size: float
    order: int  # its place among the phrases as the PDF draws them
    level: int = 0  # of its baseline, from the top
    columns: range = range(0)

    @property
    def text(self) -> str:
        return "".join(word.text for word in self.words).strip()

    @property
    def is_number(self) -> bool:
        """Figures with their signs and short units: "12.5 (3.1)", "<0.05", "98%"."""
        text = "".join(word.text for word in self.words if word.size >= SCRIPT_SIZE * self.size)
        return bool(DIGIT.search(text)) and not WORDY.search(text) and not text.lstrip()[:1].isalpha()

    def add(self, words: list[Span]) -> None:
        for word in words:
            self.words.append(word)
            self.box = hull((self.box, word.box))
            if word.size * SCRIPT_SIZE > self.size and not word.font.large_symbols:
                self.baseline, self.size = baseline_of(word), word.size

    def take_in(self, other: "Phrase") -> None:
        """`other` stands further along the same line."""
        is_spaced = other.box.left - self.box.right > SAME_LEVEL * self.size
        is_inside = other.box.right < self.box.right - self.size
        self.add([replace(other.words[0], text=" " * is_spaced + other.words[0].text.lstrip()), *other.words[1:]])
        self.order = min(self.order, other.order)
        if is_inside:
            self.words.sort(key=lambda word: word.box.left)

    def as_line(self, page: int) -> Line:
        """With each span whole again, where it was only cut to be measured."""
        spans = self.words[:1]
        for word in self.words[1:]:
            last = spans[-1]
            if last.source and word.source and is_cut_from_one(last, word):
                source = (last.source[0], last.source[1], word.source[2])
                spans[-1] = replace(last, text=last.text + word.text, box=hull((last.box, word.box)), source=source)
            else:
                spans.append(word)
        return make_line(spans, page, self.box)


def phrase_of(words: list[Span], order: int, level: int = 0) -> Phrase:
    first = words[0]
    phrase = Phrase([first], first.box, baseline_of(first), first.size, order, level)
    phrase.add(words[1:])
    return phrase


def number_phrases(levels: list[list[Phrase]]) -> None:
    for index, level in enumerate(levels):
        for phrase in level:
            phrase.level = index
    for index, phrase in enumerate(sorted((p for level in levels for p in level), key=lambda phrase: phrase.order)):
        phrase.order = index
