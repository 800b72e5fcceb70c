"""What commands.md, options.md, api.md and builds.md promise."""

import json
import re
import subprocess
from dataclasses import asdict
from importlib.resources import files
from pathlib import Path

import pytest
from click.testing import CliRunner
from PIL import Image

import papershelf
from building.shelves import Shelf, contents, fault, row, text_of
from identity.libraries import paper, pdf
from papershelf.cli import main
from papershelf.findings.doubts import WORDINGS

DOCS = Path(__file__).parents[2] / "docs"
CONFIG = """\
site_name: Ponds
docs_dir: text
site_dir: public
markdown_extensions: [smarty]
nav: [index.md, Our moss: papers/moss.md]
plugins:
  - papershelf: {sources: data, images: art, corrections: fixes.yml, fields: {text: body, paper: meta.no}, ids: moss}
"""
PICTURED = text_of("moss", "It's damp.\n\n![](wall.png)\n\nFigure 1: A wall.\n\n")


@pytest.fixture(scope="module")
def configured(tmp_path_factory):
    """Built from another folder, with every path in mkdocs.yml changed."""
    shelf = Shelf(tmp_path_factory.mktemp("configured"))
    shelf.write("mkdocs.yml", CONFIG)
    shelf.write("fixes.yml", "moss: {title: Mended Moss}")
    shelf.write("text/index.md", "# Ponds\n\nIt's ours.")
    texts = {"moss": PICTURED, "kites": text_of("kites"), "tides": text_of("tides")}
    rows = ({"body": text, "text": "A decoy.", "meta": {"no": name}} for name, text in texts.items())
    shelf.put(*rows, name="data/a.jsonl")
    (shelf.folder / "art").mkdir()
    Image.new("RGB", (80, 80), "green").save(shelf.folder / "art/wall.png")
    shelf.site, shelf.docs = shelf.folder / "public", shelf.folder / "text"
    shelf.results = [papershelf.build(folder=shelf.folder, ids=["moss", "kites"]) for _ in range(2)]
    return shelf


def test_paths_in_mkdocs_yml_start_at_that_file(configured):
    assert configured.results[0].site == configured.site
    assert all(words in configured.page("moss") for words in ("Mended Moss", "mossword"))
    assert list(configured.site.glob("papers/moss/*.png")) and (configured.docs / "papers/moss.md").exists()
    assert not any((configured.folder / name).exists() for name in ("docs", "site"))


def test_an_argument_replaces_the_option_and_a_second_build_is_unchanged(configured):
    first, second = configured.results
    assert (sorted(first.papers), first.complete, first.unchanged) == (["kites", "moss"], True, False)
    assert (second.papers, second.unchanged) == (first.papers, True)


def test_only_listed_papers_are_in_the_navigation(configured):
    home = (configured.site / "index.html").read_text(encoding="utf-8")
    assert "Our moss" in home and "papers/kites" not in home


def test_markdown_extensions_apply_only_to_own_pages(configured):
    assert "It&rsquo;s ours" in (configured.site / "index.html").read_text(encoding="utf-8")
    assert re.search("It('|&#39;|&#x27;)s damp", configured.page("moss"))


def test_no_date_is_in_the_sitemap_and_the_cache_ignores_itself(shelf):
    shelf.put(row("moss"))
    shelf.write("mkdocs.yml", "site_name: Ponds\nsite_url: https://example.org/\n")
    with shelf.start("build", "papers", "missing.md", stderr=subprocess.PIPE) as process:
        errors = process.communicate()[1]
    assert (process.returncode, errors.splitlines()[0]) == (1, "error: missing.md: no such file or folder")
    sitemap = contents(shelf.site)["sitemap.xml"]
    assert b"papers/moss/" in sitemap and b"lastmod" not in sitemap
    subprocess.run(["git", "init", "-q"], cwd=shelf.folder, check=True)
    untracked = subprocess.check_output(["git", "status", "--porcelain"], cwd=shelf.folder, text=True)
    assert "papers.lock" in untracked and ".papershelf" not in untracked


