"""Pick the journal's name out of a masthead and the running heads, where no citation prints it before a volume.

"12 | Coastal Records | Vol. 5", "Lee et al. | 13", "Original Article"  →  "Coastal Records"
"""

import re
from collections import Counter
from collections.abc import Iterator

from papershelf.front.institutions import BODY
from papershelf.front.notices import GENRE, MONTH, YEAR
from papershelf.model.metadata import Genre, Metadata
from papershelf.text.keys import folded
from papershelf.text.spelling import MINOR_WORDS, recase
from papershelf.text.vocabulary import Vocabulary

_WORD = r"(?!(?i:vol(?:ume)?|no|doi|issn|page)\b)[^\W\d_a-z][^\W\d_]*(?:[’'-][^\W\d_]+)*\.?"
NAME = re.compile(rf"(?:^|(?<=[|•·/] )|(?<=al\. )){_WORD}(?: (?:(?:of|the|and|for|in|on|de|für|&) )*{_WORD})*")
NAME_END = re.compile(r"$| [|•·/]|[,;]? \(?(?:\d|(?i:vol|doi))")
VOLUME = re.compile(rf"(?i:\bvol(?:ume)?\b)|\d ?\(\d+\)|\b{YEAR}[,;] ?\d|\. ?{YEAR}")
PERIODICAL = re.compile(
    r"(?i)\b(?:journal|j\.|annals|archives|bulletin|transactions|letters|quarterly|acta|revista|revue|zeitschrift)(?!\w)"
)
NO_NAME = re.compile(rf"(?i:{MONTH})\.?")
LONGEST_NAME = 90  # characters
SHORTEST_IN_DOI = 3  # letters
# What each sign is worth.
WORDED, IN_DOI, STATED, IN_MASTHEAD, BY_VOLUME, REPEATED = 2, 2, 2, 2, 2, 1
ENOUGH = 3


def name_venue(metadata: Metadata, notices: list[str], margins: list[str], subject: str, words: Vocabulary) -> None:
    """`subject` is that of the file's properties. A citation may have given the end of the name, or the authors."""
    cited = "" if _is_byline(metadata.venue, metadata) else metadata.venue
    fuller = (name for text in margins for name in _names_in(text) if name.endswith(f" {cited}"))
    name = next(fuller, cited) if cited else _likeliest(metadata, notices, margins, subject)
    metadata.venue = recase(name, words) if name.isupper() and " " in name else name
    if name:
        metadata.genre = metadata.genre or Genre.ARTICLE


def _likeliest(metadata: Metadata, notices: list[str], margins: list[str], subject: str) -> str:
    printings = [(name, text) for text in (*notices, *margins) for name in _names_in(text)]
    heads = Counter(folded(name) for text in margins for name in _names_in(text))
    mastheads = {folded(text) for text in notices}
    counts = Counter(folded(name) for name, _ in printings)

    def worth(printing: tuple[str, str]) -> int:
        name, text = printing
        key = folded(name)
        return (
            WORDED * bool(PERIODICAL.search(name))
            + IN_DOI * _is_in_doi(name, metadata.doi)
            + STATED * (folded(subject.partition(",")[0]) == key)
            + IN_MASTHEAD * (key in mastheads and (key in heads or bool(PERIODICAL.search(name))))
            + BY_VOLUME * bool(VOLUME.search(text) and len(text) < 2 * LONGEST_NAME)
            + REPEATED * (counts[key] > 1)
        )

    best = max((p for p in printings if _may_be_venue(p[0], metadata)), key=worth, default=None)
    return best[0] if best and worth(best) >= ENOUGH else ""


def _names_in(text: str) -> Iterator[str]:
    text = " ".join(text.split())
    for name in NAME.finditer(text):
        if len(name[0]) < LONGEST_NAME and NAME_END.match(text, name.end()):
            yield name[0]


def _may_be_venue(name: str, metadata: Metadata) -> bool:
    key = folded(name)
    is_own = key in folded(metadata.title) or _names_author(name, metadata)
    is_other = GENRE.fullmatch(key) or NO_NAME.fullmatch(name) or (BODY.match(name) and not PERIODICAL.search(name))
    return len(key) >= SHORTEST_IN_DOI and not is_own and not is_other


def _names_author(name: str, metadata: Metadata) -> bool:
    """With or without the letter of an affiliation."""
    words = {folded(part) for word in name.split() for part in (word, word[:-1])} - {""}
    return any(person.surname_key in words for person in metadata.authors)


def _is_byline(name: str, metadata: Metadata) -> bool:
    """One of its words would prove nothing, since an author may be called Water or Gene."""
    return bool(name) and all(_names_author(word, metadata) for word in name.split() if word not in ("and", "&"))


def _is_in_doi(name: str, doi: str) -> bool:
    """Many journals open their DOIs with their initials, or with all of a short name."""
    initials = "".join(folded(word)[:1] for word in name.split() if word.lower() not in MINOR_WORDS)
    suffix = folded(doi.partition("/")[2])
    return any(len(form) >= SHORTEST_IN_DOI and suffix.startswith(form) for form in (initials, folded(name)))
