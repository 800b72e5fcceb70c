"""The search document of a page that is not a paper: the manual, or an existing site's own pages."""

from html.parser import HTMLParser

from papershelf.search.document import Section, pack

HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
PASSAGE_ENDS = frozenset({"p", "li", "dt", "dd", "tr", "pre", "div", "summary", "figcaption", "blockquote"})
WORD_ENDS = frozenset({"td", "th", "br"})
UNSEARCHED_TAGS = frozenset({"script", "style", "nav", "template", "svg"})
UNSEARCHED_CLASSES = frozenset({"added", "headerlink"})
VOID_TAGS = frozenset({"br", "hr", "img", "input", "source", "wbr"})


def page_document(title: str, html: str) -> bytes:
    reader = _SectionReader()
    reader.feed(html)
    reader.close()
    reader.end_passage()
    return pack({"title": title, "kind": "page"}, "", reader.sections)


class _SectionReader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.sections = [Section()]
        self._pieces: list[str] = []
        self._skipped: list[str] = []  # the tag that is being left out, once for each level of its nesting

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        if self._skipped:
            self._skipped += [tag] * (tag == self._skipped[0])
        elif _is_unsearched(tag, attributes):
            self._skipped = [tag]
        elif tag in HEADINGS:
            self.end_passage()
            self.sections.append(Section(attributes.get("id") or ""))
        elif tag in PASSAGE_ENDS:
            self.end_passage()
        elif tag in WORD_ENDS:
            self._pieces.append(" ")

    def handle_endtag(self, tag: str) -> None:
        if self._skipped:
            if tag == self._skipped[0]:
                self._skipped.pop()
        elif tag in HEADINGS:
            self.sections[-1].heading = self._take_text()
        elif tag in PASSAGE_ENDS:
            self.end_passage()

    def handle_data(self, data: str) -> None:
        if not self._skipped:
            self._pieces.append(data)

    def end_passage(self) -> None:
        if text := self._take_text():
            self.sections[-1].passages.append(text)

    def _take_text(self) -> str:
        text = " ".join("".join(self._pieces).split())
        self._pieces.clear()
        return text


def _is_unsearched(tag: str, attributes: dict[str, str | None]) -> bool:
    return tag not in VOID_TAGS and (
        tag in UNSEARCHED_TAGS
        or "data-search-exclude" in attributes  # as Material's own search has it
        or not UNSEARCHED_CLASSES.isdisjoint((attributes.get("class") or "").split())
    )
