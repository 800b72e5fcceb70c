"""Read the title and the venue that follow an entry's authors. Physics and astronomy print a venue alone."""

import re

from papershelf.references.entries.journals import follows_comma, journal_start
from papershelf.references.entries.locators import Locator
from papershelf.references.unmarked import Span

GROUP = (
    r" \([^()]{1,60} Collaborations?\)|\.?; [^.]{5,300}\.(?= [A-Z])|\.?, [^.,]{5,100} (?:Group|Investigators)\.(?= )"
)
LEAD_IN = re.compile(rf"(?:{GROUP})?[\s.,:;)]*(?:\(?(?:[Ee]ditors?|[Ee]ds?)\b\.?\)?[\s.,:]+)?")
QUOTED = re.compile(r"(?:[“\"]|‘‘|``)(.{3,400}?)(?:[”\"]|’’|'')|[‘'](.{3,400}?)[’'](?![a-z])")
TITLE_GOES_ON = re.compile(r"(?<![,.].)(?::\s|\s(?!in\b)[a-z]+\s[a-z])")  # after a quotation that only opens it
FULL_STOP = r"\.(?<!\bvs\.)(?<!\b[A-Z]\.)(?<!\b[ei]\.[ge]\.)(?<!\b[SD][tr]\.)(?:\s|\Z|(?=In ))|。"
VENUE_AFTER_QUESTION = r"(?<=[?!])\s(?=In\b|arXiv|CoRR|Proc|Journal|[A-Z][a-z]{0,6}\. [A-Z])"
NEXT_FIELD = r",\s(?:[Ii]n[: ]|pp\b|[Vv]ol\b|volume\b|\d{4}\b|Proc\b)|[,.]?\s\(?(?:arXiv|https?:|URL\b|doi:|\d{4}\))"
TYPE_CODE = r"\s?[\[［][A-Z]{1,2}(?:/OL)?[\]］]"  # Chinese lists follow a title with "[J]", "[M]" and so on
TITLE_END = re.compile(rf"(?=[.,\s\[［。])(?:{FULL_STOP}|{VENUE_AFTER_QUESTION}|{NEXT_FIELD}|{TYPE_CODE})")
VENUE_ALONE = re.compile(  # a journal's name, then its volume
    r"(?:(?:[A-Z][A-Za-z&]{0,14}+\.?|of|and|the|in|&)\s?){1,8},?\s?[A-Z]?(?!(?<=[a-z])\d\b)\d++\s?(?:[,(]|:(?!\s[^\W\d_]{3})|\.?\Z|\d)"
)
NO_TITLE = re.compile(
    r"(?i:arxiv|https?:|www\.|doi\b|in prep|in press|submitted|preprint|private comm)|in [A-Z]|\d+\W*\Z"
)
JOURNAL_AFTER_COMMA = re.compile(
    r",\s(?=(?:[A-Z][\w&]*\.?\s(?:(?:of|and|on|in|the)\s)*){0,7}[A-Z][\w&]*\.?,?\s\(?\d|[A-Z]\w{0,7}\.\s[A-Z])"
)
VENUE_LEAD_IN = re.compile(r"[\s.,:;”\"/]*(?:[\[［][A-Z/]{1,5}[\]］][\s./]*)?(?:[Ii]n\b:?\s*)?")
EDITORS = re.compile(r".{0,200}?\b(?:editors?|[Ee]ds?\.)\)?[,:.]?\s")
VENUE_END = re.compile(
    r"[,，;(（]|\s(?:[Vv]ol|pp|pages)\b|\s[A-Z]?\d+\s?(?:[,(:.;]|\Z|\s\d)|\.\s\d|(?<=[a-z]{8})\.\s|\s?(?:https?:|URL\b|doi:|arXiv:|abs/|Epub\b)"
)
NO_VENUE = re.compile(
    r"(?:(?i:arxiv)(?=:)|Available|Retrieved|Accessed|URL|https?|www|pp|pages|[Vv]ol(?:ume)?)\b|[\W\d]*\Z|\["
)
CONTAINER = re.compile(
    r"[.,?”]\s(?:In\b(?! vi[tv])|in:|in [A-Z]|Proc(?:eedings|\.) of\b)|https?:|arXiv"
)  # not a journal
TRAILING_TYPE = re.compile(
    rf"(?:{TYPE_CODE}| \[(?:(?:[Aa]rticle )?[Ii]n [A-Z]\w+|Internet|[Oo]nline|letter|abstract)\])\W*\Z"
)
TRANSLATED = re.compile(r"\[([^\[\]]+)\]\W*")
LONGEST_ABBREVIATED, LONGEST_ABBREVIATION = 80, 4  # characters of a journal's name, and of one of its clipped words
SHORTEST_TITLE = 10  # characters; shorter italics are a word within it
SHORT_NAME = 45  # characters; so few before a volume are all the journal's name
LONGEST_FIELD = 400  # characters


