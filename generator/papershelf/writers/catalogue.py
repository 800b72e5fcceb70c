"""Write the pages that list the library: all papers, and those of each category, tag and author."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any
from urllib.parse import quote

from papershelf.model.library import Library, Summary
from papershelf.text.subjects import category_name, subject_key
from papershelf.writers import addresses, groups
from papershelf.writers.addresses import CATALOGUE
from papershelf.writers.escapes import web_address
from papershelf.writers.exports import library_bibtex, library_csl
from papershelf.writers.page import Page, page_meta, root_of, templates, write_page

MARKER = "<!-- papershelf:catalogue -->"  # in the user's own home page, where the list of papers goes
PAPERS_A_PAGE = 500  # filtering a longer list fetches its other pages
FOREMOST_AUTHORS = 60
ALL_PAPERS = f"{CATALOGUE}/index.md"
ROOT = "\x00"  # an entry is written once, with this in place of the way back to the docs folder


def write_selection(library: Library, level: int, overrides: Path | None = None) -> Page:
    """A bare list to stand inside one of the user's pages, with headings of this level. Its links start at the root."""
    entries = _Entries(library, overrides).written(groups.newest_first(library.papers), "", level)
    return Page("index.md", entries)


class _Entries:
    def __init__(self, library: Library, overrides: Path | None) -> None:
        self._library, self._templates = library, templates(overrides)
        self._written: dict[str, str] = {}

    def written(self, papers: list[Summary], root: str, level: int) -> str:
        years = [(year, "".join(map(self._entry, run))) for year, run in groups.by_year(papers)]
        template = self._templates.get_template("catalogue/years.md.jinja")
        return template.render(years=years, level=level).replace(ROOT, root)

    def _entry(self, paper: Summary) -> str:
        if paper.id not in self._written:
            has_pdf = paper.id in self._library.published_pdfs
            own_pdf = ROOT + quote(f"papers/{paper.id}/{addresses.PUBLISHED_PDF}")
            self._written[paper.id] = self._templates.get_template("catalogue/entry.md.jinja").render(
                paper=paper,
                metadata=paper.metadata,
                cited=len(self._library.links[paper.id].cited_by),
                pdf=own_pdf if has_pdf else web_address(paper.metadata.pdf_address),
                root=ROOT,
            )
        return self._written[paper.id]


class Catalogue:
    def __init__(self, library: Library, overrides: Path | None = None) -> None:
        self.library, self.overrides = library, overrides
        self.papers = groups.newest_first(library.papers)
        self.categories = groups.by_subject(
            self.papers, lambda paper: paper.metadata.categories, addresses.category_page
        )
        self.tags = groups.by_subject(self.papers, lambda paper: paper.metadata.tags, addresses.tag_page)
        self._entries = _Entries(library, overrides)
        contents = {
            "index": True,
            "categories": self.categories,
            "tags": self.tags,
            "authors": any(paper.metadata.authors for paper in self.papers),
            "most-cited": library.most_cited,
        }
        self._views = [view for view, content in contents.items() if content]

    def pages(self) -> list[Page]:
        pages = self._listing(ALL_PAPERS, "All papers", self.papers)
        pages[0].files = {
            f"{CATALOGUE}/library.bib": library_bibtex(self.library).encode(),
            f"{CATALOGUE}/library.json": library_csl(self.library).encode(),
        }
        for group in self.categories.values():
            for address in group.addresses:
                pages += self._listing(address, category_name(group.name), group.papers, category=group.name)
        for group in self.tags.values():
            for address in group.addresses:
                pages += self._listing(address, group.name, group.papers)
        return pages + self._overviews()

    def home(self, title: str) -> Page:
        """The first page of all papers, as the site's home page. With no title it can stand inside another page."""
        return self._sheet(["index.md", *_sheet_paths(ALL_PAPERS, self.papers)[1:]], 0, title, self.papers)

    def _listing(self, path: str, title: str, papers: list[Summary], category: str = "") -> list[Page]:
        paths = _sheet_paths(path, papers)
        return [self._sheet(paths, index, title, papers, category) for index in range(len(paths))]

    def _sheet(self, paths: list[str], index: int, title: str, papers: list[Summary], category: str = "") -> Page:
        shown = papers[index * PAPERS_A_PAGE : (index + 1) * PAPERS_A_PAGE]
        about = [paper.metadata for paper in papers]
        return self._page(
            paths[index],
            "listing",
            title,
            category=category,
            total=len(papers),
            entries=self._entries.written(shown, root_of(paths[index]), level=2),
            sheets=paths,
            years=sorted({each.year for each in about if each.year}, reverse=True),
            categories=_usual_names((each.categories for each in about), self.categories),
            tags=_usual_names((each.tags for each in about), self.tags),
            lacking={name for name in ("year", "categories", "tags") if not all(getattr(each, name) for each in about)},
        )

    def _overviews(self) -> list[Page]:
        pages = [
            self._page(f"{CATALOGUE}/{view}.md", view, view.capitalize(), groups=subjects.values())
            for view, subjects in (("categories", self.categories), ("tags", self.tags))
            if subjects
        ]
        if works := self.library.most_cited:
            pages.append(self._page(f"{CATALOGUE}/most-cited.md", "most-cited", "Most cited", works=works))
        return pages + self._authors()

    def _authors(self) -> list[Page]:
        by_initial = groups.by_author(self.papers, self.library.people)
        if not by_initial:
            return []
        authors = {author.address: author for each in by_initial.values() for author in each}
        foremost = sorted(authors.values(), key=lambda author: -len(author.papers))[:FOREMOST_AUTHORS]
        pages = [self._page(f"{CATALOGUE}/authors.md", "authors", "Authors", groups=foremost, initials=[*by_initial])]
        for initial, listed in by_initial.items():
            path, title = addresses.authors_page(initial), f"Authors: {initial.capitalize()}"
            pages.append(self._page(path, "initial", title, groups=listed, initials=[*by_initial]))
        return pages

    def _page(self, path: str, template: str, title: str, **context: Any) -> Page:
        meta = page_meta(title or "All papers") | {"kind": "catalogue", "search": {"exclude": True}}
        name = f"catalogue/{template}.md.jinja"
        return write_page(path, name, self.overrides, meta, title=title, here=path, views=self._views, **context)


def _usual_names(of_each_paper: Iterable[list[str]], subjects: dict[str, groups.Group]) -> list[str]:
    used = {subjects[subject_key(name)].name for names in of_each_paper for name in names}
    return sorted(used, key=lambda name: (category_name(name).casefold(), name))


def _sheet_paths(first: str, papers: list[Summary]) -> list[str]:
    later = range(2, 2 + (len(papers) - 1) // PAPERS_A_PAGE)
    folder = CATALOGUE if first == ALL_PAPERS else first.removesuffix(".md")
    return [first, *(f"{folder}/page-{number}.md" for number in later)]
