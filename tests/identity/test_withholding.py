"""What is withheld is published in no way, or the build stops."""

import re
import shutil

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from identity.libraries import paper, pdf, prose
from papershelf.problems import PapershelfError

TITLE = "Counting Eels in Cold Creeks"
CLOSED = paper(TITLE, "secrets", imprint="doi:10.1000/eel.7")
RECORD = f"@article{{lee2020, title={{{TITLE}}}, author={{Lee, Ann}}, eprint={{2101.00001}}, year=2020}}"
GUARD = "# papershelf: private files\n# papershelf: end\n"


@pytest.fixture
def two(library):
    return library.add({"open.md": paper("Late Moss"), "old/closed.md": CLOSED})


@pytest.mark.parametrize(
    "name",
    [
        "closed",
        "Closed.md",
        "old/closed.md",
        "https://example.org/shelf/papers/closed/",
        "10.1000/EEL.7",
        "https://doi.org/10.1000/eel.7",
        "arXiv:2101.00001v2",
        TITLE.lower(),
        "lee2020",
    ],
)
@pytest.mark.parametrize("setting", ["full_text: false", "exclude: true"])
def test_a_paper_is_withheld_by_any_of_its_names(two, name, setting):
    built = two.add({"a.bib": RECORD}).build(f"'{name}': {{{setting}}}")
    assert ("closed" in built) == setting.startswith("full_text")
    assert not two.publishes("secrets") and two.publishes("Late Moss alone")


def test_also_by_its_citation_key_or_a_name_that_another_entry_gives_it(two):
    two.build()
    key = re.search(r"@\w+(?:\{|&#123;)([^,]+),", two.page("closed"))[1]
    for corrections in (f"{key}: {{full_text: no}}", "10.1000/new: {full_text: no}\nclosed: {doi: 10.1000/new}"):
        two.build(corrections)
        assert not two.publishes("secrets")


def test_a_pdf_is_withheld_by_its_stamp_and_gives_no_file(two):
    two.add({"download.pdf": pdf("Salt on Reeds", "brine", stamp="2101.00002v1")})
    two.build("2101.00002: {full_text: false}", publish_pdfs=True)
    assert not two.publishes("brine") and not list(two.folder.glob("docs/papers/download/*"))
    assert "We sum it up." in two.page("download")


@pytest.mark.parametrize(
    "copy",
    [
        {"a.md": CLOSED},
        {"z.pdf": pdf(TITLE, "secrets")},
        {"t.jsonl": [{"paper_id": name, "text": CLOSED} for name in ("x", "y")]},
    ],
    ids=["text", "pdf", "rows"],
)
@pytest.mark.parametrize("options", [{}, {"limit": 1}, {"ids": ["open", "a", "z", "y"]}])
def test_copies_are_withheld_with_it(two, copy, options):
    two.add(copy).build("closed: {full_text: false}", **options)
    assert not two.publishes("secrets")


def test_a_long_copy_under_another_title_is_withheld_too(library):
    library.add({f"{name}.md": paper(f"{name} {name}s", "secrets", sentences=90) for name in ("Draft", "Final")})
    assert len(library.build("Draft: {full_text: false}")) == 2
    assert not library.publishes("secrets")
    library.build("Draft: {full_text: false}\nFinal: {full_text: true}")
    assert "secrets" in library.page("Final")


@pytest.mark.parametrize(
    ("corrections", "expected"),
    [
        ("a: {full_text: false}", {"a": False, "a-2": False}),
        ("a: {exclude: true}", {}),
        ("x/a.md: {exclude: true}", {"a-2": True}),
        ("y/a.md: {exclude: false}\na: {exclude: true}", {"a-2": True}),
        ("full_text: false\nx/a.md: {full_text: true}", {"a": True, "a-2": False}),
        ("a: {full_text: false}\nSocks: {full_text: true}", {"a": False, "a-2": False}),
    ],
)
def test_withholding_reaches_namesakes_and_beats_permission(library, corrections, expected):
    library.add({"x/a.md": paper("Socks"), "y/a.md": paper("Gloves")}).build(corrections)
    assert {name: page.full_text for name, page in library.shelf.papers.items()} == expected


@pytest.mark.parametrize("options", [{}, {"limit": 5}, {"ids": ["closed"]}])
def test_an_entry_that_matches_nothing_stops_the_build(two, options):
    with pytest.raises(PapershelfError, match=r"clsoed is withheld, but it matches no paper.*did you mean closed"):
        two.build("clsoed: {exclude: true}", **options)
    assert not (two.folder / "docs").exists()


