"""Where each page is, within the docs folder. An address depends on a name alone, never on the rest of the library."""

import re
from functools import lru_cache
from urllib.parse import quote, quote_plus
from zlib import crc32

from papershelf.model.person import Person
from papershelf.model.references import Reference
from papershelf.text.inline import plain
from papershelf.text.keys import unaccented
from papershelf.writers.escapes import web_address

CATALOGUE = "catalogue"
PUBLISHED_PDF = "paper.pdf"  # beside its paper's page
PLAIN_NAME = re.compile(r"[a-z0-9]+(?:[ .-][a-z0-9]+)*")
WORD = re.compile(r"[a-z0-9]+")
LONGEST_SLUG = 60
LONGEST_QUERY = 160  # enough of an entry without a title to find it by
OTHER_INITIALS = "other"


def paper_page(paper_id: str) -> str:
    return f"papers/{paper_id}.md"


def category_page(category: str) -> str:
    return f"{CATALOGUE}/category/{_slug(category)}.md"


def tag_page(tag: str) -> str:
    return f"{CATALOGUE}/tag/{_slug(tag)}.md"


def author_initial(author: Person) -> str:
    initial = author.surname_key[:1]
    return initial if "a" <= initial <= "z" else OTHER_INITIALS


def authors_page(initial: str) -> str:
    return f"{CATALOGUE}/authors/{initial}.md"


def author_anchor(author: Person) -> str:
    """The same with and without accents and full stops, which papers print in different ways."""
    return _slug(" ".join(unaccented(str(author)).replace(".", " ").split()))


@lru_cache(maxsize=20_000)
def author_entry(author: Person) -> str:
    return f"{authors_page(author_initial(author))}#{author_anchor(author)}"


def doi_address(doi: str) -> str:
    return f"https://doi.org/{quote(doi)}"


def outward_links(entry: Reference) -> list[tuple[str, str]]:
    """The places where a cited work can be read, or else a search for it, each with its name."""
    links = []
    if entry.doi:
        links.append(("DOI", doi_address(entry.doi)))
    if entry.arxiv_id:
        links.append(("arXiv", web_address(f"https://arxiv.org/abs/{entry.arxiv_id}")))
    if not links and (address := web_address(entry.url)):
        links.append(("Web", address))
    if not links:
        query = quote_plus(entry.title or plain(entry.text)[:LONGEST_QUERY])
        links.append(("Search", f"https://scholar.google.com/scholar?q={query}"))
    return links


def _slug(name: str) -> str:
    """A name that would lose something, as "C++" would, gets a checksum, so that it shares no page with "C#"."""
    name = name.casefold()
    if len(name) <= LONGEST_SLUG and PLAIN_NAME.fullmatch(name):
        return name.replace(" ", "-")
    words = "-".join(WORD.findall(unaccented(name)))[:LONGEST_SLUG]
    return f"{words}-{crc32(name.encode()):08x}".lstrip("-")
