"""Shapes of text that once made a pass quadratic. At this length, that would never finish."""

import pytest

from notation import paper_lines
from papershelf.model.manuscript import Chunk, Manuscript
from papershelf.restore import restore

OPENING = "The sea rises and falls twice a day along most of this coast.\n" * 2000 + "\n"
REPEATS = 30_000


@pytest.mark.parametrize("unit", ["q-", "q-\n", "7\n", "q.\n"])
def test_a_long_run_is_kept_whole(unit):
    paper = restore(Manuscript("long", "long", [Chunk(OPENING + unit * REPEATS)]))
    assert "".join(paper_lines(paper)).count(unit[0]) == REPEATS


def test_a_line_may_open_with_one_endless_word():
    paper = restore(Manuscript("long", "long", [Chunk(OPENING + "It was zo\n" + "q" * 10 * REPEATS)]))
    assert "".join(paper_lines(paper)).count("q") == 10 * REPEATS
