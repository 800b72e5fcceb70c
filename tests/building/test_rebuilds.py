import shutil

from PIL import Image

from building.shelves import TITLES, contents, fault, row

CONFIG = """\
site_name: Ponds
site_url: !ENV [SITE_URL, "https://example.org/repo/"]
theme: {name: papershelf, custom_dir: overrides}
"""


def assert_like_a_cold_build(shelf):
    cold = shelf.cold_copy()
    assert contents(shelf.site) == contents(cold.site)
    assert contents(shelf.docs) == contents(cold.docs)


def dates(folder):
    return {path.name: path.stat().st_mtime_ns for path in folder.glob("*.md")}


def test_only_the_changed_paper_is_redone(built, tmp_path):
    assert built.run("build").startswith("Up to date: 3 papers")
    before = dates(built.docs / "papers")
    built.put(row("tides", extra="A new sentence."), row("moss", cites="tides"))
    built.run("build", env=fault("papers", log=str(tmp_path / "log")))
    assert (tmp_path / "log").read_text().split()[1::2] == ["tides"]
    assert [name for name, date in dates(built.docs / "papers").items() if date != before[name]] == ["tides.md"]
    assert "A new sentence." in built.page("tides")
    assert_like_a_cold_build(built)


def test_a_removed_paper_leaves_nothing_behind(shelf):
    shelf.write("mkdocs.yml", CONFIG)
    (shelf.folder / "overrides").mkdir()
    shelf.put(row("kites", extra="\n\n![](kite.png)\n\nFigure 1: A kite.\n\n"), name="papers/b.jsonl")
    Image.new("RGB", (80, 80), "red").save(shelf.folder / "papers/kite.png")
    shelf.run("build")
    assert TITLES["kites"] in shelf.page("moss")
    assert list(shelf.site.glob("papers/kites/*.png"))
    (shelf.folder / "papers/b.jsonl").unlink()
    shelf.run("build")
    assert TITLES["kites"] not in shelf.page("moss")
    assert not list(shelf.folder.glob("*/papers/kites*"))
    assert not any(b"kitesword" in content for content in contents(shelf.folder / ".papershelf").values())
    assert b"https://example.org/repo/papers/moss/" in (shelf.site / "sitemap.xml").read_bytes()
    assert_like_a_cold_build(shelf)


def test_a_picture_that_appears_or_changes_is_noticed(empty):
    empty.put(row("kites", extra="\n\n![](kite.png)\n\nFigure 1: A kite.\n\n"), name="a.jsonl")
    empty.run("build", "a.jsonl")
    for colour in ("red", "blue"):
        Image.new("RGB", (80, 80), colour).save(empty.folder / "kite.png")
        empty.run("build", "a.jsonl")
        published = [path.read_bytes() for path in empty.site.glob("papers/kites/*.png")]
        assert published == [(empty.folder / "kite.png").read_bytes()]


def test_every_other_input_is_noticed(shelf):
    shelf.write("mkdocs.yml", CONFIG)
    (shelf.folder / "overrides").mkdir()
    shelf.run("build")
    footer = '{% extends "base.html" %}{% block footer %}Our own footer{% endblock %}'
    for name, text, sign in [
        ("papers.yml", "moss:\n  title: Moss, Corrected\n", "Moss, Corrected"),
        ("mkdocs.yml", CONFIG.replace("Ponds", "Lakes"), "Lakes"),
        ("docs/about.md", "# About this shelf\n", "About this shelf"),
        ("overrides/pages/paper/library.md.jinja", "Our own ending\n", "Our own ending"),
        ("overrides/main.html", footer, "Our own footer"),
    ]:
        shelf.write(name, text)
        shelf.run("build")
        assert sign in shelf.page("moss")
    assert not (shelf.site / "pages").exists()
    shelf.run("build", env={"SITE_URL": "https://example.org/moved/"})
    assert "https://example.org/moved/papers/moss/" in shelf.page("moss")


def test_damage_to_the_site_the_docs_or_the_cache_is_repaired(built):
    whole = contents(built.site)
    (built.site / "papers/moss/index.html").write_text("scribble")
    (built.docs / "papers/tides.md").unlink()
    built.run("build")
    assert contents(built.site) == whole
    assert (built.docs / "papers/tides.md").exists()
    for start in (0, 1):
        entries = sorted(path for path in (built.folder / ".papershelf").rglob("*") if path.is_file())
        for path in entries[start::2]:
            path.write_bytes(path.read_bytes()[: path.stat().st_size // 2] + b"noise")
        shutil.rmtree(built.site)
        assert len(built.run("build").splitlines()) == 1
        assert contents(built.site) == whole


def test_our_pages_are_known_without_the_cache(built):
    shutil.rmtree(built.folder / ".papershelf")
    built.put(row("tides", extra="A new sentence."))
    assert len(built.run("build").splitlines()) == 1
    assert_like_a_cold_build(built)


def test_a_broken_template_of_the_users_is_named_and_costs_nothing(built):
    whole = contents(built.site)
    built.write("mkdocs.yml", CONFIG)
    for name in ("pages/paper/library.md.jinja", "pages/catalogue/entry.md.jinja", "main.html"):
        built.write(f"overrides/{name}", "\n{{ absent.name }}")
        [line] = built.run("build", status=1).splitlines()
        assert f"overrides/{name}, line 2: " in line
        (built.folder / "overrides" / name).unlink()
    assert contents(built.site) == whole
