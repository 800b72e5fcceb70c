"""Know which files hold what is withheld, and see that none of them gets out by another way than a page."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from papershelf import disk
from papershelf.config import CORRECTIONS_FILES
from papershelf.library.claims import Claim
from papershelf.library.fingerprints import short_digest
from papershelf.library.identify import Dossier
from papershelf.pipeline.records import Restored, SourceFiles
from papershelf.pipeline.run import Run
from papershelf.problems import PapershelfError, Report
from papershelf.readers import ReadOptions, Sources
from papershelf.readers.metadata.buried import seems_to_withhold
from papershelf.readers.metadata.corrections import Corrections, corrections_file, read_corrections
from papershelf.writers.addresses import PUBLISHED_PDF


def source_files_of(
    claims: list[Claim], dossier: Dossier, sources: Sources, restored: dict[str, Restored]
) -> SourceFiles:
    files = SourceFiles(bibliographies={str(file.path.absolute()) for file in sources.bibliographies})
    shown_pictures: set[str] = set()
    for claim in claims:
        if paper := claim.candidate:
            (files.withheld if claim.is_withheld else files.open).update(paper.files)
            pictures = restored[paper.key].pictures if paper.key else {}
            (files.withheld_pictures if claim.is_withheld else shown_pictures).update(filter(pictures.get, pictures))
    files.withheld_pictures -= shown_pictures
    files.withheld |= _withheld_beyond_selection(claims, dossier, sources, files.withheld | files.open)
    return files


def _withheld_beyond_selection(claims: list[Claim], dossier: Dossier, sources: Sources, judged: set[str]) -> set[str]:
    """A paper that this build does not take is no less withheld for that."""
    corrections, is_open = dossier.corrections, dossier.corrections.full_text and dossier.full_text
    earlier = {place.source for place in dossier.places.values() if place.withheld}
    found = {name for claim in claims for name in (claim.id, *claim.place.entries)}
    may_hold_one = not (is_open and found.issuperset(corrections.withheld))
    paths = {str(file.path.absolute()) for file in sources.partly_read if may_hold_one}
    for entry in sources.entries:
        if not is_open or short_digest(entry.manuscript.origin) in earlier:
            own = [*entry.files, *(entry.namesake_pdf.files if entry.namesake_pdf else ())]
            paths |= {str(path.absolute()) for path in own} - judged
    return paths


def refuse_copies_in_docs(run: Run, files: SourceFiles) -> None:
    """MkDocs publishes all that lies in the docs folder, and all that a link there leads to."""
    private = defaultdict(list)
    for path in files.withheld | files.bibliographies:
        private[disk.signature(path)[:1]].append(path)
    docs = run.project.docs
    for misplaced in filter(Path.is_file, (docs / name for name in CORRECTIONS_FILES)):
        if seems_to_withhold(misplaced.read_text("utf-8", "replace")):
            raise PapershelfError(f"{docs.name}/{misplaced.name}: is not obeyed there; move it beside {docs.name}/")
    for name, signature in disk.snapshot([docs]).items() if private else ():
        for original in private.get(signature[:1], ()) if signature else ():
            is_linked = Path(name).samefile(original)
            is_copy = original in files.withheld and run.digests.of(name) == run.digests.of(original)
            is_ours = Path(name).name == PUBLISHED_PDF and Path(name).parent.parent == docs / "papers"
            if is_linked or (is_copy and not is_ours):
                place = Path(name).relative_to(docs.parent)
                raise PapershelfError(
                    f"{place}: would publish {Path(original).name} as it is; take it out of {docs.name}/"
                )


def refuse_stray_corrections(sources: Sources, options: ReadOptions, obeyed: Corrections) -> None:
    """A papers.yml among the papers was obeyed when that folder was a library, and may withhold some of them."""
    own = corrections_file(options)
    for file in sources.stray_corrections:
        if own.exists() and own.samefile(file.path):
            continue
        if lost := read_corrections(replace(options, corrections=file.path), Report()).beyond(obeyed):
            raise PapershelfError(
                f"{file.name}: withholds {lost}, but is not obeyed there; move its entries to {own.name}"
            )
