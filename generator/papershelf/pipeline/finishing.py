"""The second cached step: make of each paper what the identify step decided, and note what others need of it."""

from dataclasses import replace

from papershelf.cache import code_key, key_of
from papershelf.library.claims import Claim
from papershelf.library.identify import identity_of
from papershelf.pipeline.records import Finished, Restored, Shelf
from papershelf.pipeline.run import Run
from papershelf.pipeline.worker_process import Failure, Job


def finish_papers(run: Run, claims: list[Claim], restored: dict[str, Restored], shelf: Shelf) -> None:
    results: dict[str, Finished | Failure] = {}
    jobs = {}
    for claim in claims:
        if claim.candidate and claim.candidate.failure:
            shelf.failures[claim.id] = claim.origin, claim.candidate.failure
        if claim.has_failed:
            continue
        identity = identity_of(claim)
        paper_key = restored[claim.candidate.key].paper_key if claim.candidate and identity.full_text else ""
        key = key_of(code_key(), paper_key, identity)
        finished = run.cache.get(key, Finished)
        if finished and run.cache.holds(finished.summary_key) and run.cache.holds(finished.document_key):
            results[claim.id] = finished
        else:
            jobs[claim.id] = Job("finish_paper", (run.cache, key, paper_key, identity))
    results.update(run.in_parallel("Finishing papers", jobs))
    for claim in sorted(claims, key=lambda claim: claim.id):
        result = results.get(claim.id)
        if isinstance(result, Failure):
            shelf.failures[claim.id] = claim.origin, result.cause
        elif result:
            shelf.papers[claim.id] = replace(
                result, origin=claim.origin, pdf=claim.candidate.pdf if claim.candidate else ""
            )
            shelf.keys |= {result.key, result.summary_key, result.document_key}
