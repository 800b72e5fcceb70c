import json
import os
import zipfile
from importlib.metadata import distribution
from types import SimpleNamespace

import pytest
import yaml

from papershelf.hosting import prepare_for_pages, requirement, start_library, starter, warn_of_size
from papershelf.problems import PapershelfError, Report

COMMIT = "0123456789abcdef0123456789abcdef01234567"
WHEEL = f"vendor/papershelf-{distribution('papershelf').version}-py3-none-any.whl"


@pytest.fixture
def init(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(starter, "find_spec", lambda name: None)

    def run(*sources, requirement=None):
        report = Report()
        start_library(tmp_path / "shelf", sources, requirement, report)
        return report.notices

    return run


def write(path, text="# Reeds\n\nThey bend."):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def files_in(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and (path.name != ".gitkeep" or folder.name != "papers")
    }


def sources_of(library):
    config = yaml.load((library / "mkdocs.yml").read_text(), yaml.BaseLoader)
    return config["plugins"][0]["papershelf"]["sources"]


def requirement_of(library):
    return (library / "requirements.txt").read_text().splitlines()[-1]


def test_a_second_run_changes_nothing(init, tmp_path):
    write(tmp_path / "notes/reeds.md")
    init("notes")
    first = files_in(tmp_path / "shelf")
    assert set(first) == {*starter.TEMPLATES, WHEEL, starter.KEEPER, "papers/notes/reeds.md"}
    assert not any("left as it is" in notice for notice in init("notes"))
    assert files_in(tmp_path / "shelf") == first


def test_an_upgrade_writes_only_the_requirement_and_gives_no_advice(init, tmp_path):
    init("hf://datasets/example/papers")
    first = files_in(tmp_path / "shelf")
    for name in ("requirements.txt", WHEEL):
        (tmp_path / "shelf" / name).unlink()
    assert init() == []
    assert files_in(tmp_path / "shelf") == first


def test_the_users_files_stay_and_each_is_named(init, tmp_path):
    own = {"mkdocs.yaml": "site_name: Mine", "requirements.txt": "numpy", "papers/notes/reeds.md": "mine"}
    for name, text in own.items():
        write(tmp_path / "shelf" / name, text)
    write(tmp_path / "notes/reeds.md")
    notices = "\n".join(init("notes"))
    files = files_in(tmp_path / "shelf")
    assert {name: files[name].decode() for name in own} == own
    assert "mkdocs.yml" not in files
    assert (
        'mkdocs.yaml: already there, so left as it is; add `- papershelf: {sources: ["papers", "papers-2"]}`' in notices
    )
    assert f"the workflow needs this line in it: ./{WHEEL}" in notices


def test_sources_are_named_from_the_library(init, tmp_path):
    write(tmp_path / "shelf/data/1.50 #2.jsonl", "{}")
    init("shelf/data/1.50 #2.jsonl", "hf://datasets/example/papers")
    assert sources_of(tmp_path / "shelf") == ["papers", "data/1.50 #2.jsonl", "hf://datasets/example/papers"]


def test_a_paper_from_outside_brings_its_folders_name_and_its_pictures_only(init, tmp_path):
    write(tmp_path / "reeds/paper.md", "# Reeds\n\n![](images/stem%201.png)")
    write(tmp_path / "reeds/images/stem 1.png")
    write(tmp_path / "reeds/images/holiday.png")
    init("reeds/paper.md")
    assert set(files_in(tmp_path / "shelf/papers")) == {"reeds/paper.md", "reeds/images/stem 1.png"}


def test_a_table_brings_the_pictures_that_it_names_and_a_pdf_brings_none(init, tmp_path):
    write(tmp_path / "data/a.jsonl", r'{"text": "![](stem (1).png) ![](out\/figures\/leaf.JPG)"}')
    for name in ("stem (1).png", "out/figures/leaf.JPG", "other/leaf.JPG", "pdf/b.pdf", "pdf/images/holiday.png"):
        write(tmp_path / "data" / name)
    init("data")
    assert set(files_in(tmp_path / "shelf/papers/data")) == {
        "a.jsonl",
        "stem (1).png",
        "out/figures/leaf.JPG",
        "pdf/b.pdf",
    }


def test_a_folder_that_was_built_in_does_not_bring_its_pages(init, tmp_path):
    for name in ("reeds.md", "docs/.papershelf-files", "docs/papers/reeds.md"):
        write(tmp_path / name)
    init(".")
    assert set(files_in(tmp_path / "shelf/papers")) == {f"{tmp_path.name}/reeds.md"}


def test_only_what_a_build_reads_is_copied(init, tmp_path):
    for name in ("notes/reeds.md", "notes/.env", "notes/.git/notes.md", "notes/tax.ods", "notes/holiday.png"):
        write(tmp_path / name)
    init("notes")
    assert set(files_in(tmp_path / "shelf/papers")) == {"notes/reeds.md"}


def test_a_library_inside_its_source_is_not_copied_into_itself(init, tmp_path):
    write(tmp_path / "reeds.md")
    init(".")
    init(".")
    assert set(files_in(tmp_path / "shelf/papers")) == {f"{tmp_path.name}/reeds.md"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"sources": ["absent.jsonl"]}, "absent.jsonl: no such file"),
        ({"requirement": "papershelf"}, "not on PyPI"),
        ({"requirement": "PaperShelf[pdf] >= 0.1"}, "not on PyPI"),
    ],
)
def test_a_refusal_writes_nothing(init, tmp_path, arguments, message):
    with pytest.raises(PapershelfError, match=message):
        init(*arguments.get("sources", []), requirement=arguments.get("requirement"))
    assert not (tmp_path / "shelf").exists()


