"""What inputs.md, addresses.md, bibliographies.md, corrections.md and jats.md promise, from files to pages."""

import gzip
import io
import json
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from PIL import Image
from selectolax.lexbor import LexborHTMLParser

from identity.libraries import paper, pdf, prose
from papershelf.problems import PapershelfError
from readers.test_exports import EXPORTS

JATS = (Path(__file__).parents[1] / "jats/ponds.xml").read_text(encoding="utf-8")
EELS, MOSS = "Counting Eels in Cold Creeks", "Late Moss on Old Northern Walls"
BIBTEX = f"@article{{lee21, title={{{EELS}}}, author={{Lee, Ann and Wu, Bo}}, year=2021, journal={{Creek Notes}}}}"


def picture(kind):
    stream = io.BytesIO()
    Image.new("RGB", (120, 90), "teal").save(stream, kind)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("eels.md", paper(EELS)),
        ("eels.mmd", paper(EELS)),
        ("eels.txt", paper(EELS)),
        ("eels.nxml", JATS.replace("Tides in <italic>Small</italic> Ponds", EELS)),
        ("eels.tsv", f"title\ttext\n{EELS}\t{prose('eels')}\n"),
        ("eels.bib", BIBTEX.replace("lee21", "eels")),
        ("eels.ris", f"TY  - JOUR\nID  - eels\nTI  - {EELS}\nAU  - Lee, Ann\nER  - \n"),
    ],
    ids=lambda value: value[:9],
)
def test_each_kind_may_be_gzipped(library, name, text):
    assert library.add({f"{name}.gz": gzip.compress(text.encode())}).build() == {"eels": EELS}


@pytest.mark.parametrize("encoding", ["utf-16", "utf-32"])
def test_json_text_and_yaml_may_be_in_a_wide_encoding(library, encoding):
    table = json.dumps([{"paper_id": "a", "title": "Æbler", "text": prose("a")}], ensure_ascii=False)
    library.add({"a.json": table.encode(encoding), "b.md": paper("Søer").encode(encoding), "c.md": paper("C")})
    assert library.build("c: {title: Åer}".encode(encoding)) == {"a": "Æbler", "b": "Søer", "c": "Åer"}


def test_rows_of_a_paper_may_lie_apart_and_columns_at_any_depth(library):
    def chunk(name, order):
        return {"Page-Content": prose(f"{name}{order}"), "a": {"b": {"PAPER ID": name, "Chunk Index": order}}}

    library.add({"a.jsonl": [chunk("eels", 2), chunk("moss", 0), chunk("eels", 0)], "b.jsonl": [chunk("eels", 1)]})
    assert set(library.build()) == {"eels", "moss"}
    places = [library.page("eels").index(f"about eels{order}") for order in range(3)]
    assert places == sorted(places)


def test_of_an_ambiguous_date_only_the_year_is_kept(library):
    library.add({"a.jsonl": [{"paper_id": "a", "text": paper(EELS), "date": "03/04/2021"}]}).build()
    [item] = json.loads((library.folder / "docs/catalogue/library.json").read_text(encoding="utf-8"))
    assert item["issued"] == {"date-parts": [[2021]]}


def test_toml_front_matter_is_obeyed_and_its_other_fields_are_private(library):
    front = f'+++\ntitle = "{EELS}"\nfull_text = false\nverdict = "dreary"\n+++\n'
    assert library.add({"a.md": front + paper("Draft", "secrets")}).build() == {"a": EELS}
    assert not library.publishes("secrets") and not library.publishes("dreary")


def test_folders_are_read_to_any_depth_but_for_hidden_ones_and_tools(library):
    names = ("a/b/c/deep.md", ".hidden/one.md", "node_modules/two.md", "eels/full.md", "moss/paper.md", "a b&c.md")
    library.add({name: paper(f"On {name[:4]} number {number}") for number, name in enumerate(names)})
    library.add({"counts.csv": "day,depth\n1,2\n2,3\n"})
    assert set(library.build()) == {"deep", "eels", "moss", "a-b-c"}
    assert "counts.csv" in library.messages and not library.refusals


