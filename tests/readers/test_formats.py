"""The same rows give the same papers in every format, and a bad row costs only itself."""

import csv
import gzip
import io
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from papershelf.readers import Selection, limits

EXPECTED = {"1706.02670": ['Café, "one"\nline | two', "second part"], "b": ["other paper"]}


@pytest.fixture
def rows(shelf):
    first, second = EXPECTED["1706.02670"]
    both = ("cs.LG", "cs.CL")
    return [
        shelf.row("1706.02670", first, "A", both),
        shelf.row("b", "other paper"),
        shelf.row("1706.02670", second, "A", both),
    ]


def as_csv(rows, **dialect):
    stream = io.StringIO()
    csv.writer(stream, **dialect).writerows([rows[0], *(row.values() for row in rows)])
    return stream.getvalue()


def as_arrow(rows, writer):
    table, sink = pa.Table.from_pylist(rows), io.BytesIO()
    with writer(sink, table.schema) as stream:
        stream.write_table(table)
    return sink.getvalue()


def as_lines(rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


FORMS = {
    "a.parquet": lambda rows: as_arrow(rows, pq.ParquetWriter),
    "stream.arrow": lambda rows: as_arrow(rows, pa.ipc.new_stream),
    "file.arrow": lambda rows: as_arrow(rows, pa.ipc.new_file),
    "a.jsonl": as_lines,
    "lines.json": as_lines,
    "array.json": json.dumps,
    "indented.JSONL": lambda rows: "\n".join(json.dumps(row, indent=2) for row in rows),
    "windows.jsonl": lambda rows: as_lines(rows).replace("\n", "\r\n\r\n").encode("utf-16"),
    "a.jsonl.gz": lambda rows: gzip.compress(as_lines(rows).encode()),
    "columns.json": lambda rows: json.dumps({name: dict(enumerate(row[name] for row in rows)) for name in rows[0]}),
    "a.csv": as_csv,
    "numpy.csv": lambda rows: as_csv(rows).replace("['cs.LG', 'cs.CL']", "array(['cs.LG', 'cs.CL'], dtype=object)"),
    "excel.csv": lambda rows: ("My papers;;;\r\n;;;\r\n" + as_csv(rows, delimiter=";")).encode("cp1252"),
    "capitals.csv": lambda rows: (
        as_csv(rows, delimiter="|").replace("markdown_text", "Markdown Text").encode("utf-8-sig")
    ),
    "padded.csv": lambda rows: as_csv(rows).replace("markdown_text", "markdown_text\0"),
    "strings.parquet": lambda rows: as_arrow(
        [row | {"pdf_metadata": json.dumps(row["pdf_metadata"])} for row in rows], pq.ParquetWriter
    ),
    "a.tsv": lambda rows: as_csv(rows, delimiter="\t").encode("utf-16"),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_papers(shelf, rows, name):
    assert shelf.texts(shelf.write(name, FORMS[name](rows))) == EXPECTED
    assert shelf.report.refusals == shelf.report.notices == []
    metadata = shelf.read(name)["1706.02670"].metadata
    assert (metadata.title, metadata.categories, metadata.arxiv_id) == ("A", ["cs.LG", "cs.CL"], "1706.02670")


def test_shards_are_read_in_the_order_of_their_numbers(shelf, rows):
    shelf.write("data/part-10.jsonl", rows[2:])
    shelf.write("data/part-2.jsonl", rows[:2])
    assert shelf.texts("data") == shelf.texts("data/*.jsonl") == EXPECTED


def test_an_id_written_as_a_number_keeps_its_zero(shelf):
    assert list(shelf.read(shelf.write("a.jsonl", '{"paper_id": 1706.02670, "text": "a b"}'))) == ["1706.02670"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"markdown_text": "cut', "not valid JSON"),
        (b"[1]", "not an object"),
        (b'{"markdown_text": null, "pdf_metadata": {"id": "a"}}', "has no text"),
        (b'{"markdown_text": "a b"}', "names no paper"),
        (b'{"markdown_text": "caf\xe9"}', "not UTF-8"),
        (b"[" * 100_000, "nested more than"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_row_is_named_and_leaves_a_gap(shelf, line, cause):
    before, after = (as_lines([shelf.row("a", text)]).encode() for text in ("one", "two"))
    paper = shelf.read(shelf.write("a.jsonl", before + line + b"\n" + after))["a"]
    assert [(chunk.text, chunk.cut_short) for chunk in paper.chunks] == [("one", True), ("two", False)]
    [refusal] = shelf.report.refusals
    assert refusal.startswith("a.jsonl, row 2: ") and cause in refusal


def test_a_row_with_too_many_cells_is_named(shelf):
    assert shelf.texts(shelf.write("a.csv", "paper_id,text\na,one, two\nb,three\n")) == {"b": ["three"]}
    assert shelf.report.refusals[0].startswith("a.csv, row 2: has 3 cells, but the header has 2")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("missing.md", None, "no such file"),
        ("a.jsonl", "", "is empty"),
        ("a.md", " \n", "has no text"),
        ("a.parquet", "PAR1 and no more", "is damaged"),
        ("a.parquet", "version https://git-lfs.github.com/spec/v1", "git lfs pull"),
        ("a.jsonl.gz", "not packed", "cannot be read"),
        ("a.json", '[{"text": "a"', "not valid JSON"),
        ("a.docx", "PK", "not in a known format"),
        ("a.csv", "foo,bar\n1,2\n", "found foo, bar; name the right one with the option `fields"),
        ("a.csv", "text,content\na b,c d\n", "more than one column may hold the text: text, content"),
        ("a.csv", "lot,chunk_index,text\nx,0,a b\ny,0,c d\n", "seems to hold several papers"),
    ],
)
def test_a_bad_source_gets_one_line_and_the_rest_is_read(shelf, name, content, cause):
    if content is not None:
        shelf.write(name, content)
    assert list(shelf.read(name, shelf.write("good.md", "# Good"))) == ["good"]
    [refusal] = shelf.report.refusals
    assert refusal.startswith(f"{name}: ") and cause in refusal and "\n" not in refusal


def test_a_packed_file_is_measured_unpacked(shelf):
    assert not shelf.read(shelf.write("a.md.gz", gzip.compress(b"a" * (limits.LONGEST_PAPER + 1), 1)))
    assert "larger than 20 MB" in shelf.report.refusals[0]


@pytest.mark.parametrize("name", ["a.parquet", "a.jsonl"])
@pytest.mark.parametrize(
    ("selection", "expected"),
    [
        (Selection(limit=2), ["p0", "p1"]),
        (Selection(ids=("p700", "P3")), ["p3", "p700"]),
        (Selection(categories=("math",), limit=2), ["p600", "p601"]),
    ],
)
def test_a_selected_paper_gets_all_of_its_rows(shelf, name, selection, expected):
    rows = [shelf.row(f"p{n}", text, "", ["math.CO" if n >= 600 else "cs.LG"]) for text in "ab" for n in range(800)]
    if name == "a.parquet":
        pq.write_table(pa.Table.from_pylist(rows), shelf.root / name, row_group_size=100)
    else:
        shelf.write(name, rows)
    assert shelf.texts(name, selection=selection) == {paper: ["a", "b"] for paper in expected}
