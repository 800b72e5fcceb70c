"""What the running heads give, and what they must not take."""

import pytest

from pdf_files import LEFT, Sheet, prose, restored
from pdf_papers import started, texts


def with_heads(head, first=None, count=3):
    sheets = [Sheet().paragraph(prose(f"Page{n}", 200)) for n in range(count)]
    return [
        first or started(),
        *(sheet.put(LEFT, 45, head, size=8).put(500, 45, str(n), size=8) for n, sheet in enumerate(sheets, 42)),
    ]


def test_a_small_title_stays_though_the_heads_repeat_it(tmp_path):
    first = (
        Sheet()
        .line(("B", "MOSS ON THE NORTH WALL"), indent=150, gap=30)
        .line("Ann Example and Bo Sample", indent=150, gap=12)
    )
    first.heading("1 Introduction", 10).paragraph(prose("First"))
    paper = restored(tmp_path, with_heads("MOSS ON THE NORTH WALL", first))
    assert paper.metadata.title == "Moss on the North Wall"


def test_the_first_page_may_have_its_number_elsewhere(tmp_path):
    paper = restored(tmp_path, with_heads("Moss on walls", started().put(300, 760, "41")))
    assert ("41" in texts(paper), paper.page_labels[1]) == (False, "41")


def test_a_head_of_authors_goes_though_it_is_printed_once(tmp_path):
    second = Sheet().put(LEFT, 45, ("I", "Ann Example et al."), size=8).paragraph(prose("Second"))
    assert texts(restored(tmp_path, [started(), second])) == [prose("First"), prose("Second")]


@pytest.mark.parametrize(
    ("head", "venue"),
    [
        ("Journal of Wall Plants", "Journal of Wall Plants"),
        ("WALL PLANT RECORDS | Vol. 5, No. 4", "Wall Plant Records"),
        ("Example and Sample | Vol. 5", ""),
        ("Original Research", ""),
        ("Counting Shoots", ""),
    ],
)
def test_the_heads_name_the_journal(tmp_path, head, venue):
    assert restored(tmp_path, with_heads(head)).metadata.venue == venue
