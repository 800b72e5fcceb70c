"""Time builds, and print a Markdown table. Runs on Linux and macOS.

    python benchmarks/builds.py [CASE...] [--papers PAPERS.parquet] [--copies N] [--source PATH] [--scale SHARE]

Without --papers, 301 invented papers are used. Memory is that of the largest single process.
"""

import argparse
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pyarrow.parquet as pq
import samples
from playwright.sync_api import sync_playwright

PAPERSHELF = [sys.executable, "-m", "papershelf"]
MKDOCS = [sys.executable, "-m", "mkdocs"]
PATIENCE_SECONDS = 900
# Peak memory is inherited across a fork, and this script holds the papers, so a bare Python spawns the command.
METER = """
import os, sys, time
began = time.monotonic()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
print("\\n", status, time.monotonic() - began, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))
"""


def measure(name, folder, *command):
    done = subprocess.run([sys.executable, "-c", METER, *command], cwd=folder, capture_output=True, text=True)
    status, seconds, megabytes = done.stdout.splitlines()[-1].split()
    if status != "0":
        sys.exit(f"{name} failed:\n{done.stderr[-2000:]}")
    report(name, float(seconds), f"{float(megabytes):,.0f} MB")


def report(name, seconds, memory=""):
    print(f"| {name} | {seconds:.2f} s | {memory} |", flush=True)


def cold_build(name, folder, *arguments):
    for made in ("site", "docs", ".papershelf"):
        shutil.rmtree(folder / made, ignore_errors=True)
    measure(name, folder, *PAPERSHELF, "build", *arguments)


def rows_of(options):
    """With --copies, each copy is a distinct paper, so that none can be served from another's cache."""
    rows = pq.read_table(options.papers).to_pylist() if options.papers else samples.library(scaled(301, options))
    copies = list(rows)
    for copy in range(1, options.copies):
        for row in rows:
            about = row["pdf_metadata"]
            about = about | {"id": f"{about['id']}-{copy}", "title": f"{about['title']} (copy {copy})"}
            text = row["markdown_text"].replace(" that ", f" that{copy} ")
            copies.append(row | {"pdf_metadata": about, "markdown_text": text})
    return copies


def scaled(number, options):
    return max(2, round(number * options.scale))


def rebuilds(folder, options):
    rows = rows_of(options)
    samples.write_parquet(rows, folder / "papers.parquet")
    cold_build("Cold build", folder, "papers.parquet")
    size = sum(path.stat().st_size for path in (folder / "site").rglob("*") if path.is_file())
    print(f"| Size of the site | | {size / 1e6:,.0f} MB |")
    measure("Nothing changed", folder, *PAPERSHELF, "build", "papers.parquet")
    rows[1] = rows[1] | {"markdown_text": "One more sentence.\n\n" + rows[1]["markdown_text"]}
    samples.write_parquet(rows, folder / "papers.parquet")
    measure("One paper changed", folder, *PAPERSHELF, "build", "papers.parquet")


def peers(folder, options):
    """They get each paper's chunks simply joined. Hugo runs if it is on the path."""
    samples.write_markdown(rows_of(options), folder / "docs")
    (folder / "mkdocs.yml").write_text("site_name: Library\ntheme: material\n")
    measure("MkDocs Material", folder, *MKDOCS, "build", "--quiet")
    measure("Zensical", folder, sys.executable, "-m", "zensical", "build")
    if shutil.which("hugo"):
        (folder / "layouts").mkdir()
        (folder / "layouts/all.html").write_text('<html lang="en">{{.TableOfContents}}<main>{{.Content}}</main>')
        (folder / "hugo.toml").write_text('contentDir = "docs"\n')
        both = 'hugo --quiet && "$0" -m pagefind --site public'
        measure("Hugo, then Pagefind", folder, "sh", "-c", both, sys.executable)


def commands(folder, options):
    samples.write_parquet(rows_of(options), folder / "papers.parquet")
    measure("`--help`", folder, *PAPERSHELF, "--help")
    measure("`check`, cold", folder, *PAPERSHELF, "check", "papers.parquet")
    measure("`check`, cached", folder, *PAPERSHELF, "check", "papers.parquet")
    shutil.rmtree(folder / ".papershelf")
    (folder / "docs").mkdir()
    (folder / "mkdocs.yml").write_text("site_name: Library\nplugins: [{papershelf: {sources: papers.parquet}}]\n")
    measure("`mkdocs build`, cold", folder, *MKDOCS, "build", "--strict")
    measure("`mkdocs build`, nothing changed", folder, *MKDOCS, "build", "--strict")


