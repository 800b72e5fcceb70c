"""Find the labels that start the entries of a list: "[3]", "3.", "(3)", "3", "[LW04]" or "Lee and Wu [2004]"."""

import re
from collections import Counter
from itertools import chain, pairwise
from typing import NamedTuple

FREE_NUMBER = r"(\d(?<!\S\d)\d{0,2})"  # with a space or nothing before it
NUMBER_LABELS = (
    re.compile(r"[\[［【] ?(\d{1,4}) ?[\]］】]\.?"),
    re.compile(rf"{FREE_NUMBER} ?[.．](?!\d)"),
    re.compile(r"(?<!\S)\(?(\d{1,3})\)(?=\s)"),
    re.compile(
        FREE_NUMBER + r"(?=\s*[^\W\d_a-z]|\s+(?:(?:[a-z]+ |[a-z]{2,3} [a-z]{2,3} )[A-Z]|http|[a-z]+\.[a-z]{2}))"
    ),
)
BRACKETED_NUMBER = NUMBER_LABELS[0]
ANY_NUMBER_LABEL = re.compile(r"^[\[(]?(\d{1,3})[\]).,]?(?= [A-Z])", re.MULTILINE)
NAME_LABEL = re.compile(r"\[ ?[^\W\d_](?:[^\[\]]|\[\+\]){0,120}\]")
LABEL_WITH_YEAR = re.compile(r"\d\d[a-z]?\)? ?\]")
WHOLE_NUMBER = re.compile(r"\W*(\d{1,4})\W*")
# natbib's label, which the entry follows with the same name: "Lee and Wu [2004] A. Lee and B. Wu."
NAMES_AND_YEAR = re.compile(
    r"^(?:[a-z]+ )*([^\W\d_a-z][\w’'-]+)[^\[\]()\d\n]{0,60}[\[(]\d{4}[a-z]?[\])](?=\s[^\d]{0,60}\b\1\b)", re.MULTILINE
)
BEFORE_NUMBER = (",", ":", "vol.", "no.", "p.", "volume")  # that is part of an entry
LONGEST_BEFORE_NUMBER = max(map(len, BEFORE_NUMBER)) + 1
LONGEST_SKIP = 3  # labels in a row that extraction may have lost
LONGEST_INTRODUCTION = 600  # characters before the first label
LONGEST_MEAN_ENTRY = 1500
SHORTEST_ENTRY = 8


class Start(NamedTuple):
    """Where an entry starts."""

    offset: int
    label_end: int


def number_of(label: str) -> int:
    """0 for a label that is not a number."""
    return int(match[1]) if (match := WHOLE_NUMBER.fullmatch(label)) else 0


def labelled_starts(text: str) -> list[Start]:
    """The labels of the one kind that the list opens with; none when it opens with an entry that has no label."""
    found = [_in_sequence(pattern, text) for pattern in NUMBER_LABELS if pattern.search(text, 0, LONGEST_INTRODUCTION)]
    found.append(_named(text))
    if NAMES_AND_YEAR.match(text):
        found.append(list(NAMES_AND_YEAR.finditer(text)))
    labels = max((labels for labels in found if _opens_list(labels, text)), key=len, default=[])
    return [Start(label.start(), label.end()) for label in _with_misprinted(labels, text)]


def _with_misprinted(labels: list[re.Match[str]], text: str) -> list[re.Match[str]]:
    """The one number that the count skips may have lost its stop or bracket: "24.", "25", "26."."""
    whole = labels[:1]
    for before, after in pairwise(labels):
        skipped = number_of(before[0]) + 1
        if number_of(after[0]) == skipped + 1:
            between = ANY_NUMBER_LABEL.finditer(text, before.end(), after.start())
            whole += [label for label in between if int(label[1]) == skipped][:1]
        whole.append(after)
    return whole


def _opens_list(labels: list[re.Match[str]], text: str) -> bool:
    if not labels:
        return False
    if labels[0].start() == 0:
        return len(labels) > 1 or labels[0].re is BRACKETED_NUMBER or len(text) < LONGEST_INTRODUCTION
    first, last = labels[0].start(), labels[-1].start()
    return len(labels) > 2 and first < LONGEST_INTRODUCTION and last - first < LONGEST_MEAN_ENTRY * len(labels)


def _in_sequence(pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    """Numbers also end entries and stand inside them, so a label must carry on the count or start a count anew."""
    candidates = [match for match in pattern.finditer(text) if _starts_line(match) or _may_start_inside_line(match)]
    at_line_start = list(filter(_starts_line, candidates))
    followers = {match: int(after[1]) for match, after in chain(pairwise(candidates), pairwise(at_line_start))}
    lines_to_come = Counter(int(match[1]) for match in at_line_start)
    labels: list[re.Match[str]] = []
    seen: set[int] = set()
    last = foreign = 0  # the latter is how far another count has got, such as that of the affiliations
    for match in candidates:
        number, follower = int(match[1]), followers.get(match)
        skips = last < number <= last + 1 + LONGEST_SKIP and not lines_to_come[last + 1]
        if _starts_line(match):
            lines_to_come[number] -= 1
            fits = (number == last + 1 and follower != number) or skips or follower == number + 1
            fits = fits or (pattern is BRACKETED_NUMBER and not lines_to_come[last + 1])
            is_foreign = number == foreign + 1 and (number in seen or bool(foreign and lines_to_come[number]))
            foreign, fits = number if is_foreign else 0, fits and not is_foreign
        else:
            fits = not lines_to_come[number] and (number == last + 1 or (skips and follower == number + 1))
            fits = fits and not (labels and match.start() - labels[-1].end() < SHORTEST_ENTRY)
        if fits and number not in seen:
            labels.append(match)
            seen.add(number)
            last = number
    return labels


def _may_start_inside_line(match: re.Match[str]) -> bool:
    before = match.string[max(match.start() - LONGEST_BEFORE_NUMBER, 0) : match.start()].rstrip().lower()
    return match.re is BRACKETED_NUMBER or not before.endswith(BEFORE_NUMBER)


def _named(text: str) -> list[re.Match[str]]:
    return [
        match
        for match in NAME_LABEL.finditer(text)
        if (_starts_line(match) and not match[0].startswith(("[Online", "[Accessed", "[cs.", "[arXiv")))
        or (LABEL_WITH_YEAR.search(match[0]) and text[match.start() - 2 : match.start()] == ". ")
    ]


def _starts_line(match: re.Match[str]) -> bool:
    return match.start() == 0 or match.string[match.start() - 1] == "\n"
