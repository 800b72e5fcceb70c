"""Records as people type them, and edited books."""

import json

import pytest

from identity.libraries import Library
from papershelf.hosting.public_bibliography import public_copy
from papershelf.readers.sources.files import SourceFile

RIS = "TY  - BOOK\nID  - eels\nTI  - Eels and\nT1-weighted Images\nED  - Lee, Ann\nN1  - dull\nPY  - 2020\nER  - \n"
CSL = {"id": "eels", "type": "book", "title": "Eels", "editor": [{"family": "Lee", "given": "Ann"}]}


@pytest.mark.parametrize("joint", ["  – ", " — ", " - ", "\t- ", "  -", "- "])
def test_an_ris_tag_is_read_however_its_dash_is_typed(tmp_path, joint):
    library = Library(tmp_path).add({"a.ris": RIS.replace("  - ", joint)})
    assert library.build() == {"eels": "Eels and T1-weighted Images"} and library.metadata("eels").year == 2020
    assert "dull" not in public_copy(SourceFile(tmp_path / "papers/a.ris", "a.ris"))


@pytest.mark.parametrize(
    "files", [{"a.ris": RIS}, {"a.bib": "@book{eels, title={Eels}, editor={Lee, Ann}}"}, {"a.json": json.dumps([CSL])}]
)
def test_an_edited_book_is_listed_and_exported_under_its_editors(tmp_path, files):
    library = Library(tmp_path).add(files)
    assert list(library.build(authors=["Ann Lee"])) == ["eels"]
    assert "Edited by Ann Lee" in library.page("eels")
    assert "editor = {Lee, Ann}" in (tmp_path / "docs/catalogue/library.bib").read_text()
    assert "Edited by Ann Lee" in (tmp_path / "docs/catalogue/index.md").read_text()
