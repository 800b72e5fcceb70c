"""Weigh the signs that a record describes a paper."""

import re
from dataclasses import replace

from papershelf.library import fingerprints as prints
from papershelf.library.authors import is_among
from papershelf.model.identity import Candidate, Record
from papershelf.model.metadata import Metadata
from papershelf.model.person import OTHERS, Person
from papershelf.readers.ids import path_parts, spellings
from papershelf.readers.metadata.bibliography import title_parts
from papershelf.text.keys import folded
from papershelf.text.likeness import DISTINCTIVE_TITLE

# What each sign is worth. A title with its authors beats a key or a file's name, which may be a namesake's.
IDENTIFIER = WHOLE_PATH = 80
NAME = 40  # a citation key, or the name of an attached file
TITLE = AUTHORS = 30
SHORTEST_UNSPACED_NAME = 5  # letters; a shorter name turns up inside other words
REMARK = re.compile(  # on another work, whose title, authors and DOI it may all print
    r"(?i)\b(?:errat(?:um|a)|corrigendum|addendum|retraction|(?:author |publisher )?correction(?= ?:| to\b)"
    r"|comment(?:s|ary)? on\b|(?:reply|response) to(?=:| [“\"]| (?:the )?comment))"
)
WORD = re.compile(r"[^\W\d_]+")


class Comparison:
    """Of what a paper prints with what a record or a service says of a work."""

    def __init__(self, paper: Candidate, described: Metadata) -> None:
        appearance, printed = paper.appearance, paper.appearance.metadata
        self._paper, self._described = paper, described
        self._own = prints.fingerprint_of(replace(printed, doi=printed.doi or appearance.printed_doi))
        self._theirs = prints.fingerprint_of(described)
        self._title = title = folded(described.title)
        self._is_its_title = bool(title) and title in map(folded, (printed.title, paper.stated.title, paper.name))
        self._prints_title = self._is_its_title or title in appearance.titles
        self._has_its_authors = names_authors(appearance.front, described.authors)
        self._has_other_authors = appearance.has_byline and bool(described.authors) and not self._has_its_authors
        self._is_remark_on_it = bool(title and REMARK.match(printed.title)) and not REMARK.search(described.title)

    @property
    def has_other_title(self) -> bool:
        return bool(self._title) and not (self._prints_title or prints.titles_are_alike(self._own, self._theirs))

    @property
    def is_contradicted(self) -> bool:
        """The paper prints another title and other authors, or is a comment that names the work."""
        return self._is_remark_on_it or (self.has_other_title and self._has_other_authors)

    @property
    def is_another_work(self) -> bool:
        """A whole paper outweighs its file's name. A few lines may be a cover sheet or notes, and do not."""
        printed, listed = self._paper.appearance.metadata.authors, self._described.authors
        if not (self._paper.appearance.fingerprint.is_long and self.has_other_title and printed and listed):
            return False
        return not any(is_among(str(author), printed) for author in listed)

    def has_key_of(self, record: Record) -> bool:
        return not spellings(*self._paper.names).isdisjoint(spellings(*record.keys))

    def score(self, record: Record, earlier_key: str) -> int:
        """Zero when it is not the paper's. `earlier_key` is the digest of the key that the paper matched before."""
        paper, printed = self._paper, TITLE * self._prints_title + AUTHORS * self._has_its_authors
        ends = [_shared_end(name, path) for name in paper.names for path in record.attachments]
        is_whole, folders = max(ends, default=(False, 0))
        if is_whole:
            return WHOLE_PATH + printed + folders
        if prints.share_identifier(self._own, self._theirs):
            is_given = paper.stated.doi or paper.stated.arxiv_id
            return IDENTIFIER + printed if is_given or not self.is_contradicted else 0
        is_other_version = printed == TITLE + AUTHORS and len(self._title) >= DISTINCTIVE_TITLE
        if prints.identifiers_differ(self._own, self._theirs) and not is_other_version:
            return 0
        names = spellings(*paper.names)
        has_key = self.has_key_of(record) and not self.is_another_work
        has_key |= earlier_key in map(prints.short_digest, record.keys)
        has_file = folders or not names.isdisjoint(spellings(*(path_parts(path)[-1] for path in record.attachments)))
        is_named = has_key or (has_file and not self.is_contradicted)
        return (NAME + folders if is_named else 0) + self._score_of_title()

    def _score_of_title(self) -> int:
        appearance, title = self._paper.appearance, self._title
        own = appearance.metadata.title
        if self._is_remark_on_it:
            return 0
        if self._has_its_authors and self._prints_title:
            return TITLE + AUTHORS + self._is_its_edition()
        if self._has_its_authors and (title in title_parts(own) or folded(own) in title_parts(self._described.title)):
            return TITLE
        runs_on = self._prints_title and (not appearance.fingerprint.title or folded(own) in title)
        return TITLE if (self._is_its_title or runs_on) and not self._has_other_authors else 0

    def _is_its_edition(self) -> bool:
        """A conference paper and its journal version may share title and authors."""
        appearance, described = self._paper.appearance, self._described
        if appearance.metadata.year and described.year:
            return appearance.metadata.year == described.year
        return bool(venue := folded(described.venue)) and venue in folded(appearance.front)


def names_authors(front: str, authors: list[Person]) -> bool:
    """The first of them, or half of them: long lists share a Wang by chance."""
    words, unspaced = set(WORD.findall(front)), folded(front)
    names = [author.surname_key for author in authors if author != OTHERS]
    found = [
        name in words or (name in unspaced and (len(name) >= SHORTEST_UNSPACED_NAME or not name.isascii()))
        for name in names
    ]
    return bool(found) and (found[0] or 2 * sum(found) >= len(found))


def _shared_end(name: str, attachment: str) -> tuple[bool, int]:
    """Whether one path, with a folder in it, is the end of the other; and in how many folders the two agree."""
    same = [one == other for one, other in zip(path_parts(name)[::-1], path_parts(attachment)[::-1], strict=False)]
    folders = max([*same, False].index(False) - 1, 0)
    return all(same) and folders > 0, folders
