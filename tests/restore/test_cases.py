"""Runs the input and expected pairs in cases/, one file a pass.

A case is "=== name", an optional "title: " line, the input, ">>>" and the result. In the input "¶" ends a block.
"""

from pathlib import Path

import pytest

from notation import paper_lines
from papershelf.model.manuscript import Chunk, Manuscript
from papershelf.model.metadata import Metadata
from papershelf.restore import restore


def read_cases():
    for path in sorted(Path(__file__).with_name("cases").glob("*.txt")):
        for case in path.read_text(encoding="utf-8").split("=== ")[1:]:
            name, _, body = case.partition("\n")
            source, _, expected = body.partition("\n>>>\n")
            yield pytest.param(source, expected.strip(), id=f"{path.stem}: {name}")


def restored(source):
    title = "Some Other Title"
    if source.startswith("title:"):
        first_line, _, source = source.partition("\n")
        title = first_line.removeprefix("title:").strip()
    markdown = source.replace("¶\n", "¶").replace("¶", "  \n")
    return "\n".join(paper_lines(restore(Manuscript("case", "case", [Chunk(markdown)], Metadata(title=title)))))


@pytest.mark.parametrize(("source", "expected"), list(read_cases()))
def test_case(source, expected):
    assert restored(source) == expected
