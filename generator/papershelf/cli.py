"""The `papershelf` command. It imports the rest only when needed, so that `--help` is instant."""

import json
import signal
import sys
import time
from _thread import interrupt_main
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from io import TextIOWrapper
from pathlib import Path
from threading import Timer
from typing import Any

import click

import papershelf
from papershelf.collector import collect_rarely_until_exit
from papershelf.problems import PapershelfError, Report, as_user_errors
from papershelf.results import CheckResult
from papershelf.terminal import ProgressLine, counted, printable

MESSAGES_SHOWN = 50  # of each kind; `check --json` has them all
FILES_SHOWN = 10
INTERRUPTED = 130  # the exit status that shells give to Ctrl-C
UNTIL_FINALISED = 0.01  # seconds

_SOURCES = click.argument("sources", nargs=-1, metavar="[SOURCE]...")
_READING_OPTIONS = (
    _SOURCES,
    click.option("--id", "ids", multiple=True, metavar="ID", help="Take only this paper; may be repeated."),
    click.option("--category", "categories", multiple=True, metavar="NAME", help="Take only this category; likewise."),
    click.option("--author", "authors", multiple=True, metavar="NAME", help="Take only this person's works; likewise."),
    click.option("--limit", type=click.IntRange(1), metavar="N", help="Take only the first N papers."),
    click.option("--records/--no-records", default=None, help="Make a page for each record that has no text."),
    click.option("--field", "fields", multiple=True, metavar="ROLE=COLUMN", help="Name a column, as in text=body."),
    click.option("--images", metavar="FOLDER", help="Look for the papers' images here too."),
    click.option("--corrections", metavar="FILE", help="Read corrections from this file, not papers.yml."),
    click.option("--full-text/--no-full-text", default=None, help="Publish the text, or only abstract and link."),
    click.option("--publish-pdfs/--no-publish-pdfs", default=None, help="Publish each paper's PDF with its page."),
    click.option("--fetch/--no-fetch", default=None, help="Download the PDFs and metadata that papers lack."),
    click.option("--jobs", type=click.IntRange(1), metavar="N", help="Use this many worker processes."),
    click.option("--time-limit", type=click.IntRange(1), metavar="SECONDS", help="Give up on a paper after this."),
)


def _reads_papers(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_READING_OPTIONS):
        command = option(command)
    return command


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="papershelf", prog_name="papershelf")
def main() -> None:
    """Turn text extracted from research papers into a searchable site.

    A SOURCE is a file, a folder, an hf://datasets/ address, arxiv:ID or doi:DOI. Without one, those in mkdocs.yml
    are used.
    """
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # stop as tidily as for Ctrl-C
    sys.unraisablehook = _repeat_lost_interrupt
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # titles may not fit the terminal's encoding


def _repeat_lost_interrupt(lost: "sys.UnraisableHookArgs") -> None:
    """Python ignores a Ctrl-C that lands in a finaliser, as it can during an import."""
    if lost.exc_type is KeyboardInterrupt:
        Timer(UNTIL_FINALISED, interrupt_main).start()
    else:
        sys.__unraisablehook__(lost)


@main.command()
@_reads_papers
def build(sources: tuple[str, ...], **options: Any) -> None:
    """Write docs/papers/ and site/ in the current folder."""
    started = time.monotonic()
    collect_rarely_until_exit()
    with _running() as progress:
        result = papershelf.build(sources, progress=progress, **_given(options))
    _show_problems(result.notices, result.refusals)
    site = result.site.relative_to(Path.cwd()) if result.site.is_relative_to(Path.cwd()) else result.site
    click.echo(printable(f"{result.summary} ({time.monotonic() - started:.1f} s). The site is in {site}/"))
    sys.exit(0 if result.complete else 1)