def serve(folder, options):
    """From saving a correction until the open page shows it."""
    rows = rows_of(options)
    samples.write_parquet(rows, folder / "papers.parquet")
    paper = rows[0]["pdf_metadata"]["id"].replace("/", "-")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    command = [*PAPERSHELF, "serve", "papers.parquet", "--dev-addr", address]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL) as server, chromium() as page:
        try:
            wait_for(server, address)
            page.goto(f"http://{address}/papers/{paper}/")
            for turn in ("first", "second", "third"):
                time.sleep(5 * options.scale)  # as a person would, reading the result
                began = time.monotonic()
                (folder / "papers.yml").write_text(f'"{paper}":\n  title: The {turn} correction\n')
                page.wait_for_function(
                    "title => document.querySelector('h1')?.innerText == title", arg=f"The {turn} correction"
                )
                report(f"`serve`, {turn} correction", time.monotonic() - began)
        finally:
            server.terminate()


def wait_for(server, address):
    host, port = address.split(":")
    while server.poll() is None:
        with suppress(OSError), socket.create_connection((host, int(port))):
            return
        time.sleep(0.1)
    sys.exit("`serve` ended by itself")


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        yield page


def formats(folder, options):
    rows = rows_of(options)
    for name, write in samples.FORMATS.items():
        write(rows, folder / name)
        cold_build(f"From {name}", folder, name)
    for source in options.source:
        cold_build(f"From {source.name}", folder, source.absolute())


def bibliography(folder, options):
    for records in (scaled(2_000, options), scaled(20_000, options)):
        samples.write_bibtex(records, folder / "library.bib")
        (folder / "papers.lock").unlink(missing_ok=True)
        cold_build(f"A page for each of {records:,} records", folder, "library.bib")


def book(folder, options):
    """As it was typeset, and as a scan with no text."""
    pages = scaled(400, options)
    with chromium() as page:
        page.set_content(samples.book_html(pages))
        page.pdf(
            path=folder / "book.pdf", format="A5", margin=dict.fromkeys(("top", "right", "bottom", "left"), "15mm")
        )
    cold_build(f"A book of {pages:,} pages", folder, "book.pdf")
    samples.write_scan(folder / "book.pdf", folder / "scan.pdf")
    cold_build("The same, scanned", folder, "scan.pdf")


def long_paper(folder, options):
    for pages in (scaled(250, options), scaled(1000, options)):
        samples.write_parquet(samples.library(1, pages), folder / "paper.parquet")
        cold_build(f"One paper of {pages:,} pages", folder, "paper.parquet")


def selection(folder, options):
    """By count, which may stop early, and by ids from all over the file, which may not."""
    papers = scaled(100, options)
    for rows in (scaled(100_000, options), scaled(1_000_000, options)):
        samples.write_parquet(samples.short_rows(rows), folder / "huge.parquet")
        cold_build(f"The first {papers} papers of {rows:,} rows", folder, "huge.parquet", f"--limit={papers}")
        ids = [f"--id=paper-{number * rows // 30 // papers}" for number in range(papers)]
        cold_build(f"{papers} papers by id from {rows:,} rows", folder, "huge.parquet", *ids)


def long_lines(folder, options):
    """Four times the length should take at most four times as long."""
    before, after = samples.pages_of(0, 1)
    for name, run in samples.RUNS.items():
        for length in (scaled(250_000, options), scaled(1_000_000, options)):
            line = run * (length // len(run))
            samples.write_lines([samples.row(0, f"{before}\n\nA {line} z\n\n{line}\n\n{after}")], folder / "a.jsonl")
            cold_build(f"Lines of {length:,} characters: {name}", folder, "a.jsonl")


CASES = {
    case.__name__: case
    for case in (rebuilds, peers, commands, serve, formats, bibliography, book, long_paper, selection, long_lines)
}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=f"of {', '.join(CASES)}; all by default")
    parser.add_argument("--papers", type=Path, help="a Parquet file in the main input format")
    parser.add_argument("--copies", type=int, default=1, help="take each paper this many times")
    parser.add_argument("--source", type=Path, action="append", default=[], help="a further one for the case `formats`")
    parser.add_argument("--scale", type=float, default=1, help="shrink all invented input, as with 0.01")
    options = parser.parse_args()
    if unknown := set(options.cases) - CASES.keys():
        parser.error(f"no such case: {', '.join(sorted(unknown))}")
    with tempfile.TemporaryDirectory() as scratch:
        # Installing compiles Python's files, so that is no part of a build's time, even in a checkout.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        samples.write_parquet(samples.library(1, 1), Path(scratch, "first.parquet"))
        subprocess.run([*PAPERSHELF, "build", "first.parquet"], cwd=scratch, check=True, capture_output=True)
    print("| Case | Time | Memory |\n|---|--:|--:|")
    for name in options.cases or CASES:
        with tempfile.TemporaryDirectory() as scratch:
            CASES[name](Path(scratch), options)


if __name__ == "__main__":
    main()