def read_title_and_venue(text: str, start: int, italics: list[Span], locator: Locator | None) -> tuple[str, str]:
    start = _skip(LEAD_IN, text, start)
    if (quoted := QUOTED.match(text, start)) and not TITLE_GOES_ON.match(text, quoted.end()):
        return _tidied(quoted[1] or quoted[2]), _venue(text, quoted.end(), italics, locator)
    if NO_TITLE.match(text, start) or _is_venue_alone(text, start, locator):
        return "", _venue(text, start, italics, locator)
    is_article = locator and not CONTAINER.search(text, start, locator.start + 1)
    if locator and is_article and (journal := journal_start(text, start, locator.start, italics)):
        return _tidied(text[start:journal]), _tidied(text[journal : locator.start], keep_abbreviation=True)
    end = _title_end(text, start, italics)
    return _tidied(text[start:end]), _venue(text, end, italics, None)


def _is_venue_alone(text: str, start: int, locator: Locator | None) -> bool:
    alone = VENUE_ALONE.match(text, start)
    return bool(alone and not (locator and locator.start > alone.end()) and not _has_sentence(text, start))


def _has_sentence(text: str, start: int) -> bool:
    """Whether "Deep Learning. Nature, 5" is a title and a journal, unlike "Phys. Rev. Lett. 5"."""
    first, stop, _ = text[start : start + LONGEST_ABBREVIATED].partition(". ")
    return (
        bool(stop)
        and " " in first
        and len(first.rpartition(" ")[2]) > LONGEST_ABBREVIATION
        and not any(map(str.isdigit, first))
    )


def _title_end(text: str, start: int, italics: list[Span]) -> int:
    stop = TITLE_END.search(text, start + 1)
    end = stop.start() if stop else len(text)
    for first, last in italics:
        if first <= start < last and last - start > SHORTEST_TITLE and not text[last : last + 2].strip().isalpha():
            return min(end, last)
        if start + SHORTEST_TITLE < first < end and text[start:first].rstrip().endswith((",", "?", "!")):
            return first
    journal = JOURNAL_AFTER_COMMA.search(text, start, end + LONGEST_ABBREVIATED) if follows_comma(text, start) else None
    return min(end, journal.start()) if journal else end


def _venue(text: str, start: int, italics: list[Span], locator: Locator | None) -> str:
    if locator and start < locator.start < start + SHORT_NAME and not CONTAINER.search(text, start - 2, locator.start):
        return _tidied(text[_skip(VENUE_LEAD_IN, text, start) : locator.start], keep_abbreviation=True)
    start = _skip(VENUE_LEAD_IN, text, start)
    italic = next(((first, last) for first, last in italics if last > start + 1), None)
    if italic and italic[0] > start + 1:
        start = _skip(EDITORS, text[: italic[0] + 1], start)
    elif not italic:
        start = _skip(EDITORS, text, start)
    if NO_VENUE.match(text, start):
        return ""
    stop = VENUE_END.search(text, start + 1)
    return _tidied(text[start : stop.start() if stop else len(text)], keep_abbreviation=True)


def _skip(pattern: re.Pattern[str], text: str, start: int) -> int:
    return match.end() if (match := pattern.match(text, start)) else start


def _tidied(field: str, keep_abbreviation: bool = False) -> str:
    field = " ".join(field.split()).strip(" ,;:")
    if "[" in field or "［" in field:
        field = TRAILING_TYPE.sub("", field)
        field = translated[1] if (translated := TRANSLATED.fullmatch(field)) else field
    if not (keep_abbreviation and ". " in field):
        field = field.rstrip(" .")
    return field if 1 < len(field) <= LONGEST_FIELD else ""