@pytest.mark.parametrize("arguments", ["bild", "build --ful-text", "build --limit many", "build --field text", "init"])
def test_a_wrong_command_line_exits_with_2(shelf, arguments):
    shelf.run(*arguments.split(), status=2)
    assert contents(shelf.folder) == {}


@pytest.mark.parametrize("command", ["build", "serve", "check"])
def test_each_command_takes_every_flag_in_the_table_of_options(command):
    flags = set(re.findall(r"`(--[a-z-]+)", (DOCS / "options.md").read_text(encoding="utf-8")))
    assert flags and flags <= set(re.findall(r"--[a-z-]+", CliRunner().invoke(main, [command, "--help"]).output))


def test_flags_may_be_repeated_and_the_json_is_what_the_api_returns(shelf, monkeypatch, capfd):
    shelf.put(*({"body": f"On {name}.", "text": "A decoy.", "no": name} for name in ("moss", "kites", "tides")))
    flags = "--field text=body --field paper=no --id moss --id kites"
    printed = json.loads(shelf.run("check", "--json", *flags.split()))
    monkeypatch.chdir(shelf.folder)
    result = papershelf.check("papers", fields={"text": "body", "paper": "no"}, ids=["moss", "kites"])
    assert capfd.readouterr() == ("", "")
    assert printed == json.loads(json.dumps(asdict(result)))
    assert (list(printed), sorted(each.id for each in result.papers)) == (
        ["papers", "refusals", "notices"],
        ["kites", "moss"],
    )
    assert list(printed["papers"][0]) == ["id", "title", "source", "findings"]
    assert list(printed["papers"][0]["findings"][0]) == ["code", "reason", "advice", "severity"]
    assert result.papers[0].severity == sum(finding["severity"] for finding in printed["papers"][0]["findings"]) > 0


def test_check_spares_withheld_papers_and_talks_and_ranks_a_broken_one_first(shelf):
    shelf.write("papers/closed.md", "---\nfull_text: false\n---\n# Closed\n\nShort.")
    shelf.write("papers/talk.txt", "".join(f"Ponds {n} • reeds of kind {n} • mud of kind {n}\n" for n in range(8)))
    shelf.write("papers/broken.pdf", "%PDF-1.4 and nothing more")
    result = papershelf.check(folder=shelf.folder)
    found = [(each.id, [finding.code for finding in each.findings], each.severity) for each in result.papers]
    assert found[0] == ("broken", ["not-built"], 100)
    assert not any(severity for *_, severity in found[1:])
    assert "broken.pdf" in result.refusals[0]


@pytest.mark.parametrize("function", [papershelf.build, papershelf.check])
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"sources": "absent.md"}, "no such file"),
        ({"ids": ["nobody"]}, "nobody"),
        ({"limit": "two"}, "limit"),
        ({"corrections": "absent.yml"}, "absent.yml"),
        ({"sources": "docs/draft.md"}, "published"),
    ],
)
def test_the_api_raises_when_nothing_can_be_done(shelf, monkeypatch, function, options, cause):
    shelf.put(row("moss"))
    shelf.write("docs/draft.md", paper("A Draft"))
    monkeypatch.chdir(shelf.folder)
    with pytest.raises(papershelf.PapershelfError, match=cause):
        function(**options)
    assert not shelf.site.exists()


def test_the_package_is_typed():
    assert files("papershelf").joinpath("py.typed").is_file()


def test_a_pdf_is_published_only_on_request_and_as_it_is(library):
    content = pdf("Late Moss on Walls")
    library.add({"moss.pdf": content}).build()
    assert content not in contents(library.folder / "docs").values()
    library.build(publish_pdfs=True)
    assert content in contents(library.folder / "docs").values()