def test_unless_the_selection_left_rows_unread(library):
    library.add({"t.jsonl": [{"paper_id": name, "text": paper(f"On {name}")} for name in "abc"]})
    assert list(library.build("c: {full_text: false}", limit=1)) == ["a"]


def test_a_withheld_paper_stays_so_when_renamed_and_stops_the_build_when_it_is_not_recognised(two):
    two.write(".gitignore", GUARD)
    two.build("closed: {full_text: false}")
    two.rename("old/closed.md", "new.md")
    assert "closed" in two.build() and not two.publishes("secrets")
    two.remove("new.md")
    with pytest.raises(PapershelfError, match="matches no paper"):
        two.add({"other.md": paper("Rewritten Throughout", "more secrets")}).build()


@pytest.mark.parametrize("damage", ["", "% nothing left\n", RECORD[:40]])
@pytest.mark.parametrize("options", [{}, {"limit": 1}])
def test_a_bibliography_that_a_match_depends_on_must_be_readable(two, damage, options):
    two.add({"a.bib": RECORD}).build("lee2020: {full_text: false}")
    with pytest.raises(PapershelfError, match=r"while papers/a\.bib cannot be read"):
        two.add({"a.bib": damage}).build(**options)


def test_a_number_is_not_trusted_while_a_namesake_is_unreadable(library):
    library.add({"1/r.md": "", "2/r.md": CLOSED, "3/r.md": paper("Late Moss")})
    with pytest.raises(PapershelfError, match=r"papers/1/r\.md cannot be read"):
        library.build("r-2: {full_text: false}")


