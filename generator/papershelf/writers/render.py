"""Render a generated page as HTML, many times faster than MkDocs would.

Plain Markdown cannot nest inside HTML, and only its own links and pictures get their addresses put right by every
site generator. So the pages say what they mean in ways that are harmless elsewhere, and are given their shape here:

    <figure id="x"></figure> … <!-- /figure -->     the element wraps what stands between
    <span class="x">…</span>, alone in its block     becomes the block itself
    ## <a id="x"></a>Title                           the heading takes the id
    ![…](…)<!-- 640x480 -->                          the picture's size

A paper's own "<" is always escaped, so none of this can come from its text.
"""

import posixpath
import re
from dataclasses import dataclass
from html import unescape
from typing import Any

import pyromark
from markdown.extensions.toc import nest_toc_tokens, slugify, unique

from papershelf.writers.page import Page

HEADING = re.compile(r'<h([1-6])((?: class="[^"]*")?)(?: id="([^"]*)")?>(?:<a id="([^"]*)"></a>)?(.*)</h\1>')
TAG = re.compile(r"<[^<>]*>")
LOCAL_ADDRESS = re.compile(r'<(a href|img src)="(?![a-zA-Z]+:|[#/])([^"#]*)')
SHAPES = (
    (re.compile(r"\n<(figure|section|nav|details|div|aside)( [^<>]*)></\1>"), r"\n<\1\2>"),
    (re.compile(r"<!-- /(figure|section|nav|details|div|aside) -->"), r"</\1>"),
    (re.compile(r'<p><span class="caption">(.*)</span></p>'), r"<figcaption>\1</figcaption>"),
    (re.compile(r'<p><span( class="(?!math")[^<>]*)>(.*)</span></p>'), r"<div\1>\2</div>"),
    (re.compile(r'<li><span( (?!class="math")[^<>]*)>(.*)</span>(?=</li>|\n<ul>)'), r"<li\1>\2"),
    (re.compile(r"<thead><tr>(?:<th></th>)+</tr></thead>"), ""),
    (re.compile(r"<th></th>"), "<td></td>"),
    (re.compile(r"<img ([^<>]*) /><!-- (\d+)x(\d+) -->"), r'<img \1 width="\2" height="\3" />'),
    (re.compile(r"<img ([^<>]*) />"), r'<img \1 loading="lazy">'),
    (re.compile(r'<a href="([^":]*/(?:library\.json|library\.bib))"'), r'<a href="\1" download'),
)
LINK_WITH_ROLE = re.compile(r'<a href="#(ref|note|cite)-[^"]*"')
ROLES = {"ref": "doc-biblioref", "note": "doc-noteref", "cite": "doc-backlink"}


@dataclass(slots=True)
class Rendered:
    html: str
    outline: list[Any]  # as Python-Markdown's toc extension makes it, for `mkdocs.structure.toc.get_toc`


def render(page: Page) -> Rendered:
    """Addresses in the HTML suit a site with directory URLs."""
    html = "\n" + pyromark.html(page.body, options=pyromark.Options.ENABLE_TABLES)
    own_folder = _folder_of(posixpath.basename(page.path))
    html = LOCAL_ADDRESS.sub(lambda match: f'<{match[1]}="{_site_address(own_folder, match[2])}', html)
    for pattern, shape in SHAPES:
        html = pattern.sub(shape, html)
    html = LINK_WITH_ROLE.sub(lambda link: f'{link[0]} role="{ROLES[link[1]]}"', html)
    html, outline = _with_heading_ids(html)
    return Rendered(html, outline)


def _with_heading_ids(html: str) -> tuple[str, list[Any]]:
    taken = {heading[3] or heading[4] or "" for heading in HEADING.finditer(html)}
    counters: dict[str, int] = {}
    entries: list[Any] = []

    def identified(heading: re.Match[str]) -> str:
        level, classes, own_id, anchor, content = heading.groups()
        name = TAG.sub("", content.replace("<br>", " "))
        identity = own_id or anchor or unique(slugify(unescape(name), "-"), taken, counters)
        entries.append({"level": int(level), "id": identity, "name": name})
        return f'<h{level}{classes} id="{identity}">{content}</h{level}>'

    return HEADING.sub(identified, html), nest_toc_tokens(entries)


def _site_address(own_folder: str, address: str) -> str:
    """An address written beside the Markdown file, as seen from the page's own folder in the site."""
    target = _folder_of(address) if address.endswith(".md") else address
    if own_folder == "./":
        return target
    return target.removeprefix(own_folder) or "./" if target.startswith(own_folder) else f"../{target}"


def _folder_of(markdown_path: str) -> str:
    folder, _, name = markdown_path.rpartition("/")
    return f"{folder or '.'}/" if name == "index.md" else markdown_path.removesuffix(".md") + "/"
