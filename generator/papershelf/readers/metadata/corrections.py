"""Read papers.yml, in which the user corrects papers by id."""

import os
import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from papershelf.config import CORRECTIONS_FILES
from papershelf.model.library import Namesakes
from papershelf.model.person import Person
from papershelf.problems import PapershelfError, Report
from papershelf.readers.columns.fields import simplified
from papershelf.readers.columns.people import authors_of
from papershelf.readers.columns.text_values import text_of
from papershelf.readers.formats.yaml_text import load_yaml
from papershelf.readers.limits import LARGEST_YAML
from papershelf.readers.metadata.buried import buried_settings
from papershelf.readers.metadata.settings import (
    SPELLINGS,
    checked_settings,
    truth_of,
    withholding_in,
)
from papershelf.readers.options import ReadOptions
from papershelf.readers.sources.files import SourceFile

MISNAMED = re.compile(r"papers?\.ya?ml(?:\.txt|\.ya?ml)?", re.IGNORECASE)  # Windows hides the ending that it adds
NAMESAKES = ("same_person", "different_people")


@dataclass(slots=True)
class Corrections:
    name: str = ""  # of the file, for messages
    papers: dict[str, dict[str, Any]] = field(default_factory=dict)
    full_text: bool = True
    namesakes: Namesakes = field(default_factory=Namesakes)
    is_blank: bool = True  # the file is missing, or has nothing in it

    @property
    def withheld(self) -> tuple[str, ...]:
        return tuple(name for name, settings in self.papers.items() if withholding_in(settings))

    def beyond(self, other: "Corrections") -> str:
        """What these withhold and the others do not, for a message."""
        if other.full_text and not self.full_text:
            return "all papers"
        wanted = {name: withholding_in(self.papers[name]).items() for name in self.withheld}
        return ", ".join(name for name in wanted if not wanted[name] <= other.papers.get(name, {}).items())

    @property
    def exclusions(self) -> int:
        return sum(bool(settings.get("exclude")) for settings in self.papers.values())


def corrections_files(options: ReadOptions) -> list[Path]:
    """Wherever corrections are looked for."""
    return [options.root / name for name in ([options.corrections] if options.corrections else CORRECTIONS_FILES)]


def corrections_file(options: ReadOptions) -> Path:
    paths = corrections_files(options)
    return next(filter(os.path.lexists, paths), paths[0])


def read_corrections(options: ReadOptions, report: Report) -> Corrections:
    """Raises when the file cannot be read at all: to go on would publish what it withholds."""
    path = corrections_file(options)
    corrections = Corrections(path.name)
    _check_name(path, options)
    if not os.path.lexists(path):
        return corrections
    try:
        text = SourceFile(path, path.name).read_text(LARGEST_YAML)
        papers, corrections.is_blank = _by_id(load_yaml(text)), not text.strip()
        defaults = [
            truth_of(papers.pop(name)) for name in list(papers) if SPELLINGS.get(simplified(name)) == "full_text"
        ]
        if None in defaults:
            raise PapershelfError("full_text must be true or false")
        corrections.full_text = all(defaults)
        corrections.namesakes = Namesakes(*(_name_groups(papers.pop(key, None), key) for key in NAMESAKES))
    except (PapershelfError, OSError, UnicodeError) as error:
        raise PapershelfError(f"{path.name}: {getattr(error, 'strerror', error)}") from error
    for paper_id, settings in papers.items():
        corrections.papers[paper_id] = _settings(settings, f"{path.name}: {paper_id}", report)
    return corrections


def _check_name(path: Path, options: ReadOptions) -> None:
    if options.corrections:
        if not os.path.lexists(path):
            raise PapershelfError(f"option 'corrections': there is no file {options.corrections}; correct the name")
        return
    for other in options.root.iterdir():
        is_misnamed = MISNAMED.fullmatch(other.name) and other.name not in CORRECTIONS_FILES
        if is_misnamed and not (path.exists() and path.samefile(other)):
            raise PapershelfError(f"{other.name}: is not obeyed under that name; call it {CORRECTIONS_FILES[0]}")
    if all(map(Path.exists, corrections_files(options))):
        raise PapershelfError(f"{' and '.join(CORRECTIONS_FILES)}: only one can be obeyed; join them")


def _settings(settings: Any, place: str, report: Report) -> dict[str, Any]:
    if not isinstance(settings, dict | None):
        raise PapershelfError(f"{place} is not a paper's id with its settings indented below it, each `name: value`")
    if buried := next(buried_settings(settings or {}), None):
        fix = "put each paper's id at the start of a line, and its settings all at one depth below it"
        raise PapershelfError(f"{place}: {buried.under}: {buried.name} is indented too far; {fix}")
    return checked_settings(settings or {}, place, report)


def _by_id(document: Any) -> dict[str, Any]:
    """Papers may stand at the top or under `papers:`, by id or as a list."""
    if isinstance(document, list) and all(isinstance(member, dict) and "id" in member for member in document):
        return _once([(text_of(member.pop("id")), member) for member in document])
    if not isinstance(document, dict | None):
        raise PapershelfError("must give each paper's id, a colon, and its settings indented below it")
    papers = dict(document or {})
    return _once([*_by_id(papers.pop("papers")).items(), *papers.items()]) if "papers" in papers else papers


def _once(papers: list[tuple[str, Any]]) -> dict[str, Any]:
    for name, uses in Counter(name for name, _ in papers).most_common(1):
        if uses > 1:
            raise PapershelfError(f"has {name} twice; join the two")
    return dict(papers)


def _name_groups(value: Any, key: str) -> tuple[tuple[Person, ...], ...]:
    if not isinstance(value, list | None) or not all(isinstance(group, list) for group in value or ()):
        raise PapershelfError(f"{key} must be a list of lists of names, as in `- [Ann Lee, A. B. Lee]`")
    return tuple(tuple(authors_of(group)) for group in value or ())
