"""The examples in restoration.md and citations.md, and each kind of source, in one build by the command."""

import csv
import io
import json
import subprocess

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from playwright.sync_api import expect
from selectolax.lexbor import LexborHTMLParser

from building.shelves import Shelf, row
from identity.libraries import paper, prose
from readers.test_exports import VIEWER

EXTRACTED = """\
## **Reading Old Tide Gauges**¶Ada Marsh and Ben Okafor¶### Abstract¶
We read the old gauges of nine harbours and compare their records.¶
## **1 Tides**¶The calibration of a gauge takes a week, as K¨ohler found, and each cali
bration gives a long-term record of su/uniFB03cient length. Such a longterm¶
Coastal Records 12 (2009)¶1¶-----¶Coastal Records 12 (2009)¶
record of the level *h* ( *t* ) holds 10 [9] readings. See Section 2, Appendix A
and Eq. (5), but not their Table 2 or Section 1 of Paper I for the details.¶
Downloaded from https://example.org/tides/12 by Hill College on 12 March 2020¶2¶-----¶Coastal Records 12 (2009)¶
2 F IXING THE GPS H EIGHT¶Fixing the height takes a week of GPS readings, from which the mean is given by¶
*m* = *s/n* (5)¶
The weight *W* 1 of the float and the gain *G* [max] are read from the plate on it.¶
The wire stretches by (cid:12) in the warmest of all the summer months at the pier.¶
The creeks (n ¼ 12) were the saltier (p,0.05) when the water was kept at 37uC all night.¶
Table 2: Range.¶|Harbour|Range|
|---|---|
|North pier South|4.1 2.7|¶3¶-----¶Coastal Records 12 (2009)¶
## **A Station List**¶The stations are listed here from the north to the south.¶4
""".replace("¶\n", "¶").replace("¶", "  \n")
ENTRY = "{} A. Reed. Sorting {} socks in one drawer. Laundry, 2016."
COLOURS = dict(enumerate(("red", "striped", "woollen", "enormous"), 1))
SUPERSCRIPTS = "Socks<sup>1</sup> pair,<sup>2 3</sup> and hats<sup>4</sup> do not."
CITING = {  # the text, the labels of its list, and the numbers that are linked
    "lettered": ("Socks pair [1, 2], and so do boots [3b].", "[{}]", "123"),
    "parentheses": ("Socks pair (1, 2) and vary (3). We aim (1) to count, and (2) to sort.", "({})", "123"),
    "isotopes": (f"{SUPERSCRIPTS} They hold <sup>3</sup>H at 2 kg/m<sup>2</sup>.", "{}.", "1234"),
    "table-notes": (
        f"{SUPERSCRIPTS}\n\nTable 1: Pairs.\n\n|Kind|Pairs|\n|-|-|\n|Wool<sup>1</sup>|4|\n\nNote: <sup>1</sup> Wet.",
        "{}",
        "1234",
    ),
}


def citing(name, text, label, count=4, heading="## Literature Cited"):
    entries = "\n\n".join(ENTRY.format(label.format(number), COLOURS[number]) for number in range(1, count + 1))
    return f"# On {name}\n\n## Drawers\n\n{prose(name, 3)} {text}\n\n{heading}\n\n{entries}\n"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    shelf = Shelf(tmp_path_factory.mktemp("repairs"))
    papers = shelf.folder / "papers"
    chunks = (EXTRACTED[:500], EXTRACTED[400:])
    shelf.put(*({"markdown_text": text, "pdf_metadata": {"id": "0901.0001"}} for text in chunks))
    for name, (text, label, _) in CITING.items():
        shelf.write(f"papers/{name}.md", citing(name, text, label))
    for count in (3, 4):
        shelf.write(f"papers/bare-{count}.md", citing(f"bare {count}", "Socks pair [1].", "[{}]", count, ""))
    for name in ("boots", "gloves"):
        shelf.write(f"papers/{name}.md", citing(name, "Socks pair [1].", "[{}]"))
    pq.write_table(pa.Table.from_pylist([row("in-parquet")]), papers / "b.parquet")
    table = pa.Table.from_pylist([row("in-arrow")])
    with pa.ipc.new_file(papers / "c.arrow", table.schema) as writer:
        writer.write_table(table)
    cells = io.StringIO()
    csv.writer(cells).writerows([["paper_id", "text"], ["in-csv", "Æbler og søer, på én gang. " * 20]])
    (papers / "d.csv").write_bytes(cells.getvalue().encode("cp1252"))
    rows = [json.dumps({"doc_id": "torn", "page_content": prose(part)}) for part in ("before", "after")]
    shelf.write("papers/e.jsonl", "\n{ cut short\n".join(rows))
    shelf.write("papers/viewer.txt", VIEWER)
    shelf.write("papers/pond_talk.txt", "".join(f"Ponds {n} • reeds of kind {n} • mud of kind {n}\n" for n in range(8)))
    shelf.write("papers/lost.md", paper("Lost Pictures") + "".join(f"\n![](lost-{n}.png)\n" for n in range(12)))
    shelf.write("papers/more.zip", "")
    shelf.output = shelf.run("build", status=1)
    return shelf


