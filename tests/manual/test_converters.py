"""What inputs.md promises of other tools' output, on one folder that holds it all."""

import json

import pyarrow
import pytest
from pyarrow.parquet import write_table
from selectolax.lexbor import LexborHTMLParser

from building.shelves import Shelf
from identity.libraries import paper, prose

CELLS = ["Wall", "Shoots", "North", "31"]
PIPES = "Table 1: Counts.\n\n| Wall | Shoots |\n|---|---|\n| North | 31 |"
HTML = "<table><tr><td>Wall</td><td>Shoots</td></tr><tr><td>North</td><td>31</td></tr></table>"
TABULAR = "\\begin{tabular}{|l|r|}\n\\hline Wall & Shoots \\\\\n\\hline North & 31 \\\\\n\\hline\n\\end{tabular}"
NOTE = "Only in dry years."
# Each has a formula, a table, and a note and a page marker where the converter writes them.
DIALECTS = {
    "marker": (
        '<span id="page-0-0"></span>It is $\\frac{a}{b}$ thick.<sup>[1](#page-0-1)</sup>\n\n$$y = x^2 \\tag{1}$$\n\n'
        f'{PIPES}\n\n<span id="page-0-1"></span><sup>1</sup>{NOTE}\n\n{{1}}{"-" * 48}'
    ),
    "mineru": (
        "It is $\\frac { a } { b }$ thick.\n\n$$\ny = x ^ { 2 }\n$$\n\n"
        f"Table 1: Counts.  \n\n<html><body>{HTML}</body></html>"
    ),
    "docling": f"It is $\\frac{{a}}{{b}}$ thick.\n\n$$y = x^2$$\n\n{PIPES}\n\n<!-- image -->\n\n<!-- page break -->",
    "nougat": (
        f"It is \\(\\frac{{a}}{{b}}\\) thick.1\n\nFootnote 1: {NOTE}\n\n\\[y=x^{{2}} \\tag{{1}}\\]\n\n"
        f"\\begin{{table}}\n{TABULAR}\n\\end{{table}}\nTable 1: Counts.\n\n[MISSING_PAGE_EMPTY:2]"
    ),
    "mathpix": (
        "\\subsection*{1.1 Depth}\n\nIt is \\(\\frac{a}{b}\\) thick. \\({ }^{1}\\)\n\\[\ny=x^{2}\n\\]\n\n"
        f"{TABULAR}\n\nTable 1: Counts.\n\\footnotetext{{\n\\({{ }}^{{1}}\\) {NOTE}\n}}"
    ),
    "mistral": (
        f"It is $\\frac{{a}}{{b}}$ thick. ${{ }}^{{1}}$\n\n$$\ny=x^{{2}}\n$$\n\n{PIPES}\n\n"
        f"[^0]\n[^0]:    ${{ }}^{{1}}$ {NOTE}"
    ),
    "pymupdf4llm": (
        "It is _thick_ there.\n\nTable 1: Counts.\n\n|**Wall**|**Shoots**|\n|---|---|\n|North|31|\n\n"
        "**==> picture [120 x 60] intentionally omitted <==**\n\n--- end of page=0 ---"
    ),
}
LEFTOVERS = ["\\", "$", "{", "<", "[", "---", "==>", "page", "Footnote 1"]


def chunks(name):
    texts = paper(f"On {name}").split("\n\n## ")
    return [{"text": "## " * bool(n) + text, "metadata": {"source": f"{name}.pdf"}} for n, text in enumerate(texts)]


def numbered(values):
    """As in a frame whose first rows were filtered out."""
    return dict(enumerate(values, 5))


def elements(name):
    kinds = [("Title", f"On {name}"), ("Title", "1 Introduction"), ("NarrativeText", prose(f"On {name}"))]
    kinds += [("ListItem", "wet walls"), ("ListItem", "dry walls"), ("Table", " ".join(CELLS))]
    about = {"filename": f"{name}.pdf", "filetype": "application/pdf", "languages": ["eng"], "page_number": 1}
    rows = [{"type": kind, "element_id": f"{n:032x}", "text": text} for n, (kind, text) in enumerate(kinds)]
    return [row | {"metadata": about | ({"text_as_html": HTML} if row["type"] == "Table" else {})} for row in rows]


COLUMNS = ["text", "metadata"]
EXPORTS = {  # all but the first are the layouts of pandas' `to_json`
    "unstructured": lambda _: elements("unstructured"),
    "records": list,
    "indexed": numbered,
    "columns": lambda rows: {column: numbered(row[column] for row in rows) for column in COLUMNS},
    "split": lambda rows: {"columns": COLUMNS, "index": [*numbered(rows)], "data": [[*row.values()] for row in rows]},
    "table": lambda rows: {
        "schema": {"fields": [{"name": name, "type": "string"} for name in COLUMNS], "primaryKey": ["index"]},
        "data": [{"index": number} | row for number, row in enumerate(rows)],
    },
}


@pytest.fixture(scope="module")
def articles(tmp_path_factory):
    shelf = Shelf(tmp_path_factory.mktemp("converters"))
    for name, text in DIALECTS.items():
        ending = "mmd" if name in ("nougat", "mathpix") else "md"
        shelf.write(f"papers/{name}.{ending}", f"{paper(f'On {name}')}\n{text}\n\n## 2 Roofs\n\n{prose(name)}\n")
    for number, (name, export) in enumerate(EXPORTS.items()):
        shelf.write(f"papers/export-{number}.json", json.dumps(export(chunks(name))))
    rows = (f'{number},"{row["text"]}",{row["metadata"]}\n' for number, row in enumerate(chunks("csv")))
    shelf.write("papers/frame.csv", ",text,metadata\n" + "".join(rows))
    rows = [row | {"__index_level_0__": number} for number, row in enumerate(chunks("parquet"))]
    write_table(pyarrow.Table.from_pylist(rows), shelf.folder / "papers/frame.parquet")
    shelf.run("build")
    assert shelf.published() == {*DIALECTS, *EXPORTS, "csv", "parquet"}
    return {name: LexborHTMLParser(shelf.page(name)).css_first("article") for name in shelf.published()}


def texts(article, selector):
    return [node.text().strip() for node in article.css(selector)]


@pytest.mark.parametrize("name", DIALECTS)
def test_a_converters_markdown_is_read_in_its_own_dialect(articles, name):
    article, source = articles[name], DIALECTS[name]
    assert (texts(article, "th, td"), texts(article, "figcaption")) == (CELLS, ["Table 1: Counts."])
    assert [len(article.css(part)) for part in ("p mfrac", "math[display=block] msup")] == ["frac" in source] * 2
    assert [NOTE in note for note in texts(article, "[role=doc-endnotes] li")] == [True] * (NOTE in source)
    assert len(article.css("[role=doc-noteref]")) == (NOTE in source)
    assert [mark for mark in LEFTOVERS if mark in " ".join(texts(article, "p:not([class]), h2, h3"))] == []


@pytest.mark.parametrize("name", [*EXPORTS, "csv", "parquet"])
def test_an_export_from_unstructured_or_pandas_needs_no_options(articles, name):
    assert texts(articles[name], "h1") == [f"On {name}"] and "1 Introduction" in texts(articles[name], "h2")
    assert prose(f"On {name}") in texts(articles[name], "p")


def test_unstructureds_lists_and_tables_are_kept(articles):
    assert texts(articles["unstructured"], "article > ul li, th, td") == ["wet walls", "dry walls", *CELLS]
