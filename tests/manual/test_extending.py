"""What options.md and builds.md promise of other themes, plugins, extensions and packages."""

import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from playwright.sync_api import expect

from building.shelves import TITLES, fault, row

PLUGIN = """\
from mkdocs.plugins import BasePlugin

class Shouting(BasePlugin):
    def on_page_markdown(self, markdown, **_):
        return markdown.replace("morning", "MORNING")
"""
MEMORY = Path("/dev/shm")
ENTRY_POINTS = "[mkdocs.themes]\nreeds = reeds\n[mkdocs.plugins]\nshouting = reeds:Shouting\n"


def install(shelf, version):
    """A package with a theme and a plugin. Returns the environment in which it is installed."""
    shelf.write(f"packages/reeds-{version}.dist-info/METADATA", f"Name: reeds\nVersion: {version}\n")
    shelf.write(f"packages/reeds-{version}.dist-info/entry_points.txt", ENTRY_POINTS)
    shelf.write("packages/reeds/__init__.py", PLUGIN)
    return {"PYTHONPATH": str(shelf.folder / "packages")}


@pytest.mark.parametrize("parent", ["papershelf", "material"])
def test_a_theme_may_extend_ours_or_material_and_another_plugin_leaves_papers_alone(shelf, parent, serve, page):
    shelf.put(row("moss"))
    shelf.write("packages/reeds/mkdocs_theme.yml", f"extends: {parent}\nfont: false\n")
    shelf.write("packages/reeds/partials/footer.html", "<footer>Kept by the wardens</footer>")
    shelf.write("mkdocs.yml", "site_name: Ponds\ntheme: reeds\nplugins: [shouting, papershelf]\n")
    shelf.write("docs/index.md", "# Ponds\n\nGood morning.")
    shelf.run("build", env=install(shelf, 1))
    page.goto(home := serve(shelf.site))
    assert "Good MORNING." in page.inner_text("article")
    page.goto(f"{home}search/?q=mossword")
    page.get_by_role("link", name=TITLES["moss"]).click()
    expect(page.get_by_role("button", name="Copy BibTeX")).to_be_visible()
    expect(page.locator("article mark")).to_be_in_viewport()
    page.locator('article a[href="#ref-2"]').focus()
    expect(page.locator(".ps-preview")).to_contain_text("Garden Ponds")
    assert "each morning" in page.inner_text("article") and page.inner_text("footer") == "Kept by the wardens"


def test_inherited_settings_are_obeyed_and_read_on_every_build(shelf):
    shelf.put(row("moss"), name="data/a.jsonl")
    shelf.write("mkdocs.yml", "INHERIT: base.yml\n")
    for name, full_text in (("Ponds", True), ("Lakes", False)):
        shelf.write(
            "base.yml", f"site_name: {name}\nplugins: {{papershelf: {{sources: data, full_text: {full_text}}}}}"
        )
        shelf.run("build")
        assert (name in shelf.page("moss"), "mossword" in shelf.page("moss")) == (True, full_text)


def test_a_file_that_an_extension_includes_is_read_on_every_build(shelf):
    shelf.put(row("moss"))
    shelf.write("mkdocs.yml", "site_name: Ponds\nmarkdown_extensions: [pymdownx.snippets]\n")
    shelf.write("docs/index.md", '# Ponds\n\n--8<-- "hours.txt"\n')
    for hours in ("Open at dawn", "Open at dusk"):
        shelf.write("hours.txt", hours)
        shelf.run("build")
        assert hours in (shelf.site / "index.html").read_text(encoding="utf-8")


def test_the_cache_serves_mkdocs_and_a_fresh_checkout_until_a_package_is_upgraded(shelf):
    def restored(*arguments, **options):
        log.write_text("")
        watching = fault("papers", log=str(log))
        watching["PYTHONPATH"] += os.pathsep + str(shelf.folder / "packages")
        shelf.run("build", *arguments, env=watching, **options)
        return log.read_text().split()[1::2]

    log = shelf.folder.with_name("log")
    shelf.put(row("moss"))
    shelf.write("mkdocs.yml", "site_name: Ponds\nplugins: [papershelf]\n")
    install(shelf, 1)
    assert restored() == ["moss"]
    assert restored(program="mkdocs") == []
    for name in ("site", "docs", "papers"):
        shutil.rmtree(shelf.folder / name)
    shelf.put(row("moss"))
    assert restored() == []
    shutil.rmtree(shelf.folder / "packages")
    install(shelf, 2)
    assert restored() == ["moss"]


def test_with_material_no_home_page_is_written_and_a_refusal_fails_mkdocs(shelf):
    shelf.put(row("moss"))
    shelf.write("papers/empty.md", "")
    shelf.write("mkdocs.yml", "site_name: Ponds\ntheme: {name: material, font: false}\nplugins: [papershelf]\n")
    shelf.write("docs/about.md", "# About")
    assert "papers/empty.md" in shelf.run("build", program="mkdocs", status=1)
    assert shelf.published() == {"moss"} and not (shelf.docs / "index.md").exists()


def test_after_an_upgrade_a_source_that_cannot_be_read_loses_its_papers(shelf):
    shelf.put(row("moss"))
    shelf.put(row("kites"), name="papers/b.jsonl")
    shelf.run("build")
    shelf.write("papers/b.jsonl", "")
    assert "1 paper left the site: kites" in shelf.run("build", env=install(shelf, 2), status=1)


def test_the_site_may_lie_on_another_device(shelf):
    if not MEMORY.is_dir() or MEMORY.stat().st_dev == shelf.folder.stat().st_dev:
        pytest.skip("no other device is at hand")
    with TemporaryDirectory(dir=MEMORY) as elsewhere:
        shelf.site = Path(elsewhere, "site")
        shelf.write("mkdocs.yml", f"site_name: Ponds\nsite_dir: {shelf.site}\n")
        for name in ("moss", "kites"):
            shelf.put(row(name))
            shelf.run("build")
            assert shelf.published() == {name}