@pytest.mark.parametrize(
    ("url", "line"),
    [
        ("https://me:token@git.example/a/b.git?key=1", f"papershelf @ git+https://git.example/a/b.git@{COMMIT}"),
        ("ssh://git@git.example/a/b.git", f"./{WHEEL}"),
        ("file:///home/me/b", f"./{WHEEL}"),
    ],
)
def test_only_a_git_address_that_a_workflow_can_reach_is_used(init, tmp_path, monkeypatch, url, line):
    real = distribution("papershelf")
    origin = json.dumps({"url": url, "vcs_info": {"vcs": "git", "commit_id": COMMIT, "requested_revision": "main"}})
    installed = SimpleNamespace(
        version=real.version, read_text=lambda name: origin if name == "direct_url.json" else real.read_text(name)
    )
    monkeypatch.setattr(requirement, "distribution", lambda name: installed)
    init()
    assert requirement_of(tmp_path / "shelf") == line
    assert (tmp_path / "shelf" / WHEEL).exists() == line.endswith(".whl")


def test_the_wheel_holds_the_code_and_nothing_of_this_machine(init, tmp_path):
    init()
    names = zipfile.ZipFile(tmp_path / "shelf" / WHEEL).namelist()
    assert {"papershelf/__init__.py", "papershelf_templates/starter/pages.yml.jinja"} <= set(names)
    assert not [name for name in names if name.endswith((".pyc", ".pth", "direct_url.json"))]


def test_pdfs_bring_the_extra(init, tmp_path):
    write(tmp_path / "scans/reeds.pdf", "%PDF-1.4")
    init("scans")
    assert requirement_of(tmp_path / "shelf") == f"./{WHEEL}[pdf]"


def test_a_given_requirement_is_used(init, tmp_path):
    init(requirement="papershelf @ git+https://git.example/fork@v2")
    assert requirement_of(tmp_path / "shelf") == "papershelf @ git+https://git.example/fork@v2"
    assert not (tmp_path / "shelf/vendor").exists()


def test_a_given_wheel_is_placed_in_the_library(init, tmp_path):
    write(tmp_path / "dist/papershelf-9-py3-none-any.whl", "wheel")
    init(requirement="dist/papershelf-9-py3-none-any.whl")
    assert (tmp_path / "shelf" / requirement_of(tmp_path / "shelf")).read_text() == "wheel"


@pytest.mark.parametrize(("size", "warnings"), [(899, 0), (900, 1)])
def test_a_site_near_the_limit_of_pages_gets_a_warning(tmp_path, size, warnings):
    write(tmp_path / "papers/a/paper.pdf")
    os.truncate(tmp_path / "papers/a/paper.pdf", size * 1_000_000)  # sparse
    report = Report()
    prepare_for_pages(tmp_path)
    warn_of_size(tmp_path, report)
    assert sum("GitHub Pages allows" in notice for notice in report.notices) == warnings
    assert (tmp_path / ".nojekyll").exists()
