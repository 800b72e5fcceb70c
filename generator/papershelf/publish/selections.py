"""Put a list of papers into one of the user's own pages, where a comment asks for it.

<!-- papershelf:catalogue author="Ada Quill" tag=birds -->
"""

import re
import shlex
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from html import escape

from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

from papershelf.library.authors import is_among
from papershelf.model.library import Library, Summary
from papershelf.model.metadata import Metadata
from papershelf.pipeline.generate import Generated
from papershelf.pipeline.run import Run
from papershelf.pipeline.writing import published_pdfs
from papershelf.problems import PapershelfError
from papershelf.text.subjects import subject_key
from papershelf.writers.catalogue import write_selection
from papershelf.writers.render import render

MARKER = re.compile(r"(<p>)?<!--\s*papershelf:catalogue\b(?P<conditions>.*?)-->(?(1)</p>)", re.DOTALL)
HEADING_LEVEL = re.compile(r"<h([1-5])\b")
YEAR_ID = re.compile(r'(?<= class="ps-year") id="[^"]*"')  # a page may hold several lists
LOCAL_LINK = re.compile(r'(?<=<a href=")(?![a-zA-Z]+:|[#/])')
CURLY_QUOTES = str.maketrans("“”", '""')
STYLE_SHEETS = ("colours", "catalogue")


def _has_subject(name: str, subjects: list[str]) -> bool:
    return subject_key(name) in map(subject_key, subjects)


CONDITIONS: dict[str, Callable[[str, Metadata], bool]] = {
    "author": lambda name, paper: is_among(name, paper.creators),
    "tag": lambda name, paper: _has_subject(name, paper.tags),
    "category": lambda name, paper: _has_subject(name, paper.categories),
    "year": lambda year, paper: year == str(paper.year),
}


class Selections:
    def __init__(self, run: Run, generated: Generated) -> None:
        self._run, self._generated = run, generated

    def embedded_in(self, html: str, page: Page) -> str:
        return MARKER.sub(lambda marker: self._list(marker, page), html) if "papershelf:" in html else html

    @cached_property
    def _library(self) -> Library:
        papers = [self._run.cache.need(paper.summary_key, Summary) for paper in self._generated.shelf.papers.values()]
        return Library(papers, self._generated.links, published_pdfs=published_pdfs(self._run, self._generated.shelf))

    def _list(self, marker: re.Match[str], page: Page) -> str:
        place = f"{self._run.project.docs.name}/{page.file.src_uri}"
        wanted = _read_conditions(marker["conditions"], place)
        papers = [
            paper
            for paper in self._library.papers
            if all(any(CONDITIONS[name](value, paper.metadata) for value in wanted[name]) for name in wanted)
        ]
        if not papers:
            self._run.report.notice(place, f"no paper matches {marker[0]}")
        level = int(["1", *HEADING_LEVEL.findall(marker.string, 0, marker.start())][-1]) + 1
        listed = render(write_selection(replace(self._library, papers=papers), level, self._run.project.page_templates))
        root = escape(get_relative_url("./", page.url).rstrip("/") + "/")
        sheets = "".join(f'<link rel="stylesheet" href="{root}assets/papershelf/{name}.css">' for name in STYLE_SHEETS)
        html = LOCAL_LINK.sub(root, YEAR_ID.sub("", listed.html))
        return f'{sheets}<div class="ps-page ps-selection"><div class="md-typeset ps-catalogue">{html}</div></div>'


def _read_conditions(text: str, place: str) -> dict[str, list[str]]:
    """A paper must meet one of the values of each name."""
    lexer = shlex.shlex(text.translate(CURLY_QUOTES), posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.quotes = True, "", '"'  # as in C# and O'Neil
    wanted: dict[str, list[str]] = {}
    try:
        for name, _, value in (word.partition("=") for word in lexer):
            if name not in CONDITIONS or not value:
                raise ValueError(f"{name} is not one of {', '.join(f'{known}=…' for known in CONDITIONS)}")
            wanted.setdefault(name, []).append(value)
    except ValueError as error:
        advice = 'write as in <!-- papershelf:catalogue author="Ada Quill" tag=birds -->'
        raise PapershelfError(f"{place}: {error}; {advice}") from None
    return wanted