@main.command()
@_reads_papers
@click.option("-a", "--dev-addr", metavar="HOST:PORT", help="Serve here, not at 127.0.0.1:8000.")
@click.option("-o", "--open", "open_in_browser", is_flag=True, help="Open the site in a browser.")
def serve(sources: tuple[str, ...], dev_addr: str | None, open_in_browser: bool, **options: Any) -> None:
    """Serve the site, and rebuild it whenever something changes."""
    with _running():
        from papershelf.config import given_options
        from papershelf.publish.server import serve_site

        serve_site(Path.cwd(), given_options(Path.cwd(), sources, _given(options)), dev_addr, open_in_browser)


@main.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@_SOURCES
@click.option("--requirement", metavar="TEXT", help="What the workflow installs, instead of this copy of papershelf.")
@click.option("--private", is_flag=True, help="The repository will be private, so git may have withheld papers too.")
def init(folder: Path, sources: tuple[str, ...], requirement: str | None, private: bool) -> None:
    """Start a library in FOLDER, ready for GitHub Pages."""
    report = Report()
    with _running() as progress:
        from papershelf.publish.starting import init_library

        written = init_library(folder, sources, requirement, private, report, progress)
    for path in written[:FILES_SHOWN]:
        click.echo(printable(f"Wrote {path}"))
    if len(written) > FILES_SHOWN:
        click.echo(f"and {counted(len(written) - FILES_SHOWN, 'more file')}")
    _show_problems(report.notices, report.refusals)
    click.echo(printable(f"Next, in {folder}: papershelf serve"))
    sys.exit(1 if report.refusals else 0)


@main.command()
@_reads_papers
@click.option("--json", "as_json", is_flag=True, help="Print every paper's findings as JSON.")
@click.option("--strict", is_flag=True, help="Exit with 1 if any paper has a finding.")
def check(sources: tuple[str, ...], as_json: bool, strict: bool, **options: Any) -> None:
    """Say which papers came out badly and why, the worst first."""
    collect_rarely_until_exit()
    with _running() as progress:
        result = papershelf.check(sources, progress=progress, **_given(options))
    if as_json:
        click.echo(json.dumps(asdict(result), indent=2))
    else:
        _show_findings(result)
    _show_problems(result.notices, result.refusals)
    sys.exit(1 if result.refusals or (strict and any(paper.findings for paper in result.papers)) else 0)


def _given(options: dict[str, Any]) -> dict[str, Any]:
    if any("=" not in pair for pair in options["fields"]):
        raise click.BadParameter("write it as ROLE=COLUMN, as in text=body", param_hint="--field")
    fields = dict(pair.split("=", 1) for pair in options["fields"])
    return {name: value for name, value in (options | {"fields": fields}).items() if value not in (None, (), {})}


@contextmanager
def _running() -> Iterator[ProgressLine]:
    progress = ProgressLine()
    try:
        try:
            with as_user_errors():
                yield progress
        finally:
            progress("", 0, 0)
    except PapershelfError as error:
        _show_problems((), error.args)
        sys.exit(1)
    except KeyboardInterrupt:
        click.echo("Interrupted.", err=True)
        sys.exit(INTERRUPTED)


def _show_problems(notices: Sequence[str], refusals: Sequence[str]) -> None:
    for kind, colour, messages in (("note", "yellow", notices), ("error", "red", refusals)):
        label = click.style(f"{kind}:", fg=colour)
        for message in messages[:MESSAGES_SHOWN]:
            click.echo(f"{label} {printable(message)}", err=True)
        if len(messages) > MESSAGES_SHOWN:
            click.echo(f"{label} and {len(messages) - MESSAGES_SHOWN:,} more; see `papershelf check --json`", err=True)


def _show_findings(result: CheckResult) -> None:
    flawed = [paper for paper in result.papers if paper.findings]
    advice: dict[str, str] = {}
    for paper in flawed:
        click.echo(f"{click.style(printable(paper.id), bold=True)}  {printable(paper.title)}")
        for finding in paper.findings:
            click.echo(f"  - {printable(finding.reason)}")
            advice[finding.code] = finding.advice
    if advice:
        click.echo("\nWhat to do:")
        click.echo("".join(f"  {code.replace('-', ' ')}: {text}\n" for code, text in advice.items()))
    click.echo(f"Checked {counted(len(result.papers), 'paper')}: {len(flawed):,} with findings.")
