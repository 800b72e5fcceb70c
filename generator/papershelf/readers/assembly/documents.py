"""A file that is one paper: Markdown, plain text, a talk's transcript, a PDF or JATS."""

from papershelf.model.manuscript import Chunk, Manuscript
from papershelf.model.metadata import Kind, Metadata
from papershelf.problems import Report
from papershelf.readers.assembly.entry import Entry
from papershelf.readers.columns.values import metadata_of
from papershelf.readers.formats.front_matter import split_front_matter
from papershelf.readers.formats.transcript import slides_in
from papershelf.readers.ids import id_of_file
from papershelf.readers.metadata.stated import stated_withholding
from papershelf.readers.sources.files import SourceFile


def text_entry(file: SourceFile, text: str, report: Report) -> Entry:
    """It has no chunks if the file has only front matter."""
    fields, text = split_front_matter(text)
    slides = slides_in(text)
    entry = _entry(file, [Chunk(part) for part in slides or [text]] if text.strip() else [], metadata_of(fields))
    entry.manuscript.kind = Kind.TALK if slides else Kind.PAPER
    entry.stated, entry.withholding = metadata_of(fields), stated_withholding(fields, text, file.name, report)
    return entry


def pdf_entry(file: SourceFile) -> Entry:
    entry = _entry(file, [], Metadata())
    entry.manuscript.pdf = file.path
    return entry


def document_entry(file: SourceFile) -> Entry:
    entry = _entry(file, [], Metadata())
    entry.manuscript.document = file.path
    return entry


def _entry(file: SourceFile, chunks: list[Chunk], metadata: Metadata) -> Entry:
    paper_id = id_of_file(file.path.absolute())
    manuscript = Manuscript(paper_id, file.name, chunks, metadata, image_folders=(file.path.parent,))
    return Entry(manuscript, [str(file.path.absolute())], files=[file.path])
