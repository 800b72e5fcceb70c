"""The limits that the manual states, at their real values, in one build by the command."""

import gzip
import os
import zlib

import pyarrow
import pytest
from PIL import Image
from pyarrow.parquet import write_table

from building.shelves import Shelf
from font_files import file_of, stream
from identity.libraries import paper

MB = 1_000_000
ROW = '{"paper_id": "a", "text": "Eels abound."'
PICTURES = ("heavy.png", "vast.png", "drawn.svg", "fine.png")


def packed(start, unit, size, end=""):
    """Gzip members may follow one another, so a megabyte is packed only once."""
    megabyte = gzip.compress(unit.encode() * (MB // len(unit)))
    return gzip.compress(start.encode()) + megabyte * (size // MB) + gzip.compress(end.encode())


def nested(levels):
    return '{"a": ' * levels + '{"text": "Eels abound."}' + "}" * levels


def parquet_with(*texts):
    file = pyarrow.BufferOutputStream()
    write_table(pyarrow.table({"paper_id": ["cell", "beside"][: len(texts)], "text": texts}), file)
    return file.getvalue()


def pdf_with(entries, megabytes, count=1):
    packer = zlib.compressobj()
    start = packer.compress(bytes(MB)) + packer.flush(zlib.Z_FULL_FLUSH)
    more = packer.compress(bytes(MB)) + packer.flush(zlib.Z_FULL_FLUSH)
    body = f"<<{entries}/Filter/FlateDecode>>stream\n".encode() + start + more * (megabytes - 1) + b"\nendstream"
    return file_of(stream(b""), objects=[body] * count)


REFUSED = {
    "row.jsonl.gz": (lambda: packed(ROW + ', "x": "', "word ", 51 * MB, '"}'), "50 MB"),
    "row.csv.gz": (lambda: packed("paper_id,text\na,", "word ", 51 * MB), "50 MB"),
    "cell.parquet": (lambda: parquet_with("word " * (51 * MB // 5)), "50 MB"),
    "cells.parquet": (lambda: parquet_with("word " * (51 * MB // 5), "Reeds abound."), "50 MB"),
    "values.jsonl.gz": (lambda: packed(ROW + ', "x": [', "0,", 8 * MB, "0]}"), "4,000,000 values"),
    "values.csv.gz": (lambda: packed("paper_id,text\na,b c", ",", 4 * MB), "4,000,000 values"),
    "lists.json.gz": (lambda: packed("[", "[], ", 16 * MB, "[]]"), "4,000,000 lists"),
    "packed.jsonl.gz": (lambda: packed(ROW + "}\n", " " * 99_999 + "\n", 61 * MB), "200 times its size"),
    "rows.csv": (lambda: b"paper_id,text\n" + b"rows,b c\n" * 200_001, "200,000 rows"),
    "deep.json": (lambda: nested(51).encode(), "50 levels"),
    "image.pdf": (lambda: pdf_with("/Subtype/Image", 401), "400 MB"),
    "streams.pdf": (lambda: pdf_with("", 34, count=3), "100 MB"),
}
SPARSE = {"large.bib": "@misc{a, title={Eels}}\n", "large.ris": "TY  - JOUR\n", "large.json": "[\n{},\n[],\n"}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    shelf = Shelf(tmp_path_factory.mktemp("limits"))
    papers = shelf.folder / "papers"
    figures = (f"\n![]({name})\n\nFigure {number}: A wall.\n" for number, name in enumerate(PICTURES, 1))
    shelf.write("papers/moss.md", paper("Late Moss") + "".join(figures))
    shelf.write("papers/drawn.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="80" height="80"/>')
    for name, size in {"heavy.png": (81, 80), "vast.png": (10_000, 8001), "fine.png": (80, 80)}.items():
        Image.new("1", size).save(papers / name)
    os.truncate(papers / "heavy.png", 50 * MB + 1)
    shelf.write("papers/shallow.json", nested(50))
    for name, (content, _) in REFUSED.items():
        (papers / name).write_bytes(content())
    for name, start in SPARSE.items():
        shelf.write(f"papers/{name}", start + "\n" * 100_000)
        os.truncate(papers / name, 500 * MB + 1)
    shelf.lines = shelf.run("build", status=1).splitlines()
    return shelf


def test_each_file_past_a_limit_gets_an_error_that_names_the_limit(built):
    limits = {name: limit for name, (_, limit) in REFUSED.items()} | dict.fromkeys(SPARSE, "500 MB")
    for name, limit in limits.items():
        assert any(line.startswith(f"error: papers/{name}") and limit in line for line in built.lines), built.lines
    assert built.published() == {"moss", "shallow", "beside"}


def test_a_picture_past_a_limit_or_in_svg_is_not_published(built):
    assert [Image.open(path).size for path in built.site.glob("papers/moss/*.[ps][nv]g")] == [(80, 80)]