def test_of_two_texts_the_first_is_shown_unless_it_is_much_shorter(library):
    library.add({"a.md": paper(EELS, sentences=12), "b.md": paper(EELS, sentences=60) + "\nThe long one ends."})
    assert library.build() == {"a": EELS}
    assert "The long one ends." in library.page("a") and "b.md" in library.messages


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("deep.jsonl", '{"a": ' * 60 + '{"text": "Eels."}' + "}" * 60),
        ("long.md", paper(EELS) + "{padding}"),
        ("long.xml", JATS.replace("Wait.", "{padding}")),
    ],
    ids=["nesting", "text", "jats"],
)
def test_a_file_past_a_limit_is_named_and_the_rest_is_built(library, name, content):
    content = content.replace("{padding}", "eel " * 5_300_000)
    assert library.add({name: content, "moss.md": paper(MOSS)}).build() == {"moss": MOSS}
    [refusal] = library.refusals
    assert name in refusal


def test_an_address_outlasts_a_move_and_a_change_from_markdown_to_pdf(library):
    library.add({"eels.md": paper(EELS)}).build()
    library.remove("eels.md")
    assert library.add({"2021/download.pdf": pdf(EELS)}).build() == {"eels": EELS}


def test_a_paper_takes_the_new_id_that_its_table_gives_it(library):
    for name in ("first", "second"):
        assert library.add({"a.jsonl": [{"paper_id": name, "text": paper(EELS)}]}).build() == {name: EELS}


def test_a_record_without_a_key_is_named_by_its_doi_or_title(library):
    library.add({"a.ris": f"TY  - JOUR\nTI  - {EELS}\nDO  - 10.1000/eels\nER  - \nTY  - JOUR\nTI  - Moss\nER  - \n"})
    assert {name.lower() for name in library.build()} == {"10.1000-eels", "moss"}


def test_which_source_of_a_fact_wins(library):
    front = f"---\ntitle: {EELS}\nauthors: [Ann Lee, Bo Wu]\nvenue: Front Letters\n---\n"
    library.add({"a.jsonl": [{"paper_id": "a", "venue": "Column Letters", "text": front + paper(EELS)}]}).build()
    assert "Front Letters" in library.page("a")
    library.add({"a.bib": BIBTEX}).build()
    assert "Creek Notes" in library.page("a")
    library.build("a: {venue: Mended Letters}")
    assert "Mended Letters" in library.page("a")


def test_records_get_pages_by_default_only_while_there_is_no_text(library):
    assert library.add({"a.bib": BIBTEX}).build() == {"lee21": EELS}
    assert library.add({"moss.md": paper(MOSS)}).build() == {"moss": MOSS}
    assert "--records" in library.messages


def test_names_and_latex_in_a_record_reach_the_page_and_its_notes_do_not(library):
    library.add(
        {
            "a.bib": r"""@article{a, title={M\"{u}ller on $10^{9}$ t of CO<sub>2</sub>}, year=2020,
            author={King, Jr., Martin Luther and {The Sock Trust} and Wei Wang 0001 and Lee$^*$, Ann and others},
            annote={dreary}, note={dreary}, file={/home/dreary/a.pdf}}"""
        }
    )
    assert library.build() == {"a": "Müller on 10⁹ t of CO₂"}
    assert all(name in library.page("a") for name in ("Martin Luther King", "[The Sock Trust]", "[Wei Wang]", "et al."))
    assert "[Ann Lee]" in library.page("a") and not library.publishes("dreary")


def test_authors_selects_from_every_kind_of_source(library):
    library.add({"a.md": paper(EELS, authors="Ana Ruiz Soto and Bo Wu"), "b.md": paper(MOSS), "c.xml": JATS})
    library.add({"d.pdf": pdf("Salt and Reeds", authors="A. Ruiz Soto and Bo Wu")})
    assert set(library.build(authors=["Ana Ruiz Soto"])) == {"a", "c", "d"}


