"""Where in its venue a work stands: "Laundry, 4(2):1–9" is volume 4, number 2, pages 1 to 9."""

import re

PAGES = r"(?P<pages>[A-Z]?\d{1,7}(?: ?[-–]{1,2} ?[A-Z]?\d{1,7})?)(?![\d.]\d)"
VOLUME_THEN_PAGES = re.compile(  # straight after the venue, or after the year that Vancouver style puts there
    rf"[.,]? ?(?:\d{{4}}; ?)?(?!(?:19|20)\d\d\b)(?P<volume>\d{{1,4}}) ?(?:\((?P<number>[\d–-]{{1,7}})\))? ?[:,] ?"
    rf"(?!(?:19|20)\d\d\.?\Z){PAGES}"
)
NAMED_PARTS = (
    re.compile(r"\b[Vv]ol(?:ume|\.) ?(?P<volume>\d{1,5})\b"),
    re.compile(r"\bno\. ?(?P<number>\d{1,4})\b"),
    re.compile(rf"\b(?:pages|pp\.?) ?{PAGES}"),
)
DASH = re.compile(r" ?[-–]+ ?")


def locators(text: str, venue: str) -> dict[str, str]:
    """The BibTeX fields that the plain text of an entry gives."""
    after_venue = text.rpartition(venue)[2] if venue and venue in text else ""
    terse = VOLUME_THEN_PAGES.match(after_venue)
    matches = [terse] if terse else filter(None, (pattern.search(after_venue) for pattern in NAMED_PARTS))
    return {name: DASH.sub("--", value) for match in matches for name, value in match.groupdict().items() if value}
