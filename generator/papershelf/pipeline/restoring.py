"""The first cached step: restore each work that has changed, from all the sources that have it."""

from collections.abc import Callable
from dataclasses import replace

from papershelf.cache import code_key, key_of, key_of_picture
from papershelf.library.copies import copies_among
from papershelf.model.identity import Candidate
from papershelf.pipeline.records import Mismatch, Restored
from papershelf.pipeline.run import Run
from papershelf.pipeline.worker_process import Failure, Job
from papershelf.pipeline.works import Work, candidate_of, merge_copies
from papershelf.readers import Entry


class Restoration:
    def __init__(self, run: Run, expects_changes: bool) -> None:
        """`expects_changes`: the identify step will change most papers, so finishing them at once would be wasted."""
        self._run = run
        self._code = "" if expects_changes else code_key()
        self._failures: dict[str, Failure] = {}  # by key, so that a second round does not wait for them again
        self.keys: set[str] = set()  # of the cache entries in use
        self.restored: dict[str, Restored] = {}  # by key

    def candidates(self, entries: list[Entry], has_page: Callable[[Candidate], bool]) -> list[Candidate]:
        works = [Work(entry, entry.namesake_pdf, is_pdf_certain=_is_named_by_identifier(entry)) for entry in entries]
        self._restore(works)
        works += self._without_wrong_pdfs(works)
        for work in works:
            if work.text.is_download and isinstance(work.result, Failure):
                self._run.report.notice(work.manuscript.origin, f"{work.result.cause}; the page has only its metadata")
        works = [work for work in works if isinstance(work.result, Restored) or not work.text.is_download]
        candidates = {work: candidate_of(work, self._run.digests) for work in works}
        for group in copies_among(list(candidates.values()), has_page):
            first, *others = (works[index] for index in group)
            copies = [candidates[work] for work in (first, *others)]
            candidates[first] = merge_copies([first, *others], copies, self._run.report)
            for work in others:
                del candidates[work]
        self._join_with_pdfs(candidates)
        return list(candidates.values())

    def earlier(self, key: str) -> Restored | None:
        restored = self._run.cache.get(key, Restored)
        return self._keep(restored) if restored and self._run.cache.holds(restored.paper_key) else None

    def _keep(self, restored: Restored) -> Restored:
        self.keys |= {restored.key, restored.paper_key}
        self.restored[restored.key] = restored
        return restored

    def _restore(self, works: list[Work]) -> None:
        run, jobs = self._run, {}
        waiting: dict[str, list[Work]] = {}
        for work in sorted(works, key=_size, reverse=True):  # so that no core ends up waiting for a big one
            manuscript, compares = work.manuscript, work.pdf is not None and not work.is_pdf_certain
            details = replace(manuscript, origin="", chunks=[], pdf=None, document=None)
            key = key_of(code_key(), details, work.text.text_key, self._files(work), compares)
            self.keys.add(key)
            if (restored := self.earlier(key)) and self._has_same_pictures(restored):
                work.result = restored
            elif run.cache.get(key, Mismatch):
                work.result = Mismatch()
            elif key in self._failures:
                work.result = self._failures[key]
            else:
                jobs[key] = Job("restore_paper", (run.cache, key, manuscript, compares, self._code))
                waiting.setdefault(key, []).append(work)
        for key, result in run.in_parallel("Restoring papers", jobs):
            if isinstance(result, Failure):
                self._failures[key] = result
            for work in waiting[key]:
                work.result = self._keep(result) if isinstance(result, Restored) else result

    def _files(self, work: Work) -> list[str]:
        manuscript = work.manuscript
        return [self._run.digests.of(path) if path else "" for path in (manuscript.document, manuscript.pdf)]

    def _has_same_pictures(self, restored: Restored) -> bool:
        return all(key_of_picture(path, self._run.digests.of) == key for path, key in restored.pictures.items())

    def _without_wrong_pdfs(self, works: list[Work]) -> list[Work]:
        """Restore apart what did not belong together, or failed together. Returns the PDFs that are other works."""
        report, parted, others = self._run.report, [], []
        for work in works:
            if not work.pdf:
                continue
            name = work.pdf.manuscript.origin
            if isinstance(work.result, Restored):
                if not work.result.has_compared_pdf:
                    report.notice(name, f"has no text to compare; by its name, it is the PDF of {work.text.name}")
                continue
            if work.pdf.is_download:
                cause = work.result.cause if isinstance(work.result, Failure) else "it is another work"
                report.notice(name, f"{cause}; {work.text.name} is built without this PDF")
            elif isinstance(work.result, Mismatch):
                others.append(Work(work.pdf))
            elif work.result:
                report.refuse(name, f"{work.result.cause}; the paper is built without this PDF")
                work.copies.append(work.pdf)
            work.pdf = None
            parted.append(work)
        self._restore(parted + others)
        return others

    def _join_with_pdfs(self, candidates: dict[Work, Candidate]) -> None:
        """Texts whose PDFs have other names, and so showed only now."""
        late = [work for work, candidate in candidates.items() if work.pdf and not candidate.pdf]
        self._restore(late)
        for work in late:
            if isinstance(work.result, Restored):
                candidates[work].key, candidates[work].pdf = work.result.key, str(work.manuscript.pdf)


def _is_named_by_identifier(entry: Entry) -> bool:
    own, pdf = entry.manuscript.metadata, entry.namesake_pdf
    return bool(pdf and own.arxiv_id and own.arxiv_id == pdf.manuscript.metadata.arxiv_id)


def _size(work: Work) -> tuple[bool, int]:
    manuscript = work.manuscript
    size = manuscript.pdf.stat().st_size if manuscript.pdf else sum(len(chunk.text) for chunk in manuscript.chunks)
    return manuscript.pdf is not None, size