def test_the_remaining_settings_reach_the_page(library):
    library.add({"a.md": paper(EELS)}).build(
        "a: {doi: 'https://doi.org/10.1000/eels', arxiv_id: 'https://arxiv.org/abs/2101.00001', categories: [cs.SD],"
        " url: 'https://example.org/eels', abstract: Eels abound., authors: [{given: Jan, family: van Dam}]}"
    )
    for words in ("doi.org/10.1000/eels", "2101.00001", "cs.SD", "example.org/eels", "Eels abound.", "Jan van Dam"):
        assert words in library.page("a")


def test_text_is_withheld_by_default_and_allowed_one_by_one(library):
    library.add({"mine.md": paper(EELS, "openness"), "theirs.md": paper(MOSS, "secrets")})
    library.build("full_text: false\nmine:\n  full_text: true\n")
    assert library.publishes("openness") and not library.publishes("secrets")


def test_a_correction_that_names_a_setting_twice_stops_the_build(library):
    with pytest.raises(PapershelfError, match="line 3"):
        library.add({"a.md": paper(EELS)}).build("a:\n  year: 2020\n  year: 2021\n")


def test_spellings_of_an_author_are_joined_unless_papers_yml_says_otherwise(library):
    def entries():
        page = (library.folder / "docs/catalogue/authors/r.md").read_text(encoding="utf-8")
        return page.count("<h2")

    bylines = {"a": "Rita Reed, Bo Wu", "b": "R. Reed, Bo Wu", "c": "R. H. Reed, Cy Dunn"}
    library.add({f"{key}.md": f"---\nauthors: [{names}]\n---\n{paper(key * 9)}" for key, names in bylines.items()})
    for wish, people in [
        (None, 2),
        ("different_people: [[R. Reed, Rita Reed]]", 3),
        ("same_person: [[R. H. Reed, Rita Reed]]", 1),
    ]:
        library.build(wish)
        assert entries() == people


@pytest.mark.parametrize(("ending", "kind"), [("jpg", "JPEG"), ("png", "PNG"), ("tif", "TIFF"), ("gif", "GIF")])
def test_a_figure_in_jats_is_the_file_beside_it(library, ending, kind):
    library.add({"ponds.xml": JATS, f"pond-f1.{ending}": picture(kind)}).build()
    assert "](ponds/" in library.page("ponds") and "120x90" in library.page("ponds")


def test_front_matter_in_jats_reaches_the_page_and_a_review_does_not(library):
    more = (
        '<permissions><license xlink:href="https://creativecommons.org/licenses/by/4.0/"/></permissions>'
        '<abstract abstract-type="summary"><title>In brief</title><p>No tides at all.</p></abstract><kwd-group>'
    )
    library.add({"ponds.xml": JATS.replace("<kwd-group>", more)}).build()
    for words in (
        "Ana Ruiz Soto",
        "Hill College",
        "2021",
        "Pond Letters",
        "10.5555/pond.7",
        "No tides at all.",
        "by/4.0",
    ):
        assert words in library.page("ponds")
    assert not library.publishes("reviewer")


def test_citations_that_jats_does_not_tag_are_found(library):
    library.add({"ponds.xml": JATS.replace('<xref ref-type="bibr" rid="b1">1–3</xref>', "2")}).build()
    assert 'href="#ref-2"' in library.page("ponds")


@pytest.mark.parametrize(
    ("limit", "name", "content"),
    [
        ("pipeline.bibliographies.MOST_RECORDS", "a.bib", BIBTEX + BIBTEX.replace("lee21", "wu").replace(EELS, "Mud")),
        ("readers.assembly.gather.MOST_TEXT", "a.jsonl", [{"text": "Eels abound."}]),
    ],
    ids=["records", "tables"],
)
def test_limits_that_are_too_large_to_reach_hold_when_lowered(library, monkeypatch, limit, name, content):
    monkeypatch.setattr(f"papershelf.{limit}", 1)
    assert library.add({name: content, "moss.md": paper(MOSS)}).build(records=True) == {"moss": MOSS}
    [refusal] = library.refusals
    assert name in refusal


@pytest.mark.parametrize(
    ("text", "cause"), [("#" * 1000, "20 MB"), ("a: " + "[" * 51 + "]" * 51, "50 levels")], ids=["size", "nesting"]
)
def test_corrections_past_a_limit_stop_the_build(library, text, cause):
    with pytest.raises(PapershelfError, match=cause):
        library.add({"a.md": paper(EELS)}).build(text * (21_000 if cause == "20 MB" else 1))


