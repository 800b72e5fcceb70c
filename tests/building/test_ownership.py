"""We delete only what we wrote."""

import shutil

import pytest

from building.shelves import TITLES, contents, row
from papershelf import disk
from papershelf.cache import digest
from papershelf.publish import site_folder


@pytest.mark.parametrize("left_over", [[], [site_folder.LEDGER]])
def test_a_site_that_someone_else_made_is_refused(shelf, left_over):
    for name in ["index.html", *left_over]:
        shelf.write(f"site/{name}", "index.html")
    before = contents(shelf.site)
    [line] = shelf.run("build", status=1).splitlines()
    assert "neither papershelf nor MkDocs made this" in line
    assert contents(shelf.site) == before


def test_a_site_that_mkdocs_made_is_replaced(shelf):
    shelf.write("mkdocs.yml", "site_name: Old\n")
    shelf.write("docs/old.md", "# Old")
    shelf.run("build", program="mkdocs")
    (shelf.docs / "old.md").unlink()
    shelf.write("site/notes.txt", "mine")
    shelf.run("build")
    assert shelf.published() == set(TITLES)
    assert not (shelf.site / "old").exists()
    assert (shelf.site / "notes.txt").read_text() == "mine"


def test_what_mkdocs_built_without_the_plugin_does_not_pass_for_the_users(built):
    built.write("mkdocs.yml", "site_name: Ponds\n")
    built.run("build", program="mkdocs")
    assert b"tidesword" in contents(built.site)["search/search_index.json"]
    built.run("build", "--no-full-text")
    assert not any(b"tidesword" in content for content in contents(built.site).values())


def test_stale_pages_are_not_published_when_the_ledger_is_lost(built):
    built.write("docs/papers/notes.md", "# My notes")
    (built.docs / ".papershelf-files").unlink()
    (built.folder / "papers/b.jsonl").unlink()
    for _ in range(2):
        assert "docs/papers/kites.md: no longer part of the site" in built.run("build", "--no-full-text")
        published = {name for name in contents(built.site) if name.startswith("papers/")}
        assert published == {f"papers/{name}/index.html" for name in ("tides", "moss", "notes")}
    assert (built.docs / "papers/kites.md").exists()


def test_the_users_files_stay(built):
    own = ["site/CNAME", "site/.gitignore", "site/.git/HEAD", "docs/papers/notes.md", "docs/papers/kites/mine.txt"]
    own.append("docs/catalogue/mine.txt")
    for name in own:
        built.write(name, "mine")
    (built.site / ".git/refs").mkdir()
    (built.folder / "papers/b.jsonl").unlink()
    for _ in range(2):
        built.run("build")
        built.write("docs/more.md", "# More")
    assert [(built.folder / name).read_text() for name in own] == ["mine"] * len(own)
    assert (built.site / ".git/refs").is_dir()
    assert "mine" in built.page("notes")


def test_an_edited_page_is_kept_and_published_until_its_paper_is_withdrawn(built):
    page = built.docs / "papers/tides.md"
    edited = page.read_text(encoding="utf-8").replace("tidesword", "tidesword, my own remark")
    page.write_text(edited, encoding="utf-8")
    built.put(row("tides", extra="A new sentence."), row("moss", cites="tides"))
    assert "docs/papers/tides.md: this is your own version, so it is kept and published" in built.run("build")
    assert "my own remark" in built.page("tides")

    built.write("papers.yml", "tides:\n  full_text: false\n")
    assert "not published while full_text is false" in built.run("build")
    assert "tidesword" not in built.page("tides")

    built.put(row("moss"))
    built.write("papers.yml", "")
    assert "docs/papers/tides.md: no longer part of the site" in built.run("build")
    assert built.published() == {"moss", "kites"}
    assert page.read_text(encoding="utf-8") == edited


def test_a_home_page_made_ones_own_still_lists_new_papers(built):
    home = built.docs / "index.md"
    home.write_text(home.read_text().replace("# Library", "# Welcome"))
    built.put(row("ferns"), name="papers/c.jsonl")
    assert len(built.run("build").splitlines()) == 1
    published = (built.site / "index.html").read_text(encoding="utf-8")
    assert "Welcome" in published
    assert "On ferns" in published


def test_a_source_that_fails_keeps_its_papers_while_the_rest_is_built(built):
    built.write("papers/b.jsonl", "{ cut short")
    built.put(row("tides", extra="A new sentence."))
    for _ in range(2):
        assert "papers/b.jsonl: the site keeps the 1 paper that this gave last time" in built.run("build", status=1)
    assert built.published() == {"tides", "kites"}
    assert "A new sentence." in built.page("tides")

    built.write("papers.yml", "kites:\n  full_text: false\n")
    assert "kites is withheld, but it is not certain" in built.run("build", status=1)

    built.write("papers.yml", "")
    shutil.rmtree(built.folder / ".papershelf")
    assert "1 paper left the site: kites" in built.run("build", status=1)
    assert built.published() == {"tides"}


def test_a_slip_never_empties_the_site_but_the_corrections_may(built):
    before = contents(built.site), contents(built.docs)
    for slip in ("mistyped.jsonl", "--id=mistyped", "--category=mistyped", "docs/papers"):
        [line] = built.run("build", slip, status=1).splitlines()
        assert slip.rpartition("=")[2] in line
    assert (contents(built.site), contents(built.docs)) == before
    built.write("papers.yml", "".join(f"{name}:\n  exclude: true\n" for name in TITLES))
    built.run("build")
    assert not (built.site / "papers").exists()


def test_links_and_ledgers_that_came_with_a_folder_lead_nowhere_else(built, tmp_path):
    outside = tmp_path / "outside"
    outside.mkdir()
    (outside / "precious").write_text("mine")
    (built.docs / "link").symlink_to(outside)
    names = ("../../outside/precious", outside / "precious", "link/precious")
    with (built.docs / ".papershelf-files").open("a") as ledger:
        ledger.writelines(f"{digest(b'mine')} {name}\n" for name in names)
    for name in ("cache", "search/papers", "next-site"):
        disk.remove(built.folder / ".papershelf" / name)
        (built.folder / ".papershelf" / name).symlink_to(outside)
    built.run("build")
    shutil.rmtree(built.docs / "papers")
    (built.docs / "papers").symlink_to(outside)
    assert "leads out of the folder" in built.run("build", status=1)
    assert contents(outside) == {"precious": b"mine"}


def test_where_folders_cannot_be_swapped_files_are_replaced_one_by_one(empty, monkeypatch):
    monkeypatch.setattr(site_folder, "_exchange", lambda *folders: False)
    for name in ("site/index.html", "site/gone/index.html", "next/index.html", "next/new/index.html"):
        empty.write(name, name)
    for name in ("site", "next"):
        site_folder.write_ledger(empty.folder / name)
    expected = contents(empty.folder / "next") | {"CNAME": b"mine"}
    empty.write("site/CNAME", "mine")
    site_folder.replace_site(empty.site, empty.folder / "next")
    assert contents(empty.site) == expected
    assert not (empty.site / "gone").exists()
