"""MkDocs' own commands, and both live servers."""

import gzip
import json
import signal
import socket
import subprocess
from contextlib import contextmanager
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect

from building.shelves import PATIENCE, TITLES, contents, eventually, row

PLUGIN_ONLY = "site_name: Ponds\nplugins: [papershelf]\n"
MATERIAL_SITE = """\
site_name: Our lab
theme: {name: material, font: false}
nav: [index.md, {Guide: guide.md}]
plugins: [search]
"""


def test_a_new_library_builds_strictly_to_the_same_site_as_our_command(shelf):
    shelf.run("init", ".", "papers", "--requirement", "papershelf @ git+https://example.org/papershelf@v1")
    shelf.write("papers.yml", "nobody:\n  title: A notice is not a warning\n")
    assert "nobody" in shelf.run("build", "--strict", program="mkdocs")
    assert TITLES["moss"] in (shelf.site / "index.html").read_text(encoding="utf-8")
    by_mkdocs = contents(shelf.site)
    shelf.run("build")
    assert contents(shelf.site) == by_mkdocs


def test_an_existing_site_keeps_its_pages_nav_and_search(shelf):
    shelf.write("mkdocs.yml", MATERIAL_SITE)
    shelf.write("docs/index.md", "# Our lab\n\nWelcome.")
    shelf.write("docs/guide.md", "# Guide\n\nFeed the newts.")
    shelf.run("build", "--strict", program="mkdocs")
    before = contents(shelf.site)
    shelf.write("mkdocs.yml", MATERIAL_SITE.replace("[search]", "[search, papershelf]"))
    shelf.run("build", "--strict", program="mkdocs")
    after = contents(shelf.site)
    assert [name for name in before if before[name] != after[name]] in ([], ["sitemap.xml.gz"])
    assert "newts" in json.dumps(json.loads(after["search/search_index.json"]))
    assert shelf.published() == set(TITLES)
    assert "Our lab" in shelf.page("moss")


def test_own_pages_may_link_to_papers_and_hooks_run_on_every_build(shelf):
    shelf.write("mkdocs.yml", PLUGIN_ONLY + "hooks: [hook.py]\nnav: [index.md, papers/moss.md]\n")
    shelf.write("docs/index.md", "# Ponds\n\nSee [moss](papers/moss.md#references).")
    for word in ("first", "second"):
        shelf.write("hook.py", f"def on_page_context(context, page, **_):\n    page.title = {word!r} * 2\n")
        assert len(shelf.run("build").splitlines()) == 1
        assert 'href="papers/moss/#references"' in (shelf.site / "index.html").read_text(encoding="utf-8")
        assert word * 2 in (shelf.site / "index.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("plugins: [{papershelf: {sorces: [papers]}}]", "option 'sorces': no such option; did you mean 'sources'?"),
        ("plugins: [{papershelf: {sources: [absent.md]}}]", "absent.md: no such file or folder"),
        ("plugins: [papershelf, {papershelf: {full_text: false}}]", "`papershelf` is listed twice"),
        ("plugins: [papershelf]\ntheme: readthedocs", "papers need the theme 'papershelf' or 'material'"),
    ],
)
def test_a_mistake_is_named_before_mkdocs_empties_the_site(shelf, config, message):
    shelf.write("mkdocs.yml", f"site_name: Ponds\n{config}\n")
    shelf.write("docs/index.md", "# Ponds")
    shelf.write("site/index.html", "previous")
    assert message in shelf.run("build", program="mkdocs", status=1)
    assert contents(shelf.site) == {"index.html": b"previous"}


def test_gh_deploy_publishes_only_a_complete_build(shelf, tmp_path):
    def git(*arguments):
        return subprocess.check_output(["git", *arguments], cwd=shelf.folder, text=True)

    shelf.write("mkdocs.yml", PLUGIN_ONLY)
    shelf.write("docs/index.md", "# Ponds")
    git("init", "-q", "--bare", tmp_path / "remote.git")
    git("init", "-q")
    git("config", "user.name", "Example")
    git("config", "user.email", "example@example.org")
    git("remote", "add", "origin", tmp_path / "remote.git")
    git("commit", "-q", "--allow-empty", "-m", "Start")
    shelf.run("gh-deploy", program="mkdocs")
    deployed = git("ls-remote", "origin")
    names = git("-C", tmp_path / "remote.git", "ls-tree", "-r", "--name-only", "gh-pages").split()
    assert {".nojekyll", "papers/moss/index.html", "pagefind/0/pagefind.js"} < set(names)
    shelf.write("papers/b.jsonl", "{ cut short")
    assert "papers/b.jsonl" in shelf.run("gh-deploy", program="mkdocs", status=1)
    assert git("ls-remote", "origin") == deployed


@contextmanager
def serving(shelf, program, log):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"

    def fetch(path):
        try:
            with build_opener(ProxyHandler({})).open(f"http://{address}/{path}", timeout=PATIENCE) as response:
                return response.read()
        except OSError:
            return b""

    with log.open("w") as output, shelf.start("serve", "-a", address, program=program, stdout=output) as process:
        try:
            fetch.home = f"http://{address}/"
            eventually(lambda: fetch("") or process.poll() is not None)
            yield fetch
            process.send_signal(signal.SIGINT)
            assert process.wait(PATIENCE) == 0
        finally:
            process.kill()


