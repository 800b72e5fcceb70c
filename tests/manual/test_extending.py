"""What options.md and builds.md promise of other themes, plugins, extensions and packages."""

import os
import shutil

import pytest
from playwright.sync_api import expect

from building.shelves import TITLES, fault, row

PLUGIN = """\
from mkdocs.plugins import BasePlugin

class Shouting(BasePlugin):
    def on_page_markdown(self, markdown, **_):
        return markdown.replace("morning", "MORNING")
"""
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
    page.locator('article a[href="#ref-2"]').hover()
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