def test_a_broken_file_can_be_excluded_but_its_text_not_withheld(two):
    two.add({"bad.pdf": "%PDF-1.4 and no more"}).build("bad: {exclude: true}")
    assert two.refusals == []
    with pytest.raises(PapershelfError, match="its copies cannot be known"):
        two.build("bad: {full_text: false}")


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        ({}, {"corrections": "conf/papers.yml"}, "there is no file conf/papers.yml"),
        ({"papers.yml": "", "papers.yaml": "closed: {exclude: true}"}, {}, "only one can be obeyed"),
        ({"papers.yml.txt": "closed: {exclude: true}"}, {}, "call it papers.yml"),
        ({"papers/papers.yml": "closed: {exclude: true}"}, {}, "withholds closed, but is not obeyed there"),
        ({"docs/a.bib": RECORD}, {"sources": ["papers", "docs/a.bib"]}, "published as it is"),
        ({"docs/my.yml": "closed: {exclude: true}"}, {"corrections": "docs/my.yml"}, "published as it is"),
        ({"docs/files/x.md": CLOSED, "papers.yml": "closed: {exclude: true}"}, {}, "would publish closed.md"),
        ({"papers.yml": "b:\n\ttitle: x"}, {}, "line 2 .* not tabs"),
        ({"papers.yml": "b: {full_text: no}\nb: {title: x}"}, {}, "line 2 has b for the second time"),
        ({"papers.yml": "[{id: b, full_text: no}, {id: b, title: x}]"}, {}, "has b twice"),
        ({"papers.yml": "b:\ntitle: x"}, {}, "indented"),
        ({"papers.yml": "b: " + "[" * 60 + "]" * 60}, {}, "levels"),
        ({"papers.yml": "b: &a [*a]"}, {}, "values"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_what_could_let_text_out_stops_the_build(two, files, options, message):
    for name, text in files.items():
        two.write(name, text)
    with pytest.raises(PapershelfError, match=message):
        two.build(**options)


def test_a_link_from_the_docs_to_a_bibliography_stops_the_build(two):
    two.add({"a.bib": RECORD}).write("docs/index.md", "# Home")
    (two.folder / "docs/files").symlink_to(two.folder / "papers")
    with pytest.raises(PapershelfError, match=r"would publish a\.bib"):
        two.build()


def test_papers_yaml_is_obeyed(two):
    two.write("papers.yaml", "closed: {exclude: true}")
    assert list(two.build()) == ["open"]


@pytest.mark.parametrize(
    ("setting", "is_built"),
    [("titel: x", True), ("ful_text: no", False), ("full_text: nope", False), ("full_text:", False)],
)
def test_a_mistake_never_publishes_what_was_to_be_withheld(two, setting, is_built):
    assert ("closed" in two.build(f"closed:\n  {setting}")) == is_built
    assert two.refusals[0].startswith(f"papers.yml: closed: {setting.partition(':')[0]} ")


@pytest.mark.parametrize(
    "front",
    [
        "---\nfull_text: false\nnotes: private\n---\n",
        f"\ufeff---\r\n# mine\r\n\r\ntitle: {TITLE}: Notes\r\nnotes: private\r\nFull-Text: No\r\n---\r\n",
        "---\nauthors:\n\t- Ann Lee\nexclude: true\nnotes: [private\n...\n",
        "---\nful_text: false\nnotes: private\n---\n",
        "---\nfull_text: true\nfull_text: false\nnotes: private\n---\n",
        "---\nfull_text: false\nnotes: private\n\n",
        '+++\nfull_text = false\nnotes = "private"\n+++\n',
    ],
)
def test_front_matter_is_obeyed_and_never_shown(two, front):
    two.add({"old/closed.md": front + CLOSED, "z.pdf": pdf(TITLE, "secrets")}).build("closed: {full_text: true}")
    assert not two.publishes("secrets") and not two.publishes("private")


def test_only_a_certain_abstract_is_shown(library):
    library.add({"a.md": CLOSED, "b.md": "# Gloves\n\nA first paragraph that is all secrets."}).build(full_text=False)
    assert library.metadata("a").abstract == "We sum it up." and not library.publishes("secrets")


def test_a_clone_without_the_withheld_files_has_the_same_pages(two):
    two.write(".gitignore", GUARD)
    two.add({"gone.md": paper("Hidden Kelp"), "a.bib": RECORD})
    built = two.build("10.1000/eel.7: {full_text: false, tags: [fish]}\ngone: {exclude: true}")
    assert {path.rpartition("/")[2] for path in two.shelf.files.withheld} == {"closed.md", "gone.md"}
    assert not two.publishes("Hidden Kelp")
    clone = two.clone("closed.md", "gone.md")
    for _ in range(2):
        assert clone.build() == built and clone.page("closed") == two.page("closed")
    assert (clone.folder / "papers.lock").read_text() == (two.folder / "papers.lock").read_text()
    clone.add({"z.pdf": pdf(TITLE, "secrets")}).build()
    assert not clone.publishes("secrets")


def test_a_removed_paper_is_not_listed_from_the_lock_file(two):
    two.write(".gitignore", GUARD)
    two.build(full_text=False)
    two.remove("old/closed.md")
    assert list(two.build(full_text=False)) == ["open"]
    shutil.rmtree(two.folder / ".papershelf")
    assert list(two.build(full_text=False)) == ["open"] and not two.publishes(TITLE)


def test_a_workflow_whose_cache_has_seen_the_file_still_lists_the_paper(two):
    two.write(".gitignore", GUARD)
    built = two.build("closed: {full_text: false}")
    clone = two.clone("closed.md")
    shutil.copytree(two.folder / ".papershelf", clone.folder / ".papershelf")
    assert clone.build() == built


@pytest.mark.parametrize(
    ("corrections", "withheld"),
    [("full_text: false\na: {full_text: true}", {"z.md", "t.jsonl"}), ("c: {exclude: true}", {"t.jsonl"})],
)
def test_files_count_as_withheld_though_the_selection_passes_over_their_papers(library, corrections, withheld):
    library.add({"z.md": CLOSED, "t.jsonl": [{"paper_id": name, "text": paper(f"On {name}")} for name in "abc"]})
    library.build(corrections, limit=1)
    assert {path.rpartition("/")[2] for path in library.shelf.files.withheld} == withheld


def test_a_build_says_when_it_publishes_what_the_last_one_withheld(two):
    two.build("closed: {full_text: false}")
    two.build("# closed: {full_text: false}")
    assert "closed: was withheld in the last build, and is now published in full" in two.messages


@pytest.mark.parametrize("corrections", ["closed: {exclude: true}", f"{TITLE}: {{full_text: no}}", "full_text: false"])
def test_a_lost_or_emptied_file_of_corrections_stops_the_build(two, corrections):
    two.build(corrections)
    clone = two.clone("papers.yml")
    clone.build(full_text=False)
    with pytest.raises(PapershelfError, match=r"papers.yml: withheld .*closed, and is now missing or empty"):
        clone.build()
    with pytest.raises(PapershelfError, match="write `full_text: true`"):
        two.build("\n")
    two.build("full_text: true")
    two.build("")
    assert two.publishes("secrets")


def test_so_does_forgetting_to_name_it(two):
    two.write("private.yml", "closed: {full_text: false}")
    two.build(corrections="private.yml")
    with pytest.raises(PapershelfError, match=r"private.yml: withheld closed"):
        two.build()


def test_the_option_withholds_only_for_its_run(two):
    two.build("open: {year: 2020}", full_text=False)
    two.build("")
    assert two.publishes("secrets")


@pytest.mark.parametrize("inner", ["closed:\n    full_text: false", "replace:\n    a: b\n    exclude: true"])
def test_a_setting_that_is_indented_too_far_stops_the_build(two, inner):
    with pytest.raises(PapershelfError, match="indented too far"):
        two.build(f"open:\n  {inner}\n")


@pytest.mark.parametrize(
    "copy", [paper("For the Editor", "secrets"), paper(TITLE, "more secrets")], ids=["text", "title"]
)
def test_the_same_text_or_a_telling_title_makes_a_copy_and_a_note(two, copy):
    two.add({"x.md": copy}).build("closed: {full_text: false}")
    assert not two.publishes("secrets") and "x seems to be a copy of closed" in two.messages
    two.build("closed: {full_text: false}\nx: {full_text: true}")
    assert two.publishes("secrets") and "copy" not in two.messages


@pytest.mark.parametrize("selection", [{"limit": 1}, {"categories": ["cs"]}, {"ids": ["a"]}])
@pytest.mark.parametrize("ending", ["jsonl", "parquet"])
def test_a_selection_hides_neither_the_original_of_a_copy_nor_a_wrong_id(library, selection, ending):
    texts = {"a": CLOSED, "b": paper("Late Moss"), "c": paper("Kelp"), "closed": CLOSED}
    rows = [
        {"paper_id": name, "text": texts[name], "categories": "cs.LG" if name == "a" else "q-bio"} for name in texts
    ]
    if ending == "jsonl":
        library.add({"t.jsonl": rows})
    else:
        pq.write_table(pa.Table.from_pylist(rows * 100).sort_by("paper_id"), library.folder / "papers/t.parquet", 100)
    assert list(library.build("closed: {full_text: false}", **selection)) == ["a"]
    assert not library.publishes("secrets")
    with pytest.raises(PapershelfError, match="closd is withheld, but it matches no paper"):
        library.build("closd: {full_text: false}", **selection)


def test_front_matter_in_a_tables_first_row_is_obeyed_and_never_shown(library):
    row = {"paper_id": "a", "text": f"---\nfull_text: false\nnotes: private\n---\n{CLOSED}"}
    assert library.add({"t.jsonl": [row]}).build() == {"a": TITLE}
    assert not library.publishes("secrets") and not library.publishes("private")


@pytest.mark.parametrize(
    "text",
    [
        "## Abstract\n\nWe sum.\n\n{body}\n\n{body}",
        "Abstract: We sum. 1 Introduction {body}",
        "Abstract\nWe sum.\nINTRODUCTION\n{body}",
        "## Abstract\n\nWe sum.\n\nKeywords: eels, creeks. The text runs on with its secrets\n\n## 1 Method\n\n{body}",
    ],
    ids=["slight", "run-in", "lines", "keywords"],
)
def test_an_abstract_or_keywords_that_run_on_are_cut(library, text):
    library.add({"a.md": f"# {TITLE}\n\nAnn Lee\n\n{text.format(body=prose('secrets'))}"}).build(full_text=False)
    assert library.metadata("a").abstract == "We sum." and not library.publishes("secrets")


def test_a_file_that_git_would_have_is_missed_in_a_clone(two):
    two.write(".gitignore", "site/")
    two.build("closed: {full_text: false}")
    with pytest.raises(PapershelfError, match="closed is withheld, but it matches no paper"):
        two.clone("closed.md").add({"v2.md": paper("An Eel Census", "new secrets")}).build()


def test_a_file_that_is_renamed_before_there_is_a_lock_file_stays_withheld(two):
    two.build("closed: {full_text: false}")
    (two.folder / "papers.lock").unlink()
    two.rename("old/closed.md", "z.md")
    built = two.add({"closed.md": paper("Wet Kelp")}).build()
    assert (built["closed"], built["closed-2"]) == (TITLE, "Wet Kelp") and not two.publishes("secrets")


@pytest.mark.parametrize("is_emptied", [False, True])
def test_front_matter_still_withholds_a_copy_when_its_file_is_lost(two, is_emptied):
    two.add({"old/closed.md": f"---\nfull_text: false\n---\n{CLOSED}", "z.pdf": pdf(TITLE, "secrets")}).build()
    clone = two.clone("closed.md").add({"old/closed.md": ""} if is_emptied else {})
    for _ in range(2):
        assert TITLE in clone.build().values() and not clone.publishes("secrets")
    two.add({"old/closed.md": CLOSED}).build()
    assert two.publishes("secrets")


def test_the_message_names_the_paper_that_has_overwritten_a_withheld_one(two):
    two.build("closed: {full_text: false}")
    with pytest.raises(PapershelfError, match="closed-2 has its name, but another title and text"):
        two.add({"old/closed.md": paper("Wet Kelp")}).build()
