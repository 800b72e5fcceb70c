"""A heading that only its italics show is reported, with its words and its page."""

import pytest

from papershelf.findings import examine
from pdf_files import opening, prose, restored


@pytest.mark.parametrize(("font", "expected"), [("I", ["“Shaded walls”; “Sunny walls” (PDF p. 1)"]), ("B", [])])
def test_headings_with_no_number_and_no_prominent_type(tmp_path, font, expected):
    sheet = opening().heading("Introduction").paragraph(prose("First")).heading("Results")
    for title in ("Shaded walls", "Sunny walls"):
        sheet.line((font, title), gap=10).paragraph(prose(title.split()[0]))
    paper = restored(tmp_path, [sheet.heading("Discussion").paragraph(prose("Last"))])
    assert len(paper.headings) == 5
    assert [found.reason.partition(": ")[2] for found in examine(paper) if found.code == "unsure-heading"] == expected
