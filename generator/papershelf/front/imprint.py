"""Read where and when a paper was published from its notices and running heads.

"J. Coastal Res. 2019;12(3):45–58. doi:10.1000/jcr.12"  →  venue, year, volume, issue, pages and DOI
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from papershelf.front.notices import DATE, MONTH, YEAR
from papershelf.model.metadata import Genre, Metadata
from papershelf.text.identifiers import DOI, find_arxiv_id, without_punctuation
from papershelf.text.keys import folded
from papershelf.text.licences import find_licence
from papershelf.text.spelling import MINOR_WORDS

_YEAR = rf"(?P<year>{YEAR})"
_VOLUME = r"(?:Vol(?:ume|\.)? ?)?(?P<volume>\d{1,4})"
_ISSUE = r"(?: ?\((?P<issue>[\w –-]{1,12})\)|,? (?:No\.?|NO\.|Issue) ?(?P<number>\d{1,3}))?"
_PAGES = r"(?:pp?\.? ?|Article ID )?(?P<pages>[A-Za-z]{0,4}\d+(?: ?[–−e-] ?[A-Za-z]?\d+)?)(?![\d/]|\.\d)"
_MONTH = rf"(?:{MONTH}\.?(?: \d\d?)?)"
CITATIONS = tuple(
    re.compile(rf"(?<![\w/–-]){pattern}")
    for pattern in (
        rf"{_VOLUME}{_ISSUE},? \((?:{_MONTH},? )?{_YEAR}\)[,:]? ?{_PAGES}",
        rf"\(?{_YEAR}\)?(?: {_MONTH})? ?[;,]? ?{_VOLUME}(?<!{YEAR}){_ISSUE} ?[:,] ?{_PAGES}",
        rf"{_VOLUME}{_ISSUE} ?[:,] ?{_PAGES}[,.]? \(?{_YEAR}\b",
        rf"{_VOLUME}(?<!{YEAR}){_ISSUE} ?: ?{_PAGES}",
        rf"(?<=[a-z], ){_VOLUME}(?<!{YEAR}){_ISSUE}, (?P<pages>e\d\w+|\d+[–-]\d+)\.",
    )
)
VOLUME = re.compile(
    r"(?i)\bvol(?:ume|\.)? ?(?P<volume>\d{1,4})\b(?:\W{1,4}(?:no\.?|issue|number) ?(?P<issue>\d{1,3})\b)?"
    r"(?:\W{1,4}(?:(?:article(?: id)?|pp?\.) ?)?(?P<pages>e\d+|\d+[–-]\d+|(?<=[a-z] )\d+))?"
)
DIGIT = re.compile(r"\d")
VENUE_WORD = re.compile(r"[^\W\d_a-z][\w.&’'-]*,?|[a-z][A-Z]\w+|&|de|für|y|npj")
TITLE_END = 16  # letters by which the end of the title is known
LONGEST_ABBREVIATION = 8  # letters; a longer word before a stop ends a sentence
CONFERENCE = re.compile(
    r"(?:Proceedings of (?:the )?|(?:Published|Accepted) as an? \w+ paper at |(?=\d+(?:st|nd|rd|th) (?:\w+ ){0,2}Conf))"
    r"([^,.;©\n]{4,150})"
)
THESIS = re.compile(r"(?i)\b(?:thesis|dissertation) (?:submitted|presented)|\bin partial fulfil|for the degree of")
REPORT = re.compile(r"(?i)\b(?:working|discussion) paper\b|\btechnical report\b")
YEARS = tuple(
    re.compile(rf"{event}.{{0,{reach}}}?(?<![\d–/-])({YEAR})(?![\d–-])")
    for event, reach in (
        (r"(?i:\bvol(?:ume|\.)|\bissue\b)", 40),
        (r"(?i:published|available online|발행일)", 50),
        (r"(?:©|ⓒ|⃝|(?i:copyright)|The Author)", 60),
        (r"(?:Proceedings|[Cc]onference|Journal|Dated)", 120),
        (r"(?i:accepted|acepta|aceit)", 40),
    )
)
BROKEN_DOI = re.compile(r"\b10 ?\. ?\d{4,5} ?/ ?")
DOI_TAIL = re.compile(
    rf"(?<=[./-]) (?!{YEAR}\b(?![.-]\w|\. \d)|www|http|\d{{4}}-\d{{3}}[\dX]/)((?:[a-z]+\. ?)*[a-z]*\d[\w./-]*)"
)
DASHES = str.maketrans("‐‑–−", "----")
DATA_DOI = re.compile(r"dryad|zenodo|figshare|osf\.io|/dvn/|\.[gts]\d{3}$", re.IGNORECASE)


def read_imprint(metadata: Metadata, texts: Sequence[str]) -> None:
    """Fill in what is still unknown. The texts are plain, and the more trusted come first."""
    lined, texts = texts, [text.replace("\n", " ") for text in texts]
    whole = "\n".join(texts)
    metadata.doi = metadata.doi or _likeliest_doi(texts)
    metadata.licence = metadata.licence or find_licence(" ".join(texts))
    if not metadata.arxiv_id and (arxiv := next((find_arxiv_id(t) for t in texts if t.startswith("arXiv:")), None)):
        metadata.arxiv_id, metadata.arxiv_version = arxiv
    year = _read_citation(metadata, lined)
    if not metadata.venue and (conference := CONFERENCE.search(whole)):
        metadata.venue = conference[1].strip()
        metadata.genre = metadata.genre or Genre.CONFERENCE_PAPER
    if not metadata.genre and not metadata.venue:
        metadata.genre = (
            Genre.THESIS if THESIS.search(whole) else Genre.REPORT if REPORT.search(whole) else Genre.UNKNOWN
        )
    if not metadata.year and not metadata.arxiv_id and (year := year or _year_of_event(whole)):
        metadata.year = int(year)


def _year_of_event(text: str) -> str:
    """That of the event nearest to publication, or else the latest date."""
    years = (match[1] for pattern in YEARS if (match := pattern.search(text)))
    return next(years, "") or max((date[0][-len("1999") :] for date in DATE.finditer(text)), default="")


def dois_in(text: str) -> Iterator[str]:
    """Each whole, though a line ended inside it."""
    text = BROKEN_DOI.sub(lambda start: start[0].replace(" ", ""), text.translate(DASHES))
    for match in DOI.finditer(text):
        doi, end = match[0], match.end()
        while tail := DOI_TAIL.match(text, end):
            doi, end = doi + tail[1].replace(" ", ""), tail.end()
        yield without_punctuation(re.split("[|©]|(?<=\\d)(?=[A-Z][a-z]{3})", doi)[0])


def _likeliest_doi(texts: Sequence[str]) -> str:
    """The one that is printed most often. One that was cut short counts for the whole."""
    dois = [doi for text in texts if "/" in text for doi in dois_in(text) if not DATA_DOI.search(doi)]
    counts = Counter(doi.lower() for doi in dois)
    whole = [doi for doi in dois if not any(other.startswith(doi.lower()) and other != doi.lower() for other in counts)]
    return max(
        whole if len(counts) > 1 and max(counts.values()) == 1 else dois, key=lambda d: counts[d.lower()], default=""
    )


def _read_citation(metadata: Metadata, texts: Sequence[str]) -> str:
    """Return the year that stands with the volume."""
    texts = [*filter(DIGIT.search, texts)]
    cited = [
        (venue, match.groupdict())
        for text in texts
        for match in filter(None, (pattern.search(text.replace("\n", " ")) for pattern in CITATIONS))
        if (venue := _venue_before(text[: match.start()].rstrip(), metadata.title))
    ]
    volumes = [match for text in texts if (match := VOLUME.search(text))]
    venue, fields = max(cited, key=lambda found: bool(found[1].get("year")), default=("", {}))
    if not cited and volumes:
        venue, fields = _venue_before(volumes[0].string[: volumes[0].start()], metadata.title), volumes[0].groupdict()
    metadata.venue = metadata.venue or venue
    if fields and not metadata.volume:
        issues = (match["issue"] for match in volumes if match["volume"] == fields["volume"] and match["issue"])
        metadata.volume, metadata.issue = fields["volume"], fields["issue"] or fields.get("number") or next(issues, "")
        metadata.pages = re.sub(r"(?<=\d) ?[–−e-] ?", "-", fields["pages"] or "")
        metadata.genre = metadata.genre or Genre.ARTICLE
    return fields.get("year") or ""


def _venue_before(text: str, title: str) -> str:
    """The capitalised words that end the text, as far back as the end of a sentence or of the title."""
    if text.endswith("\n"):  # it has a line to itself, under the publisher's
        text = text[:-1].rpartition("\n")[2]
    words: list[str] = []
    title_end = folded(title)[-TITLE_END:]
    printed = re.sub(rf"[\s,|(]*(?:{MONTH},? ?(?:{YEAR})?)?[\s,|(]*$", "", text).replace("(", " ").split()
    for place, word in reversed(list(enumerate(printed))):
        ends_sentence = word.endswith((".", "?")) and len(word) > LONGEST_ABBREVIATION + 1 and bool(words)
        if not (VENUE_WORD.fullmatch(word) or word in MINOR_WORDS) or ends_sentence:
            break
        if title_end and folded("".join(printed[max(place - TITLE_END, 0) : place + 1])).endswith(title_end):
            break
        words.insert(0, word)
    while words and words[0] in MINOR_WORDS:
        words.pop(0)
    venue = " ".join(words).rstrip(",")
    return venue if "." in venue[:-1] else venue.rstrip(".")