@pytest.mark.parametrize("program", ["papershelf", "mkdocs"])
def test_serving_shows_a_correction_once_and_search_catches_up(shelf, tmp_path, program):
    if program == "mkdocs":
        shelf.write("mkdocs.yml", PLUGIN_ONLY)
        shelf.docs.mkdir()
    log = tmp_path / "log"
    with serving(shelf, program, log) as fetch:
        assert TITLES["moss"].encode() in gzip.decompress(fetch("pagefind/cards.pf_list"))
        shelf.write("papers.yml", "moss:\n  title: Moss, Corrected\n")
        eventually(lambda: b"Moss, Corrected" in fetch("papers/moss/"))
        eventually(lambda: "Search is up to date" in log.read_text())
        assert b"Moss, Corrected" in gzip.decompress(fetch("pagefind/cards.pf_list"))
        assert log.read_text().count("Detected file changes") == 1

        shelf.write("papers.yml", "moss: [")
        eventually(lambda: "papers.yml" in log.read_text())
        shelf.write("papers.yml", "")
        shelf.put(row("ferns"), name="papers/c.jsonl")
        eventually(lambda: b"fernsword" in fetch("papers/ferns/"))
        shelf.write("docs/about.md", "# About this shelf")
        eventually(lambda: b"About this shelf" in fetch("about/"))
    assert not shelf.site.exists()


@pytest.mark.parametrize("program", ["papershelf", "mkdocs"])
def test_open_pages_reload_and_search_finds_the_new_title(shelf, tmp_path, program, open_page):
    if program == "mkdocs":
        shelf.write("mkdocs.yml", MATERIAL_SITE.replace("[search]", "[search, papershelf]"))
        shelf.write("docs/index.md", "# Our lab")
        shelf.write("docs/guide.md", "# Guide")
    paper, search, patience = open_page(), open_page(), {"timeout": PATIENCE * 1000}
    with serving(shelf, program, tmp_path / "log") as fetch:
        paper.goto(f"{fetch.home}papers/moss/")
        search.goto(f"{fetch.home}search/?q=mossword")
        expect(search.locator("#results h2")).to_have_text(TITLES["moss"], **patience)
        shelf.write("papers.yml", "moss:\n  title: Moss, Corrected\n")
        expect(paper.locator("h1")).to_have_text("Moss, Corrected", **patience)
        expect(search.locator("#results h2")).to_have_text("Moss, Corrected", **patience)
        search.close()
        paper.goto(fetch.home)
        shelf.write("docs/index.md", "# Our new lab")
        expect(paper.locator("h1")).to_have_text("Our new lab", **patience)
        paper.close()  # Material's script may still be fetching its index, and fails if the server stops first


def test_in_an_existing_site_the_search_page_and_the_label_are_the_librarys(shelf, serve, page):
    config = MATERIAL_SITE.replace("[search]", "[search, papershelf]")
    shelf.write("mkdocs.yml", config.replace("Guide: guide.md", "Reading: [{Our papers: catalogue/index.md}]"))
    shelf.write("docs/index.md", "# Our lab")
    shelf.run("build")
    page.goto(serve(shelf.site))
    page.get_by_text("Reading", exact=True).first.click()
    page.get_by_role("link", name="Our papers").first.click()
    page.get_by_role("combobox", name="Search papers").fill("kitesword")
    page.keyboard.press("Enter")
    page.locator("#results h2", has_text=TITLES["kites"]).wait_for()
    assert page.url.endswith("search/?q=kitesword")
    assert not page.locator("#__search").is_checked()
    assert page.locator("#results > li").evaluate("item => getComputedStyle(item).listStyleType") == "none"


def test_a_link_to_a_place_that_a_paper_lacks_fails_a_strict_build(shelf):
    shelf.write("mkdocs.yml", PLUGIN_ONLY + "validation: {anchors: warn}\n")
    shelf.write("docs/index.md", "# Ponds\n\n[Here](papers/moss.md#ref-1) and [gone](papers/moss.md#nowhere).")
    output = shelf.run("build", "--strict", program="mkdocs", status=1)
    assert "does not contain an anchor '#nowhere'" in output
    assert "#ref-1" not in output


@pytest.mark.parametrize("name", ["catalogue.md", "catalogue/README.md", "papers/moss/index.md"])
def test_an_own_page_at_one_of_our_addresses_is_named(shelf, name):
    shelf.write(f"docs/{name}", "# Mine")
    assert f"docs/{name}: the library needs its address" in shelf.run("build", status=1)


def test_an_empty_library_serves_and_waits_for_its_first_paper(empty, tmp_path, page):
    empty.run("init", ".")
    with serving(empty, "papershelf", tmp_path / "log") as fetch:
        page.goto(f"{fetch.home}search/?q=moss")
        expect(page.locator("#search-status")).to_contain_text("No results")
        page.goto(fetch.home)
        expect(page.locator(".ps-count")).to_have_text("0 papers")
        empty.write("papers/moss.md", "# Moss on Walls\n\nIt grows on the north side.")
        expect(page.locator(".ps-entries li > a")).to_have_text("Moss on Walls", timeout=PATIENCE * 1000)