def test_a_category_stands_for_those_under_it(library):
    library.add({"a.jsonl": [row("moss"), row("kites")], "b.md": "---\ncategories: [csx.AB]\n---\n" + paper("Eels")})
    assert set(library.build(categories=["cs"])) == {"moss", "kites"}


def test_check_reports_citations_numbers_and_gaps_with_the_manuals_severities(shelf):
    texts = {
        "unresolved-citations": text_of("a", "So did others [7]."),
        "uncited-references": text_of("b").replace(" and at ponds [2]", ""),
        "missing-float": text_of("c", "\n\nTable 2: Depths.\n\n| Pond | Depth |\n|---|---|\n| North | 2 |\n\n"),
    }
    shelf.put(*(row(code, text) for code, text in texts.items()))
    found = {
        each.id: {item.code: item.severity for item in each.findings}
        for each in papershelf.check(folder=shelf.folder).papers
    }
    assert 1 <= found["unresolved-citations"]["unresolved-citations"] <= 19
    assert (found["uncited-references"]["uncited-references"], found["missing-float"]["missing-float"]) == (20, 20)


def test_the_table_of_findings_has_each_doubt_with_its_severity():
    rows = re.findall(r"^\| (`.+?) \|.*\| (\d+) \|$", (DOCS / "commands.md").read_text(encoding="utf-8"), re.MULTILINE)
    listed = {code: int(severity) for codes, severity in rows for code in re.findall("`(.+?)`", codes)}
    assert {kind.value: wording.severity for kind, wording in WORDINGS.items()}.items() <= listed.items()


def test_each_template_of_a_page_can_be_replaced(shelf):
    parts = [f"pages/paper/{part}.md.jinja" for part in ("title", "body", "floats", "references", "notes", "library")]
    names = [*parts, "pages/paper.md.jinja", "pages/catalogue/entry.md.jinja", "partials/header.html"]
    names += [f"papershelf/{part}.html" for part in ("page", "outline", "citation")]
    for name in names:
        original = files("papershelf_templates").joinpath(name if name.startswith("pages/") else f"theme/{name}")
        shelf.write(f"own/{name}", with_mark(original.read_text(encoding="utf-8"), name))
    shelf.write("mkdocs.yml", "site_name: Ponds\ntheme: {name: papershelf, custom_dir: own}\n")
    shelf.put(row("moss", PICTURED + "\nA remark.[^1]\n\n[^1]: It is damp.\n"))
    assert papershelf.build(folder=shelf.folder).complete
    published = shelf.page("moss") + (shelf.site / "index.html").read_text(encoding="utf-8")
    assert [name for name in names if f"OWN:{name}" not in published] == []


def with_mark(template, name):
    """It shows wherever the template or one of its macros and blocks is used."""
    return re.sub(r"\{%-? end(macro|block)|\Z", lambda end: f" OWN:{name} {end[0]}", template)


def test_an_own_page_at_the_address_of_the_search_page_is_named(shelf):
    shelf.put(row("moss"))
    shelf.write("docs/search.md", "# Mine")
    assert any("search.md: takes the address" in notice for notice in papershelf.build(folder=shelf.folder).notices)


def test_progress_names_each_step_and_a_total_that_is_unknown_is_0(shelf):
    shelf.put(row("moss"), row("kites"))
    steps = []
    papershelf.build(folder=shelf.folder, progress=lambda *step: steps.append(step))
    assert {("Reading the sources", 0, 0), ("Restoring papers", 2, 2)} < set(steps)
    assert all(0 <= done <= total for _, done, total in steps) and steps[-1] == ("", 0, 0)


@pytest.mark.parametrize("function", ["build", "check"])
def test_the_api_raises_when_the_disk_is_full(shelf, function):
    shelf.put(row("moss"))
    script = (
        f"import papershelf\ntry: papershelf.{function}()\nexcept papershelf.PapershelfError as error: print(error)"
    )
    shelf.write("script.py", script)
    output = shelf.run(program="script", env=fault("full disk", moment=r"os.rename .*cache/"))
    assert output.endswith("No space left on device\n")
