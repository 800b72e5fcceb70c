"""Find the papers that a name in papers.yml, or in the option `ids`, stands for."""

import re
from collections import defaultdict
from functools import cached_property
from urllib.parse import unquote

from papershelf.library.claims import Claim
from papershelf.library.keys import PAPER_KEY, paper_keys
from papershelf.model.library import Summary
from papershelf.readers.ids import arxiv_id_in, id_of_key, path_parts, safe_id, spellings
from papershelf.text.keys import folded

PAGE_ADDRESS = re.compile(r"(?:^|/)papers/([^/#?]+)/(?:index\.html)?(?:[#?].*)?$")


def address_in(name: str) -> str:
    """The id that `name` would be, if it is one or the address of a page."""
    page = PAGE_ADDRESS.search(name)
    return safe_id(unquote(page[1]) if page else name)


def is_only_an_id(name: str) -> bool:
    """As against a title, an identifier, a citation key or a file's name, which a paper may have besides its id."""
    return name == id_of_key(name) and name.isascii() and not (arxiv_id_in(name) or PAPER_KEY.fullmatch(name))


def may_be_row_id(name: str) -> bool:
    """Then it can be looked for in a dataset without restoring every paper."""
    return is_only_an_id(name) or bool(arxiv_id_in(name))


class Names:
    """A paper answers to all that its page shows, and to all that its sources call it."""

    def __init__(self, claims: list[Claim]) -> None:
        self._claims = claims
        self._by_address = {claim.id: claim for claim in claims}

    def find(self, name: str) -> list[Claim]:
        """By the surest kind of name that fits."""
        if claim := self._by_address.get(address_in(name)):
            return [claim]
        return self._by_path(name) or self.namesakes(name) or self.showing(name)

    def namesakes(self, name: str) -> list[Claim]:
        """All that have this id, file name or identifier, whatever their addresses. A path names only its file."""
        found = (claim for form in sorted(spellings(name)) for claim in self._by_name.get(form, ()))
        return self._by_path(name) or list(dict.fromkeys(found))

    def showing(self, name: str) -> list[Claim]:
        """Those whose pages show it as their title, citation key or link."""
        return self._by_shown.get(folded(name), [])

    def _by_path(self, name: str) -> list[Claim]:
        parts = path_parts(name)
        found = self._by_file.get(parts[-1], []) if len(parts) > 1 else []
        return list(dict.fromkeys(claim for path, claim in found if path[-len(parts) :] == parts))

    @cached_property
    def _by_file(self) -> dict[str, list[tuple[list[str], Claim]]]:
        found = defaultdict(list)
        for claim in self._claims:
            for name in (*claim.candidate.names, *claim.candidate.files) if claim.candidate else ():
                if parts := path_parts(name):
                    found[parts[-1]].append((parts, claim))
        return found

    @cached_property
    def _by_name(self) -> dict[str, list[Claim]]:
        found = defaultdict(list)
        for claim in self._claims:
            names = [claim.id, claim.place.name, *(claim.record.keys if claim.record else ())]
            names += [claim.metadata.doi, claim.metadata.arxiv_id]
            names += [claim.settings.get("doi", ""), claim.settings.get("arxiv_id", "")]
            if paper := claim.candidate:
                printed = paper.appearance.metadata
                names += [*paper.names, printed.doi, printed.arxiv_id, paper.appearance.printed_doi]
            for form in spellings(*names):
                found[form].append(claim)
        return found

    @cached_property
    def _by_shown(self) -> dict[str, list[Claim]]:
        found = defaultdict(list)
        keys = paper_keys([Summary(claim.id, claim.place.kind, claim.metadata, []) for claim in self._claims])
        for claim in self._claims:
            shown = [keys[claim.id], claim.metadata.title, claim.metadata.url, claim.metadata.pdf_url]
            shown += [claim.candidate.appearance.metadata.title] if claim.candidate else []
            for key in set(map(folded, shown)) - {""}:
                found[key].append(claim)
        return found