def article(built, name):
    return LexborHTMLParser(built.page(name)).css_first("article")


def texts(node, selector):
    return [found.text() for found in node.css(selector)]


def test_prose_is_repaired_and_furniture_removed(built):
    page = article(built, "0901.0001")
    sentences = (
        "as Köhler found, and each calibration gives a long-term record of sufficient length. "
        "Such a long-term record of the level h(t) holds 109 readings."
    )
    assert page.text().count(sentences) == 1 and "9" in texts(page, "sup")
    assert {"1 Tides", "2 Fixing the GPS Height", "A Station List"} < set(texts(page, "h2"))
    assert "Hill College" not in built.page("0901.0001")
    assert sum("Coastal Records 12" in text for text in texts(page, "li, p")) == 1
    assert texts(page, "time") == ["2009"]


def test_only_parts_of_the_paper_itself_are_linked_at_anchors_made_from_the_print(built):
    links = article(built, "0901.0001").css('p a[href^="#"]')
    assert {link.text(): link.attributes["href"] for link in links} == {
        "Section 2": "#2-fixing-the-gps-height",
        "Appendix A": "#a-station-list",
        "Eq. (5)": "#equation-5",
    }


def test_damage_has_a_wavy_underline_and_a_link_to_its_page(built, serve, page):
    page.goto(f"{serve(built.site)}papers/0901.0001/")
    damaged = page.locator("article .damaged")
    expect(damaged).to_contain_text(["W 1", "[max]", "�", "¼", "p,0.05", "37uC", "4.1 2.7"])
    expect(damaged.first).to_have_css("text-decoration-style", "wavy")
    link = page.locator("p", has=page.get_by_text("37uC")).get_by_role("link", name="PDF p. 3")
    expect(link).to_have_attribute("href", "https://arxiv.org/pdf/0901.0001#page=3")


@pytest.mark.parametrize("name", CITING)
def test_what_cites_is_linked_and_nothing_else(built, name):
    links = article(built, name).css('a[href^="#ref-"]')
    assert "".join(link.attributes["href"][-1] for link in links) == CITING[name][2]


def test_a_list_with_no_heading_needs_four_entries(built):
    assert [len(article(built, f"bare-{count}").css('[id^="ref-"]')) for count in (3, 4)] == [0, 4]


def test_five_papers_are_related_at_most(built):
    assert len(article(built, "lettered").css('nav[aria-labelledby^="related"] li')) == 5


def test_any_mix_of_sources_is_built_and_a_bad_row_leaves_a_gap(built):
    assert {"in-parquet", "in-arrow", "in-csv", "torn", "late", "next", "pond_talk"} < built.published()
    assert "Æbler og søer, på én gang." in built.page("in-csv")
    assert texts(article(built, "pond_talk"), "h1") == ["Pond talk"]
    assert "error: papers/e.jsonl, row 2: " in built.output and "papers/more.zip" in built.output
    for name in ("torn", "late"):
        assert "This is an excerpt" in built.page(name) and article(built, name).css(".gap")


def test_check_has_the_manuals_severities_for_what_the_chunks_lost(built):
    report = json.loads(built.run("check", "--json", status=1, stderr=subprocess.DEVNULL))["papers"]
    found = {(each["id"], item["code"], item["severity"]) for each in report for item in each["findings"]}
    assert found >= {
        ("0901.0001", "false-signs", 50),
        ("0901.0001", "fused-cells", 10),
        ("torn", "excerpt", 40),
        ("torn", "no-outline", 30),
        ("lost", "no-references", 20),
        ("lost", "missing-images", 10),
        ("late", "hardly-any-text", 60),
    }
