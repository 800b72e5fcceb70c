"""What gives a bibliography entry away."""

import re

AROUND_YEAR = r"(?<![\d/J]\d{4})(?!\d|\.\d{4})"  # or else it is part of a number, an address or a star's name
YEAR = re.compile(rf"(1[6-9]\d\d|20\d\d){AROUND_YEAR}([a-z](?![a-z]))?")
MONTH = r"(?:(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\b\.?|Spring|Summer|Autumn|Fall|Winter)"
UNPUBLISHED = r"in press|in prep|to appear|submitted|forthcoming|n\.d\.|communication"
SOURCE = re.compile(rf"{YEAR.pattern}|https?:|www\.|ar[Xx]iv|doi\b|{UNPUBLISHED}|…\Z")  # "…" where it was cut off
ADDRESS_END = r"://\S+|[!-~]{30}"  # the start of a long one may lie out of sight
SAME_AUTHORS = re.compile(r"(?:[—–]+|[-_]{2,})\s*[.,]?\s*")
YEAR_AFTER_AUTHORS = re.compile(
    rf"[\s.,:]*+(?:\(?[Ee]d(?:itor)?s?\b\.?\)?[\s.,]*+)?[(\[]?\s*+(?:{MONTH}\s+)??{YEAR.pattern}"
)
NEVER_AN_ENTRY = re.compile(
    r"(?:Fig(?:ure|\.)|FIG\.|Table|TABLE|Algorithm) [\dIVX]+\b(?!,)|Received \w|Appendix|APPENDIX"
)
PROSE_WORD = re.compile(r" (?:[Ww]e|our|is|are|that|[Tt]his|which|be|was|were|has|have|where|it)\b")
FEWEST_PROSE_WORDS = 4  # a title seldom has more than two


def reads_as_prose(text: str) -> bool:
    """Rather than as an entry, whose title is a run of plain words too."""
    return len(PROSE_WORD.findall(text)) >= FEWEST_PROSE_WORDS
