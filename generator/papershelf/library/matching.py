"""Give each paper the record that describes it, or none.

"Deep learning ¶ Yann LeCun" gets LeCun's article, and not Goodfellow's book of that title.
"""

from collections import defaultdict
from collections.abc import Mapping

from papershelf.library import fingerprints as prints
from papershelf.library.duplicate_records import fullness, joined
from papershelf.library.holdings import MOST_YEARS_APART
from papershelf.library.record_evidence import Comparison
from papershelf.model.identity import Candidate, Record
from papershelf.problems import Report
from papershelf.readers.ids import spellings
from papershelf.readers.metadata.bibliography import path_signs, record_signs, title_parts
from papershelf.text.keys import folded

MOST_COMPARED = 200  # records under one sign; more are all called "Full Text.pdf"


def paper_signs(candidate: Candidate) -> set[str]:
    """All that a record of this paper may have in common with it."""
    metadata = candidate.appearance.metadata
    names = (*candidate.names, metadata.arxiv_id, metadata.doi, candidate.appearance.printed_doi)
    paths = (sign for name in candidate.names for sign in path_signs(name))
    titles = (
        *candidate.appearance.titles,
        folded(candidate.name),
        folded(candidate.stated.title),
        *title_parts(metadata.title),
    )
    return {*spellings(*names), *paths, *titles} - {""}


def match_records(
    candidates: list[Candidate], records: list[Record], remembered: Mapping[str, str], report: Report
) -> tuple[list[Record | None], list[Record]]:
    """Return each candidate's record, and the records that are left. `remembered` has earlier builds' matches."""
    if not records:
        return [None] * len(candidates), []
    by_sign = defaultdict(list)
    for index, record in enumerate(records):
        for sign in record_signs(record) | set(map(prints.short_digest, record.keys)):
            by_sign[sign].append(index)
    scores: list[dict[int, int]] = []
    for candidate in candidates:
        earlier = remembered.get(candidate.content, "")
        near = {index for sign in paper_signs(candidate) | {earlier} for index in by_sign.get(sign, [])[:MOST_COMPARED]}
        scores.append(_scores(candidate, records, near, earlier, report))
    _keep_best_papers(candidates, scores)
    chosen: list[Record | None] = [None] * len(candidates)
    used: set[int] = set()
    for place, own in enumerate(scores):
        if agreeing := _best_records(candidates[place], own, records, report):
            chosen[place] = record = joined([records[index] for index in agreeing])
            used.update(agreeing)
            if (
                candidates[place].appearance.has_byline
                and Comparison(candidates[place], record.metadata).has_other_title
            ):
                remark = f"prints another title than its record, {record.metadata.title!r}; check it"
                report.notice(candidates[place].origin, remark)
    return chosen, [record for index, record in enumerate(records) if index not in used]


def _scores(
    paper: Candidate, records: list[Record], near: set[int], earlier_key: str, report: Report
) -> dict[int, int]:
    comparisons = {index: Comparison(paper, records[index].metadata) for index in sorted(near)}
    scores = {index: score for index in comparisons if (score := comparisons[index].score(records[index], earlier_key))}
    for index, comparison in comparisons.items() if not scores else ():
        if comparison.has_key_of(records[index]) and comparison.is_another_work:
            remark = f"has the key of {records[index].metadata.title!r}, but prints another title and other authors"
            report.notice(paper.origin, f"{remark}; if it is that work, give the record this path as its `file`")
    return scores


def _keep_best_papers(candidates: list[Candidate], scores: list[dict[int, int]]) -> None:
    """A record goes to the paper that it fits best, and to its copies. Where two works tie, it goes to neither."""
    rivals = defaultdict(list)
    for paper, own in zip(candidates, scores, strict=True):
        for index, score in own.items():
            rivals[index].append((score, paper.appearance.fingerprint, own))
    for index, papers in rivals.items():
        (best, winner, _), *others = sorted(papers, key=lambda rival: rival[0], reverse=True)
        losers = [rival for rival in others if not prints.may_be_same_work(winner, rival[1])]
        for _, _, own in papers if losers and losers[0][0] == best else losers:
            del own[index]


def _best_records(candidate: Candidate, scores: dict[int, int], records: list[Record], report: Report) -> list[int]:
    """The best one, and those that only add to it."""
    ranked = sorted(scores, key=lambda index: (scores[index], fullness(records[index])), reverse=True)
    agreeing = [index for index in ranked if index == ranked[0] or _adds_to(records[index], records[ranked[0]])]
    tied = [index for index in ranked if index not in agreeing and scores[index] == scores[ranked[0]]]
    if tied:
        keys = ", ".join(key for index in (ranked[0], *tied) for key in records[index].keys[:1])
        fix = "remove the wrong ones, or name the file after the right key"
        report.notice(candidate.origin, f"{candidate.name} fits several records ({keys}), so it gets none; {fix}")
        return []
    return agreeing


def _adds_to(record: Record, best: Record) -> bool:
    """A stub has only an identifier, a title or a file, and contradicts nothing."""
    one, other = record.metadata, best.metadata
    first, second = prints.fingerprint_of(one), prints.fingerprint_of(other)
    if prints.identifiers_differ(first, second) or (one.authors and other.authors and first.title and second.title):
        return False
    if one.year and other.year and abs(one.year - other.year) > MOST_YEARS_APART:
        return False
    is_stub = not (one.authors and other.authors)
    return not (first.title and second.title) or (is_stub and prints.titles_are_alike(first, second))
