"""Read the authors that a line starts with.

"Dr. Ann Lee, MD, PhD¹ | BO WU² Hill College"  →  Ann Lee, Bo Wu, and the rest: "Hill College"
"""

import re
from functools import lru_cache

from papershelf.front.authors.forms import (
    BARE_INITIALS,
    HONORIFIC,
    MOST_FULL_WORDS,
    ON_BEHALF,
    SUFFIX,
    Author,
    Setting,
    authors_in,
    is_degree,
    with_asides,
)
from papershelf.front.authors.runs import (
    full_words,
    is_particle,
    is_whole_name,
)
from papershelf.front.authors.tokens import GAP, ITALICS, LONE_CONJUNCTIONS, Run, cleaned, given_names_first, read_runs
from papershelf.front.clues import Clues
from papershelf.front.institutions import BODY, INSTITUTION, PLACE
from papershelf.model.person import person_named
from papershelf.text.inline import Text
from papershelf.text.spelling import MINOR_WORDS

ABBREVIATION = re.compile(r"(?=(?:[a-z.-]*[A-Z]){2})(?!.*[a-z]{5})(?!Ma?c|O['’])[A-Za-z.-]{2,10}")  # as all degrees are
SYLLABLE = re.compile(r"[^AEIOU.]{1,2}[AEIOU]+[NI]?")
CONJUNCTIONS = {"and", "&", "und", "et", "ve", "och", "og", *LONE_CONJUNCTIONS}
FUSED_NAMES = re.compile(r"(?<=[a-z]{3})(?=[A-Z][a-z])")
MOST_TITLES = 6  # after one name
LONGEST_MARKED = 5  # words
SHORTEST_NAME = 4  # letters
LONGEST_LINE = 40_000  # characters; the largest collaborations list fewer on a page


@lru_cache(maxsize=8)  # the same few lines are tried as a title, as a byline, and then read
def read_names(line: Text, clues: Clues, is_fused: bool = False) -> tuple[list[Author], Text]:
    """The authors and the rest of the line. With `is_fused`, it may be several lines that were run together."""
    text = cleaned(line[:LONGEST_LINE], clues.words)
    runs = given_names_first(read_runs(text))
    marks_lead = not runs[0].words and bool(runs[0].marks) and not runs[-1].marks
    is_fused = is_fused and not _are_all_marked(runs)
    setting = Setting(is_fused, _is_punctuated(runs, is_fused), _is_family_first(runs))
    authors: list[Author] = []
    end = 0
    for place, (before, run, after) in enumerate(zip([Run(0), *runs], runs, [*runs[1:], None], strict=False)):
        if not run.words:
            continue
        if authors and _takes_degrees(authors[-1], run):
            end = run.end
            continue
        is_closed = bool(authors) and authors[-1].joint != ", " and _joint(before) == ", " and not run.marks
        if authors and (_is_place(run, after) or (is_closed and GAP not in before.joints and not is_fused)):
            break
        found, used = authors_in(run, clues, setting)
        if not found and (authors or run.marks) and bool(run.marks) == any(other.marks for other in runs):
            found = _odd_name(run, after, clues)
            used = len(run.words) * len(found)
        if authors and not found and _list_goes_on(runs[place:]):
            authors[-1].printed += f", {text[run.start : run.places[-1] + len(run.words[-1])]}"
            authors[-1].marks += run.marks
            continue
        if not found or (authors and used < len(run.words) and not _may_run_on(before, run, found, authors, clues)):
            break
        found[0].joint = _joint(before)
        authors += found
        if used < len(run.words):
            end = run.places[used]
            break
        found[-1].marks, end = [*(before if marks_lead else run).marks], run.end
    if not authors or not _are_names(authors, clues):
        return [], text
    return authors, text[end:].lstrip(f" ,;|·.{GAP}{ITALICS}")


def _are_all_marked(runs: list[Run]) -> bool:
    """Then no two names have run together, nor a name and its address."""
    named = [run for run in runs if run.words]
    return len(named) > 2 and all(run.marks and run.joints for run in named[:-1]) and bool(named[-1].marks)


def _is_punctuated(runs: list[Run], is_fused: bool) -> bool:
    """Whether something stands between any two names. A line that ends after a name needs no comma."""
    if not is_fused and any(joint != GAP for run in runs for joint in run.joints):
        return True
    return sum(bool(run.marks) for run in runs) > max(len(runs) - 2, 2) or any(_joint(run) != ", " for run in runs)


