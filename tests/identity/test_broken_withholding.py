"""What withholds a paper is damaged, lost or misplaced, and the text still does not come out."""

import json

import pytest

from identity.libraries import paper
from papershelf.problems import PapershelfError

CLOSED, OPEN = paper("Counting Eels", "secrets"), paper("Late Moss")
RECORD = "@article{a, title={Counting Eels}, full_text={false}}"
ROW = json.dumps({"paper_id": "a", "text": CLOSED})


@pytest.mark.parametrize("rest", ["", "@article{a, title={Count", "@article{q, title={Kelp}}"])
def test_a_paper_stays_withheld_when_its_record_goes(library, rest):
    library.add({"a.md": CLOSED, "b.md": OPEN, "list.bib": RECORD}).build()
    for _ in range(2):
        library.add({"list.bib": rest}).build()
        assert not library.publishes("secrets") and "a stays withheld" in library.messages
    library.add({"list.bib": RECORD.replace("false", "true")}).build()
    assert library.publishes("secrets")


@pytest.mark.parametrize(
    "files",
    [
        {"a.md": CLOSED, "list.bib": RECORD[:-1] + "\n@article{q, title={Kelp}}"},
        {"t.jsonl": ROW + '\n{"paper_id": "a", "full_text": false, "text": "cut'},
        {"t.jsonl": ROW + '\n{"paper_id": "a", "exclude": true}'},
        {"t.csv": "paper_id,text,exclude\na,The secrets are here.,\na,So are these, and more,true\n"},
        {"a.md": CLOSED, "rights.csv": "id,full_text\na,false\n"},
        {"a.md": CLOSED, "Papers.yml": "a: {exclude: true}"},
        {"a.md": CLOSED, "papers.yml.txt": "a: {exclude: true}"},
        {"a.md": CLOSED, "../docs/papers.yml": "a: {exclude: true}"},
    ],
)
def test_withholding_that_cannot_be_obeyed_stops_the_build(library, files):
    with pytest.raises(PapershelfError, match=r"may withhold a paper|is not obeyed"):
        library.add(files).build()
