"""Papers in a Material site that already exists, with the user's own templates."""

import shutil

import pytest
from playwright.sync_api import expect

HOST = {
    "mkdocs.yml": """
site_name: Handbook
theme: {name: material, font: false, custom_dir: overrides, features: [navigation.instant]}
plugins: [search, papershelf]
""",
    "docs/index.md": "# Welcome\n\nRead about [tides](papers/tides.md).\n",
    "overrides/pages/paper/notes.md.jinja": "This paper has {{ paper.notes | length }} note.\n\n",
    "overrides/papershelf/citation.html": '<meta name="shelf" content="ours">',
}


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    return tmp_path_factory.mktemp("host")


@pytest.fixture(scope="module", autouse=True)
def address(host, build_ponds, serve):
    """Instant loading needs the site to know its address, so the server starts first."""
    address = serve(host)
    folder = build_ponds(HOST | {"mkdocs.yml": f"site_url: {address}{HOST['mkdocs.yml']}"})
    shutil.copytree(folder / "site", host, dirs_exist_ok=True)
    return address


def test_the_hosts_own_pages_get_nothing_of_ours(host):
    assert "papershelf" not in (host / "index.html").read_text(encoding="utf-8")


def test_templates_can_be_overridden(host):
    html = (host / "papers/tides/index.html").read_text(encoding="utf-8")
    assert "This paper has 1 note." in html
    assert '<meta name="shelf" content="ours">' in html


def test_a_paper_works_under_the_hosts_header_also_with_instant_loading(page, address):
    page.goto(address, wait_until="networkidle")
    page.evaluate("window.stayed = true")
    page.get_by_role("link", name="tides").click()
    expect(page.get_by_role("button", name="Copy BibTeX")).to_be_visible()
    expect(page.locator("article")).to_have_css("max-width", "680px")
    page.locator('article a[href$="#ref-2"]').first.hover()
    expect(page.locator(".ps-preview")).to_contain_text("A Theory of Silt")
    expect(page.locator(".ps-outline [aria-current]")).to_have_text("1 Introduction")
    expect(page.locator(".md-header")).to_contain_text("Handbook")
    assert page.evaluate("window.stayed")