def test_the_lines_of_both_sides_of_a_merge_keep_their_addresses(library):
    theirs = library.add({"moss.md": paper(MOSS)}).clone()
    library.add({"eels.md": paper(EELS)}).build()
    theirs.add({"kelp.md": paper("Kelp Beds")}).build()
    lines = [line for side in (library, theirs) for line in (side.folder / "papers.lock").read_text().splitlines()]
    library.write("papers.lock", "\n".join(dict.fromkeys(lines)))
    assert set(library.add({"new.md": paper("Kelp Beds")}).build()) == {"moss", "eels", "kelp"}


def test_known_tags_become_formatting_and_others_stay_text(library):
    library.add(
        {"a.md": paper(EELS) + "\nWe <b>paid</b> $5 and $6 for 2 m<sup>2</sup> of <blink>net</blink>.\n"}
    ).build()
    shown = LexborHTMLParser(MarkdownIt().render(library.page("a"))).css("p")[-1]
    assert shown.text() == "We paid $5 and $6 for 2 m2 of <blink>net</blink>."
    assert [node.text() for node in shown.css("strong, b, sup")] == ["paid", "2"]


def test_names_that_differ_in_case_or_accents_are_one_author(library):
    names = {"a": "Inés Núñez", "b": "Ines Nunez", "c": "INES NUNEZ"}
    library.add({f"{key}.md": f"---\nauthors: [{name}]\n---\n{paper(key * 9)}" for key, name in names.items()}).build()
    assert (library.folder / "docs/catalogue/authors/n.md").read_text(encoding="utf-8").count("<h2") == 1


def test_a_correction_may_name_its_paper_in_any_way(library):
    library.add({"2021/a.md": f"---\ndoi: 10.1000/eels\narxiv_id: '2101.00010'\n---\n{paper(EELS)}", "a.bib": BIBTEX})
    names = ("a", "2101.00010", "10.1000/eels", EELS, "lee21", "a.md", "papers/2021/a.md")
    for number, name in enumerate(names):
        assert library.build(f"{name}: {{title: Mended {number}}}") == {"a": f"Mended {number}"}


def test_replacements_run_in_order_through_emphasis_but_not_across_paragraphs(library):
    library.add({"a.md": paper(EELS) + "\nThe *red* net tore.\n\nNobody came.\n"})
    library.build("a:\n  replace:\n    red net: blue trap\n    trap tore: trap held\n    held. Nobody: lost\n")
    assert "trap held." in library.page("a").replace("*", "") and "held. Nobody" in library.messages


def test_a_wrong_value_of_a_harmless_setting_costs_only_that_setting(library):
    assert library.add({"a.md": paper(EELS)}).build("a: {year: soon, title: Mended}") == {"a": "Mended"}
    assert "year" in library.refusals[0]


@pytest.mark.parametrize(("depth", "is_found"), [(6, True), (7, False)])
def test_a_column_may_lie_inside_six_objects(library, depth, is_found):
    about = json.loads('{"a": ' * depth + '{"paper_id": "eels"}' + "}" * depth)
    assert ("eels" in library.add({"t.jsonl": [{"text": paper(EELS)} | about]}).build()) == is_found


@pytest.mark.parametrize(("depth", "is_read"), [(500, True), (100_000, False)])
def test_a_row_may_be_nested_as_far_as_python_reads(library, depth, is_read):
    deep = '{"text": "Eels abound.", "x": ' + "[" * depth + "]" * depth + "}"
    assert ("t" in library.add({"t.jsonl": deep, "moss.md": paper(MOSS)}).build()) == is_read


@pytest.mark.parametrize("tool", ["langchain", "llamaindex", "docling", "chroma"])
def test_another_tools_export_needs_no_options(library, tool):
    assert set(library.add({"chunks.json": json.dumps(EXPORTS[tool])}).build()) == {"a", "b"}
    assert "two two" in library.page("a") and not library.publishes("/home/ann")
