"""Other tools' chunk exports, through the one table of field names."""

import json

import pytest

TWO_PAPERS = {"a": ["one one", "two two"], "b": ["three three"]}
CHUNKS = [(paper, index, text) for paper, texts in TWO_PAPERS.items() for index, text in enumerate(texts)]
UUID = "0f0f0f0f-1111-2222-3333-44444444444{}".format

EXPORTS = {
    "langchain": [{"id": None, "page_content": t, "metadata": {"source": f"/home/ann/{p}.pdf"}} for p, _, t in CHUNKS],
    "langchain.js": [
        [[UUID(i), {"pageContent": t, "metadata": {"source": f"{p}.pdf"}}] for p, i, t in CHUNKS],
        {"0": "x"},
    ],
    "llamaindex": {
        "docstore/data": {
            t: {"__data__": {"id_": t, "text": t, "metadata": {"file_path": f"d:\\in\\{p}.pdf", "doc_id": UUID(n)}}}
            for n, (p, _, t) in enumerate(CHUNKS)
        }
    },
    "docling": {"root": [{"text": t, "meta": {"origin": {"filename": f"{p}.pdf"}}} for p, _, t in CHUNKS]},
    "chroma": {"documents": [t for *_, t in CHUNKS], "metadatas": [{"source": f"{p}.pdf"} for p, *_ in CHUNKS]},
    "nested": [{"id": paper, "chunks": texts} for paper, texts in TWO_PAPERS.items()],
    "by file": {f"{paper}.pdf": [{"text": text} for text in texts] for paper, texts in TWO_PAPERS.items()},
    "id names the chunk": [{"id": n, "doc_id": p, "content": t} for n, (p, _, t) in enumerate(CHUNKS)],
    "id names the paper": [{"id": p, "source": "arxiv", "chunk": t} for p, _, t in CHUNKS],
    "id names both": [{"id": f"{p}#{i}", "text": t} for p, i, t in reversed(CHUNKS)],
    "id names the page too": [{"chunk_id": f"{p}_p{i + 1}_c0", "text": t} for p, i, t in CHUNKS],
    "id with a dash": [{"id": f"{p}-{i}", "text": t} for p, i, t in CHUNKS],
    "source names the page": [{"source": f"{p}.pdf:{i}", "text": t} for p, i, t in CHUNKS],
    "doc_id names the chunk": [{"doc_id": f"{p}_chunk_{i}", "file": f"{p}.pdf", "text": t} for p, i, t in CHUNKS],
    "source names the site": [{"paper_title": p, "source": "Socks Online", "text": t} for p, _, t in CHUNKS],
    "metadata as text": [{"text": t, "metadata": json.dumps({"source": f"{p}.pdf"})} for p, _, t in CHUNKS],
    "encoded twice": [json.dumps({"text": t, "source": f"{p}.pdf"}) for p, _, t in CHUNKS],
    "strings by file": {f"{paper}.pdf": texts for paper, texts in TWO_PAPERS.items()},
    "pages": [
        {"id": p, "text": "a taste", "pages": [{"text": "x y", "md": t} for t in ts]} for p, ts in TWO_PAPERS.items()
    ],
    "unknown column": [{"came_from": f"{p}.pdf", "text": t} for p, _, t in CHUNKS],
    "image stubs": [{"file": f"{p}.pdf", "text": t} for p, _, t in CHUNKS] + [{"file": "plot.png", "text": "a plot"}],
}


@pytest.mark.parametrize("name", EXPORTS)
def test_papers_are_told_apart(shelf, name):
    assert shelf.texts(shelf.write("chunks.json", EXPORTS[name])) == TWO_PAPERS
    assert shelf.report.refusals == []


def test_without_a_paper_key_the_file_is_the_paper(shelf):
    rows = [{"id": UUID(n), "text": text} for n, text in enumerate(["a a", "b b"])]
    assert shelf.texts(shelf.write("socks.jsonl", rows)) == {"socks": ["a a", "b b"]}


@pytest.mark.parametrize("column", ["sentence_chunk", "cleaned_text", "Chunks"])
def test_a_column_of_prose_with_a_name_like_texts_is_the_text(shelf, column):
    text = shelf.prose("socks", 5)
    assert shelf.texts(shelf.write("x.csv", f"Document,{column}\na,{text}\n")) == {"a": [text]}


def test_a_long_first_paper_does_not_swallow_the_next(shelf):
    rows = [{"title": "Socks" if n < 250 else "Gloves", "text": f"part {n}"} for n in range(260)]
    assert list(shelf.read(shelf.write("a.jsonl", rows))) == ["Socks", "Gloves"]


