import gzip
import json

import pytest

from papershelf.model.blocks import Figure, Folded, Formula, Heading, Paragraph, Table
from papershelf.model.metadata import Metadata
from papershelf.model.paper import Note, Paper
from papershelf.model.references import Reference, ReferenceList
from papershelf.search import page_document, search_document
from papershelf.search.document import Document
from papershelf.search.terms import terms_of
from papershelf.text.inline import EM, EM_END, link


def sections_of(packed):
    return json.loads(gzip.decompress(Document.unpack(packed).text))


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("The Tides of an Estuary", "tides estuary"),
        ("Bjørn Müller-Łęcki", "bjorn muller lecki"),
        ("Mu\u0308ller", "muller"),
        ("ﬁne x² <unk> a_b", "fine x2 unk b"),
        ("潮汐model，조석", "潮 汐 model 조 석"),
    ],
)
def test_terms(text, terms):
    assert b" ".join(terms_of(text)).decode() == terms


def test_a_paper_is_indexed_without_its_debris():
    blocks = [
        Heading("Method", 1, "2", "method"),
        Paragraph(f"We {EM}count{EM_END}\nherons [{link('1', '#ref-1')}]."),
        Figure("Figure 1:", "Nests.", debris=["axislabel"]),
        Table("Table 1:", "Counts.", rows=[["Site", "Birds"]]),
        Formula(["scrambled"]),
        Folded("Repeated", [Paragraph("foldedword")]),
        ReferenceList([Reference("ref-1", "[1]", "Ode, P. Marsh birds.")]),
    ]
    packed = search_document(Paper("p", Metadata("Herons"), blocks=blocks, notes=[Note("1", "At dawn.", 1, "note-1")]))
    assert sections_of(packed) == [
        ["method", "2 Method", "We count herons [1].\nFigure 1: Nests.\nTable 1: Counts.\nSite Birds", False],
        ["ref-1", "", "Ode, P. Marsh birds.", True],
        ["note-1", "", "At dawn.", False],
    ]
    html = Document.unpack(packed).html
    assert b"count herons" in html
    assert not any(word in html for word in (b"axislabel", b"scrambled", b"foldedword"))


def test_a_papers_text_cannot_instruct_pagefind():
    text = "</p><p data-pagefind-ignore>___PAGEFIND_WEIGHT___9\n"
    html = Document.unpack(search_document(Paper("p", Metadata(text), blocks=[Paragraph(text)]))).html
    assert b"data-pagefind-ignore" not in html
    assert b"___" not in html


def test_another_page_is_indexed_by_section():
    html = (
        '<h1 id="top">Guide<a class="headerlink">¶</a></h1><p>One <em>t</em>wo &amp; three</p>'
        '<div class="added"><div>ours</div>still ours</div><script>code()</script>'
        '<h2 id="keys">Keys</h2><table><tr><td>a</td><td>b</td></tr></table>'
    )
    assert sections_of(page_document("Guide", html)) == [
        ["top", "Guide", "One two & three", False],
        ["keys", "Keys", "a b", False],
    ]
