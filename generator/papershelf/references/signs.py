"""What gives a bibliography entry away."""

import re

YEAR = re.compile(r"(1[6-9]\d\d|20\d\d)(?<![\d/J]\d{4})(?!\d|\.\d{4})([a-z](?![a-z]))?")
SOURCE = re.compile(
    rf"{YEAR.pattern}|https?:|www\.|ar[Xx]iv|doi\b|in press|in prep|to appear|submitted|forthcoming|n\.d\.|communication"
)
SAME_AUTHORS = re.compile(r"(?:[—–]+|[-_]{2,})\s*[.,]?\s*")
YEAR_AFTER_AUTHORS = re.compile(
    rf"[\s.,:]*(?:\(?[Ee]d(?:itor)?s?\b\.?\)?[\s.,]*)?[(\[]?\s*(?:[A-Z][a-z]{{2,8}}\.?\s+)??{YEAR.pattern}"
)
