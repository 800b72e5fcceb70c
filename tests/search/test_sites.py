"""Search in each place that a library can live."""

import random
import re
import shutil
import subprocess
import sys

from playwright.sync_api import expect

from papershelf.search import build_index, index, page_document, publish_index

AT_REPO = "site_name: Marsh\nsite_url: https://marsh.example/repo/\n"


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
    home = serve(build_library(AT_REPO) / "site")
    assert page.goto(f"{home}papers/gone/away/").status == 404
    page.locator(".search-box input").fill("egrets")
    page.get_by_role("listbox").get_by_role("option").first.click()
    expect(page.locator("h1")).to_have_text("Egrets at Dusk")


def test_beside_materials_own_search(page, build_library, serve, find, tmp_path):
    home = serve(tmp_path)
    theme = "{name: material, font: false, features: [navigation.instant]}"
    config = f"site_name: Marsh\nsite_url: {home}\ntheme: {theme}\nplugins: [search, papershelf]\n"
    shutil.copytree(build_library(config) / "site", tmp_path, dirs_exist_ok=True)
    assert find(page, home, "wellingtons") == ["guide"]
    page.goto(f"{home}papers/egrets/", wait_until="networkidle")
    page.locator(".ps-bar > a").click()
    page.locator(".ps-catalogue").wait_for()
    page.locator(".search-box input").press_sequentially("microphones")
    expect(page.get_by_role("listbox").get_by_role("option").first).to_contain_text("Counting Herons")
    page.keyboard.press("Escape")
    page.keyboard.press("/")
    page.keyboard.type("wellingtons")
    expect(page.locator(".md-search-result__list")).to_contain_text("Footwear")


def test_after_moving_to_zensical(page, build_library, serve, find):
    """The manual's steps."""
    folder = build_library(f"{AT_REPO}theme: {{name: papershelf}}\nplugins: [papershelf]\n")
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    shutil.copytree(folder / "site/pagefind", folder / "docs/pagefind")
    subprocess.run([sys.executable, "-m", "zensical", "build", "--clean"], cwd=folder, check=True)
    home = serve(folder / "site")
    assert find(page, home, "wingbeats") == ["2403.01234"]
    page.locator("#results a").first.click()
    expect(page.locator("meta[name=generator]")).to_have_attribute("content", re.compile("zensical"))
    expect(page.locator("article mark")).to_be_in_viewport()
    page.keyboard.press("/")
    page.keyboard.type("egrets")
    expect(page.get_by_role("listbox").get_by_role("option").first).to_contain_text("Egrets at Dusk")
    assert not [url for url in requested if url.endswith("/search.json")]


def test_a_page_of_long_results_is_shorter(page, library, serve, find, tmp_path):
    noise = random.Random(1).randbytes(50_000).hex(" ", 4)
    pages = {f"p{n}/": page_document("Log", f"<p>otter {noise}</p>") for n in range(6)}
    site = shutil.copytree(library / "site", tmp_path / "site")
    publish_index(build_index(pages, tmp_path / "cache"), site)
    assert 3 <= len(find(page, serve(site), "otter")) < 6
    page.get_by_role("button", name="More results").click()
    expect(page.locator("#results > li")).to_have_count(6)
