"""Make papers of the rows that have one id, which may lie in several files, and may be several works."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from papershelf.model.manuscript import Manuscript
from papershelf.model.metadata import Metadata
from papershelf.problems import Report
from papershelf.readers.assembly.entry import Entry
from papershelf.readers.assembly.namesakes import Marks
from papershelf.readers.assembly.pieces import Piece, chunks_of
from papershelf.readers.assembly.repeats import without_repeats
from papershelf.readers.columns.keys import OPAQUE_ID
from papershelf.readers.columns.values import fill_in, metadata_of
from papershelf.readers.formats.front_matter import opens_with_rule, split_front_matter
from papershelf.readers.ids import FILE_ENDING, id_of_file, id_of_key
from papershelf.readers.metadata.stated import stated_withholding
from papershelf.readers.sources.files import PICTURES, SourceFile, format_of
from papershelf.text.keys import folded, packed
from papershelf.text.likeness import is_same_text

IMAGES = PICTURES | {".svg"}
COUNT = re.compile(r"\d{1,4}")
SHARD_NUMBER = re.compile(r"[\da-f]{8,}|\d+")
LONGEST_STUB = 1000  # characters; an image with more text than this is a scanned page
SHORTEST_SECOND_COPY = 2000  # letters; a shorter run of rows may be all overlap, and still belong


@dataclass(slots=True)
class Part:
    """The rows that one file has of one paper."""

    key: str  # empty when the file names no papers
    file: SourceFile
    metadata: Metadata
    names: list[str]
    pieces: list[Piece] = field(default_factory=list)
    marks: Marks = field(default_factory=Marks)
    length: int = 0
    continued_in: list[Path] = field(default_factory=list)
    withholding: dict[str, bool] = field(default_factory=dict)  # what any of its rows says

    def letters(self) -> bytes:
        return packed("".join(piece.chunk.text for piece in self.pieces))


def entries_of(parts: list[Part], report: Report) -> list[Entry]:
    papers: list[Part] = []
    by_scope: defaultdict[object, list[Part]] = defaultdict(list)
    for part in parts:
        if part.pieces:
            _drop_repeats(part, report)
            rivals = by_scope[_scope_of_key(part)]
            if paper := next((paper for paper in rivals if _continues(paper, part)), None):
                _append(part, paper)
            else:  # a copy or a namesake stays apart, to be settled later
                papers.append(part)
                rivals.append(part)
        elif part is parts[-1] and not papers:
            report.refuse(f"{part.file.name}: {part.key}".removesuffix(": "), "has no text; remove it")
    return [
        _entry(part, report)
        for part in papers
        if part.length > LONGEST_STUB or not any(format_of(name) in IMAGES for name in part.names)
    ]


def _drop_repeats(part: Part, report: Report) -> None:
    once = without_repeats(part.pieces)
    if len(once) < len(part.pieces):
        report.notice(part.file.name, f"has the rows of {part.key or 'its paper'} twice; they are shown once")
        part.pieces = once


def _append(part: Part, paper: Part) -> None:
    paper.pieces += part.pieces
    paper.length += part.length
    paper.withholding |= part.withholding
    paper.continued_in.append(part.file.path)
    fill_in(paper.metadata, part.metadata)


def _continues(paper: Part, part: Part) -> bool:
    if paper.marks.contradict(part.marks, title_is_firm=False):
        return False
    titles = {folded(piece.title) for piece in (paper.pieces[0], paper.pieces[-1], part.pieces[0])} - {""}
    names_sections = paper.pieces[0].title != paper.pieces[-1].title
    places = {(piece.chunk.page, piece.order) for piece in paper.pieces if piece.order}
    if (len(titles) > 1 and not names_sections) or (part.pieces[0].chunk.page, part.pieces[0].order) in places:
        return False
    if part.pieces[0].chunk.text == paper.pieces[0].chunk.text:
        return False
    before, after = paper.letters(), part.letters()
    return min(len(before), len(after)) < SHORTEST_SECOND_COPY or not is_same_text(before, after)


def _scope_of_key(part: Part) -> object:
    """A count such as "1" means the same only in the shards of one export, and a file's name only in one folder."""
    path = part.file.path
    if COUNT.fullmatch(part.key):
        return path.parent, SHARD_NUMBER.sub("", path.name)
    return path.parent if FILE_ENDING.search(part.key) and "/" not in part.key else None


def _entry(part: Part, report: Report) -> Entry:
    if len({folded(title) for title in {piece.title for piece in part.pieces}} - {""}) > 1:
        part.metadata.title = ""  # they are the titles of its sections
    paper_id = id_of_key(part.key) if part.key else id_of_file(part.file.path.absolute())
    if OPAQUE_ID.fullmatch(paper_id) and part.metadata.arxiv_id:
        paper_id = id_of_key(part.metadata.arxiv_id)
    folders = (part.file.path.parent,)
    manuscript = Manuscript(paper_id, part.file.name, chunks_of(part.pieces), part.metadata, image_folders=folders)
    id_is_given = bool(part.key) and not FILE_ENDING.search(part.key)
    stated, withholding = _take_front_matter(manuscript, report)
    files = [part.file.path, *part.continued_in]
    return Entry(manuscript, part.names, id_is_given, files, stated, part.withholding | withholding)


def _take_front_matter(manuscript: Manuscript, report: Report) -> tuple[Metadata, dict[str, bool]]:
    """Returns what it states and what it withholds."""
    first, place = manuscript.chunks[0], f"{manuscript.origin}: {manuscript.id}"
    if not opens_with_rule(first.text):
        return Metadata(), stated_withholding({}, first.text, place, report)
    fields, first.text = split_front_matter(first.text)
    fill_in(manuscript.metadata, metadata_of(fields))
    return metadata_of(fields), stated_withholding(fields, first.text, place, report)
