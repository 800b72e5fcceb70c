"""Text stays withheld when a name is ambiguous, or when the paper that is withheld is not one that the build shows."""

import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from identity.libraries import paper, pdf, prose
from papershelf.hosting.public_bibliography import public_copy
from papershelf.problems import PapershelfError
from papershelf.readers.sources.files import SourceFile

CLOSED, OPEN = paper("Counting Eels in Cold Creeks", "secrets"), paper("Late Moss")
WITHHELD = "---\nfull_text: false\n---\n"


@pytest.mark.parametrize("selection", [{}, {"limit": 1}])
@pytest.mark.parametrize("name", ["report", "papers/report/"])
def test_a_permission_that_namesakes_could_share_stops_the_build(library, name, selection):
    library.add({"2020/report.md": CLOSED, "2021/report.md": OPEN})
    with pytest.raises(PapershelfError, match="name the paper by its file's path"):
        library.build(f"{name}: {{full_text: true}}", full_text=False, **selection)
    library.build("2021/report.md: {full_text: true}", full_text=False)
    assert library.publishes("Late Moss alone") and not library.publishes("secrets")


def test_a_recorded_permission_stays_with_its_paper(library):
    library.add({"2021/report.md": OPEN}).build("full_text: false\nreport: {full_text: true}")
    library.add({"2020/report.md": CLOSED}).build()
    assert library.publishes("Late Moss alone") and not library.publishes("secrets")


def test_without_a_lock_file_a_page_does_not_pass_to_a_namesake_that_replaced_its_paper(library):
    library.add({"2021/report.md": paper("Late Moss", sentences=90)})
    library.build("full_text: false\nreport: {full_text: true}")
    (library.folder / "papers.lock").unlink()
    library.remove("2021/report.md")
    assert list(library.add({"2020/report.md": CLOSED.replace("sum it up", "count")}).build()) == ["report-2"]
    assert not library.publishes("secrets")


@pytest.mark.parametrize("selection", [{"ids": ["copy"]}, {"limit": 1}])
@pytest.mark.parametrize("start", ["", "\ufeff", "\n"])
@pytest.mark.parametrize("ending", ["jsonl", "parquet"])
def test_a_selection_does_not_hide_front_matter_in_a_table(library, ending, start, selection):
    texts = {"copy": CLOSED, "open": OPEN, "closed": (start + WITHHELD).replace("\n", "\r\n") + CLOSED}
    rows = [{"paper_id": name, "text": text} for name, text in texts.items()]
    if ending == "jsonl":
        library.add({"t.jsonl": rows})
    else:
        pq.write_table(pa.Table.from_pylist(rows), library.folder / "papers/t.parquet", row_group_size=1)
    assert list(library.build(**selection)) == ["copy"] and not library.publishes("secrets")


@pytest.mark.parametrize("selection", [{"ids": ["a"]}, {"limit": 1}])
@pytest.mark.parametrize("is_table", [True, False])
def test_a_selection_does_not_hide_the_paper_that_a_record_withholds(library, is_table, selection):
    texts = {"a": "## 4 Results\n\n" + prose("secrets", 8), "b": OPEN, "c": CLOSED}
    rows = [{"paper_id": name, "text": text} for name, text in texts.items()]
    library.add({"t.jsonl": rows} if is_table else {f"{name}.md": text for name, text in texts.items()})
    library.add({"list.bib": "@article{c, title={Counting Eels in Cold Creeks}, full_text={false}}"})
    for _ in range(2):
        assert list(library.build(**selection)) == ["a"] and not library.publishes("secrets")


@pytest.mark.parametrize("notes", ["", paper("My Notes", sentences=40)])
def test_front_matter_also_withholds_the_pdf_beside_it(library, notes):
    library.add({"a.md": WITHHELD + notes, "a.pdf": pdf("Counting Eels", "secrets")}).build()
    assert not any(page.full_text for page in library.shelf.papers.values())


def test_a_file_that_is_too_long_to_read_still_withholds(library):
    library.add({"a.md": WITHHELD + "eels " * 4_100_000, "copy.pdf": pdf("Counting Eels", "secrets")})
    with pytest.raises(PapershelfError, match="withholds its paper, but is larger than 20 MB"):
        library.build()


def test_the_public_copy_of_a_bibliography_withholds_what_it_does(tmp_path):
    path = tmp_path / "list.json"
    path.write_text(json.dumps([{"title": "Eels", "note": "mine", "exclude": True}]))
    assert json.loads(public_copy(SourceFile(path, path.name))) == [{"title": "Eels", "exclude": True}]


@pytest.mark.parametrize(
    "top",
    [
        "—\nfull_text: false\n—",
        "# Eels\n\n---\nexclude: yes\n---",
        '{\n"full_text": false\n}',
        "---\n{exclude: true}\n---",
    ],
)
@pytest.mark.parametrize("is_table", [True, False])
def test_mistyped_front_matter_still_withholds(library, top, is_table):
    text = f"{top}\n{CLOSED}"
    library.add({"t.jsonl": [{"paper_id": "a", "text": text}]} if is_table else {"a.md": text}).build()
    assert not library.publishes("secrets") and "is obeyed" in library.messages


@pytest.mark.parametrize("setting", ["publish: false", "abstract_only: true"])
def test_an_invented_switch_leaves_the_paper_out(library, setting):
    assert list(library.add({"a.md": CLOSED, "b.md": OPEN}).build(f"a: {{{setting}}}")) == ["b"]
