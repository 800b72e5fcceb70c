"""Search in each place that a library can live."""

import shutil

from playwright.sync_api import expect

from papershelf.search import build_index, index, page_document, publish_index


def test_at_a_domains_root(page, library, serve, find):
    assert find(page, serve(library / "site", prefix="/"), "egrets") == ["egrets"]


def test_shards_are_searched_as_one(page, library, serve, find, tmp_path, monkeypatch):
    monkeypatch.setattr(index, "SMALL_LIBRARY_BYTES", 100)
    monkeypatch.setattr(index, "SHARD_BYTES", 500)
    pages = {f"p{n}/": page_document("Note", "<p>otter</p>" if n else "<p>otter otterhound</p>") for n in range(8)}
    site = shutil.copytree(library / "site", tmp_path / "site")
    shards = build_index(pages, tmp_path / "cache")
    publish_index(shards, site)
    assert len(shards) > 2
    assert sorted(find(page, serve(site), "otter")) == [f"p{n}" for n in range(8)]
    assert find(page, serve(site), "otterhound") == ["p0"]


def test_from_the_404_page(page, build_library, serve):
    home = serve(build_library("site_name: Marsh\nsite_url: https://marsh.example/repo/\n") / "site")
    assert page.goto(f"{home}papers/gone/away/").status == 404
    page.locator(".search-box input").fill("egrets")
    page.get_by_role("listbox").get_by_role("option").first.click()
    expect(page.locator("h1")).to_have_text("Egrets at Dusk")


def test_beside_materials_own_search(page, build_library, serve, find):
    config = "site_name: Marsh\ntheme: {name: material, font: false}\nplugins: [search, papershelf]\n"
    home = serve(build_library(config) / "site")
    assert find(page, home, "wellingtons") == ["guide"]
    page.goto(f"{home}papers/egrets/")
    page.locator(".search-box input").press_sequentially("microphones")
    expect(page.get_by_role("listbox").get_by_role("option").first).to_contain_text("Counting Herons")
    page.keyboard.press("Escape")
    page.keyboard.press("/")
    page.keyboard.type("wellingtons")
    expect(page.locator(".md-search-result__list")).to_contain_text("Footwear")
