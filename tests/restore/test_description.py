import pytest

from papershelf.model.manuscript import Chunk, Manuscript
from papershelf.model.metadata import Metadata
from papershelf.restore import restore

BODY = "## 1 Tides\n\nThe sea rises and falls twice a day along this coast.\n\n## 2 Tides\n\nIt does so at night too."


def restored(text, **known):
    return restore(Manuscript("paper", "paper", [Chunk(text)], Metadata(title="Old Tide Gauges", **known)))


@pytest.mark.parametrize(("arxiv_id", "year"), [("2103.00001", 2021), ("math/9905001", 1999), ("", None)])
def test_year_comes_from_the_arxiv_id(arxiv_id, year):
    assert restored(BODY, arxiv_id=arxiv_id).metadata.year == year


def test_year_and_doi_come_from_the_imprint():
    metadata = restored(f"Journal of Coasts 12 (2009), doi:10.1000/coasts.12\n\n# Old Tide Gauges\n\n{BODY}").metadata
    assert (metadata.year, metadata.doi) == (2009, "10.1000/coasts.12")


def test_the_abstract_ends_before_the_keywords():
    text = (
        f"# Old Tide Gauges\n\nAbstract\n\nWe read the old gauges again.\n\nKeywords: tides and old gauges.\n\n{BODY}"
    )
    assert restored(text).metadata.abstract == "We read the old gauges again."


def test_the_body_does_not_pass_for_an_abstract():
    assert restored(f"# Old Tide Gauges\n\n{BODY}").metadata.abstract == ""


def test_language_comes_from_the_script():
    assert restored("我们研究了九个港口的潮汐记录，并比较了各个验潮站的读数。").metadata.language == "zh"


def test_anchors_are_readable_and_unique():
    paper = restored(f"{BODY}\n\n## References\n\nNone are given.\n\n## References\n\nNor here.")
    assert [heading.anchor for heading in paper.headings] == ["1-tides", "2-tides", "references", "references_1"]