def _is_family_first(runs: list[Run]) -> bool:
    """Capitals after a name are initials in "Lee AB, Wu C", and family names in "Ann LI, Bo YANG"."""
    if not any(run.words[-1].isupper() for run in runs if len(run.words) > 1):
        return False
    names = [run.words for run in runs if len(run.words) > 1 and not INSTITUTION.search(" ".join(run.words))]
    endings = [name[-1] for name in names if name[-1].isupper()]
    are_initials = all(map(BARE_INITIALS.fullmatch, endings)) and not all(map(SYLLABLE.fullmatch, endings))
    return are_initials and 2 * len(endings) > len(names)


def _joint(before: Run) -> str:
    return next((f" {joint.lower()} " for joint in before.joints if joint.lower() in CONJUNCTIONS), ", ")


def _takes_degrees(author: Author, run: Run) -> bool:
    """Or a post, which comes between a name and its marks."""
    words = run.words
    are_degrees = is_degree("".join(words)) or (
        len(words) == 2 and is_degree(words[0]) and len(words[0]) > 2 and not author.marks
    )
    are_degrees |= all(map(ABBREVIATION.fullmatch, words)) and (len(words) == 1 or any(map(is_degree, words)))
    is_post = run.marks and not author.marks and words[0].islower() and not is_particle(words[0])
    if len(words) == 1 and SUFFIX.fullmatch(words[0]):
        author.person = author.person._replace(suffix=words[0])
    elif not (are_degrees or (is_post and not BODY.search(" ".join(words[1:])))) or PLACE.match(words[0]):
        return False
    author.printed += f", {with_asides(run, run.words, 0)}"
    author.marks += run.marks
    return True


def _list_goes_on(runs: list[Run]) -> bool:
    """Whether the first run is a title or a post among the names, as "Dr med" is, and no part of an address."""
    for run in runs[:MOST_TITLES]:
        words = " ".join(run.words)
        if any(map(BODY.fullmatch, run.words)) or PLACE.match(words):
            return False
        if run is not runs[0] and is_whole_name(run.words) and not all(map(ABBREVIATION.fullmatch, run.words)):
            return True
    return False


def _is_place(run: Run, after: Run | None) -> bool:
    is_before_country = after and not run.marks and "," in run.joints and PLACE.fullmatch(" ".join(after.words))
    return bool((is_before_country and is_whole_name(run.words)) or PLACE.fullmatch(" ".join(run.words).rstrip(".")))


def _may_run_on(before: Run, run: Run, found: list[Author], authors: list[Author], clues: Clues) -> bool:
    """Whether names that run straight into an institution are the end of the list, and not the start of its name."""
    is_open_list = len(authors) > 1 and "," in before.joints and authors[-1].joint == ", "
    is_open_list |= ON_BEHALF.search(" ".join(run.words)) is not None
    return _joint(before) != ", " or is_open_list or bool(clues.support(str(found[0].person).split()))


def _odd_name(run: Run, after: Run | None, clues: Clues) -> list[Author]:
    """Among names that bear marks or commas, a few words that do too are a name, though misprinted or single."""
    words = " ".join(run.words)
    is_listed = run.marks or (after and is_whole_name(after.words) and not INSTITUTION.search(" ".join(after.words)))
    is_plain = not INSTITUTION.search(words) and not any(word in MINOR_WORDS for word in run.words)
    if not (
        is_listed
        and is_plain
        and len(run.words) <= (LONGEST_MARKED if run.marks else MOST_FULL_WORDS)
        and (words[0].isupper() or run.marks)
    ):
        return []
    if clues.is_common(run.words[0]) or HONORIFIC.fullmatch(run.words[0]) or len(words) < SHORTEST_NAME:
        return []
    name = FUSED_NAMES.sub(" ", words) if len(run.words) == 1 else words
    return [Author(person_named(name), name)]


def _are_names(authors: list[Author], clues: Clues) -> bool:
    """One word alone is none, and nor are words that the paper uses in its sentences."""
    if len(authors) == 1 and re.fullmatch("[A-Za-z.-]+", authors[0].printed):
        return False
    words = [word for author in authors if not author.person.literal for word in full_words(str(author.person).split())]
    return 2 * sum(map(clues.is_common, words)) <= len(words) or any(author.marks for author in authors)
