from dataclasses import replace

from papershelf.findings import examine
from papershelf.library.edits import as_published
from papershelf.model.blocks import Figure, Heading, Paragraph
from papershelf.model.identity import Identity
from papershelf.model.metadata import Metadata
from papershelf.model.paper import Doubt, DoubtKind, Paper
from papershelf.model.references import Citation, Reference, ReferenceList


def paper_with(*blocks, doubts=(), uncited=0):
    entries = [Reference("", f"[{n}]", "", citations=[Citation("cite")] * (n > uncited)) for n in range(1, 13)]
    body = [Heading("Ponds", 1), Heading("Tides", 1), Paragraph("A pond ripples. " * 100), *blocks]
    return Paper("p", Metadata("Ponds"), blocks=[*body, ReferenceList(entries)], doubts=list(doubts))


def reasons(paper):
    return [finding.reason for finding in examine(paper)]


def test_each_kind_of_doubt_is_reported_once_with_its_pages():
    findings = examine(paper_with(doubts=[Doubt(kind, page) for kind in DoubtKind for page in (3, 2)]))
    assert sorted(finding.code for finding in findings) == sorted(DoubtKind)
    assert all(finding.reason.endswith("(PDF p. 2, 3)") and finding.advice for finding in findings)


def test_a_gap_in_the_numbers_of_the_figures():
    assert reasons(paper_with(Figure("Fig. 1."), Figure("Fig. 2."))) == []
    assert reasons(paper_with(Figure("Fig. 1."), Figure("Fig. 3."))) == ["not found, though the next one was: Figure 2"]


def test_uncited_references_are_named_and_more_than_two_is_serious():
    assert [(found.reason, found.severity) for count in (2, 3) for found in examine(paper_with(uncited=count))] == [
        ("no citation was found for 2 of 12 references ([1]; [2])", 5),
        ("no citation was found for 3 of 12 references ([1]; [2]; [3])", 20),
    ]


def test_the_publishers_own_text_may_leave_a_few_references_uncited():
    assert [len(examine(replace(paper_with(uncited=count), is_exact=True))) for count in (3, 4)] == [0, 1]


def test_a_corrected_title_is_no_longer_in_doubt():
    def published(title):
        return as_published(paper_with(doubts=[Doubt(DoubtKind.UNSURE_TITLE)]), Identity("p", Metadata(title)))[0]

    assert (reasons(published("Ponds")), reasons(published("Tides in Ponds"))) == (["the title may be wrong"], [])


def test_a_letter_needs_no_sections():
    def codes(last_page):
        paper = paper_with(Paragraph("Yours truly.", page=last_page))
        return [finding.code for finding in examine(replace(paper, blocks=paper.blocks[2:]))]

    assert (codes(3), codes(9), codes(0)) == ([], ["no-outline"], ["no-outline"])


def test_an_entry_that_holds_several_works_is_named():
    paper = paper_with()
    paper.references[1].text = "a) A. Moss, Pond Lett. 1990, 1, 2; b) B. Fern, Tide Rev. 2001, 3, 4."
    paper.references[2].text = "C. Reed, Ponds (part b) and tides, 1999."
    assert reasons(paper) == ["references that hold several works, of which only the first is exported ([2])"]
