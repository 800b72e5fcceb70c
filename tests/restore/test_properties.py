"""What must hold for any text: words are conserved, and the way it was chunked makes no difference."""

import random
import re
from collections import Counter

import pytest

from notation import paper_lines
from papershelf.model.library import Links
from papershelf.model.manuscript import Chunk, Manuscript
from papershelf.model.metadata import Metadata
from papershelf.restore import restore
from papershelf.writers.paper import write_paper

SEEDS = range(40)
SYLLABLES = ["ba", "ce", "di", "fo", "gu", "ha", "ki", "lo", "mu", "ne", "po", "ra", "su", "ti", "vo"]
WORD = re.compile(rf"(?i)\b(?:{'|'.join(SYLLABLES)}){{4}}\b")


def damaged_paper(chance):
    """Made-up words in all the shapes that the passes move, join or fold."""

    def words(count):
        return " ".join("".join(chance.choices(SYLLABLES, k=4)) for _ in range(count))

    def prose():
        return "\n".join(words(8) for _ in range(chance.randint(1, 5))).capitalize() + chance.choice([".", ".", ""])

    count = Counter()

    def number(kind):
        count[kind] += 1
        return count[kind]

    shapes = [
        prose,
        prose,
        prose,
        lambda: f"*{words(5)}*\n*{words(4)}* {words(3)}.",
        lambda: f"## **{number('section')} {words(2).title()}**",
        lambda: f"#### {words(1)}",
        lambda: f"0.{number('tick')}  \n{words(1)}  \nFigure {number('figure')}: {prose()}",
        lambda: (
            f"Table {number('table')}: {words(4).title()}.  \n{words(1)} 1.5 2.{number('tick')}\n{words(2)} 3.5 4.5"
        ),
        lambda: f"|{words(1)}|{words(2)}|\n|---|---|\n|{words(1)}|{number('tick')}.5|",
        lambda: f"*x* = *y* + {words(1)} ({number('formula')})",
        lambda: f"*•* {prose()}",
        lambda: f"{prose()} [{(note := number('note'))}] .  \n{note} {words(6).capitalize()}.  \n-----",
        lambda: f"```\n{words(1)}({words(1)})\n```",
    ]
    return "  \n".join([f"## {words(3).title()}", *(chance.choice(shapes)() for _ in range(60))])


def restored(texts):
    return restore(Manuscript("paper", "paper", [Chunk(text) for text in texts], Metadata()))


def split_with_overlap(text, chance):
    chunks, start = [], 0
    while (end := start + chance.randint(300, 900)) < len(text):
        chunks.append(text[start:end])
        start = end - chance.randint(40, 250)
    return [*chunks, text[start:]]


@pytest.mark.parametrize("seed", SEEDS)
def test_words_are_conserved(seed):
    text = damaged_paper(random.Random(seed))
    paper = restored([text])
    shown = [line for line in paper_lines(paper) if not line.startswith(("title:", "authors:"))]
    shown = re.sub(r"\|#[^>]*>", "", "\n".join([paper.metadata.title, *shown]))
    assert Counter(WORD.findall(shown.lower())) == Counter(WORD.findall(text.lower()))


@pytest.mark.parametrize("seed", SEEDS)
def test_any_split_into_overlapping_chunks_gives_the_same_page(seed):
    chance = random.Random(seed)
    text = damaged_paper(chance)
    whole = write_paper(restored([text]), Links()).markdown
    assert write_paper(restored(split_with_overlap(text, chance)), Links()).markdown == whole