@pytest.mark.parametrize("page", ["12", "12.0", "1.2E+01", "1,20E+01"])
def test_what_spreadsheets_and_terminals_add_is_undone(shelf, page):
    shelf.write("a.csv", f"page;text\n{page};\x1b[1mred\x1b[0m\u00a0socks\n")
    [chunk] = shelf.read("a.csv")["a"].chunks
    assert (chunk.page, chunk.text) == (12, "red socks")


def test_options_name_the_columns(shelf):
    shelf.write("a.csv", "Lot,Words,N\nx,second,2\nx,first,1\n")
    assert shelf.texts("a.csv", fields={"text": "words", "paper": "Lot", "order": "N"}) == {"x": ["first", "second"]}


@pytest.mark.parametrize(
    "places",
    [
        [{"chunk_id": "c10"}, {"chunk_id": "c1"}, {"chunk_id": "c2"}],
        [{"chunk_index": "10"}, {"chunk_index": "1"}, {"chunk_index": "2"}],
        [{"page": 2, "chunk_index": 0}, {"page": 1, "chunk_index": 0}, {"page": 1, "chunk_index": 1}],
    ],
)
def test_order_keys_sort_as_numbers(shelf, places):
    rows = [{"doc_id": "a", "text": text} | place for text, place in zip("zxy", places, strict=True)]
    assert shelf.texts(shelf.write("a.jsonl", rows)) == {"a": ["x", "y", "z"]}


def test_pages_count_from_one(shelf):
    rows = [{"text": "a b", "metadata": {"page": page}} for page in (0, 1)] + [{"text": "c", "metadata": {"page": 2}}]
    assert [chunk.page for chunk in shelf.read(shelf.write("a.jsonl", rows))["a"].chunks] == [1, 2, 3]


def test_a_title_that_changes_is_the_sections(shelf):
    rows = [{"source": "a.pdf", "title": title, "text": f"of {title}"} for title in ("Abstract", "1 Socks")]
    paper = shelf.read(shelf.write("a.jsonl", rows))["a"]
    assert paper.metadata.title == ""
    assert [chunk.headings for chunk in paper.chunks] == [("Abstract",), ("1 Socks",)]


def test_a_pdfs_own_properties_are_not_trusted(shelf):
    row = {"page_content": "a b", "metadata": {"source": "a.pdf", "producer": "Word", "title": "x1", "author": "PC"}}
    metadata = shelf.read(shelf.write("a.jsonl", [row]))["a"].metadata
    assert (metadata.title, metadata.authors, metadata.url) == ("", [], "")


def test_elements_become_markdown(shelf):
    html = f"<table>{shelf.prose('socks')}</table>"
    table = {"type": "Table", "text": "x", "metadata": {"text_as_html": html}}
    rows = [{"type": "Title", "text": "Socks"}, {"type": "ListItem", "text": "red ones"}, table]
    assert shelf.texts(shelf.write("a.json", rows)) == {"a": ["## Socks", "- red ones", html]}


VIEWER = """Dataset Viewer
text stringlengths 1 2.5k | pdf_metadata dict | chunk_metadata dict |
|---|---|---|
|a|b|
a *cell that is cu... | {
"id": "late"
} | {
"chunk_type": "body"
} |
# Whole | {
"id": "next"
} | {
"chunk_type": "title"
} |
Subsets and Splits
"""


def test_a_viewers_page_marks_what_it_lacks(shelf):
    papers = shelf.read(shelf.write("copied.txt", VIEWER.replace("\n", "\r\n")))
    assert {name: [(chunk.text, chunk.cut_short) for chunk in paper.chunks] for name, paper in papers.items()} == {
        "late": [("", True), ("|a|b|\na *cell that is cu…*", True)],
        "next": [("# Whole", True)],
    }


def test_a_transcript_loses_the_sites_numbers_and_placeholders(shelf):
    shelf.write("a.txt", "1. 1. Socks •red\n2. 2. None\n3. 3. Gloves ❖ blue\n")
    assert shelf.texts("a.txt") == {"a": ["Socks •red", "", "Gloves ❖ blue"]}


def test_short_rows_with_a_name_and_a_title_each_are_papers(shelf):
    rows = [{"id": name, "title": f"On {name}", "text": f"We count {name}."} for name in ("socks", "gloves")]
    assert shelf.texts(shelf.write("a.jsonl", rows)) == {"socks": ["We count socks."], "gloves": ["We count gloves."]}
