"""Recognise the administrative matter of a first page: dates, licence, correspondence, and the journal's own lines."""

import re

from papershelf.text.identifiers import ADDRESS_START, DOI_START
from papershelf.text.scanning import in_any_case

MONTH = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?"
    r"|Nov(?:ember)?|Dec(?:ember)?)"
)
YEAR = r"(?:1[89]|20)\d\d"
DAY = r"\d\d?(?:st|nd|rd|th)?"
DATE = re.compile(rf"\b(?:{DAY} )?(?i:{MONTH})\.?,? (?:{DAY}(?:[–-]\d\d?)?,? )?{YEAR}\b|\b\d\d?[/.-]\d\d?[/.-]{YEAR}\b")
EVENTS = (
    r"(?:manuscript |article |first |paper |date |final |submission )?(?:received|revised|accepted|published|submitted"
    r"|available online|posted|dated|recibido|aceptado|recebido|aceito|reçu|accepté|eingegangen|fecha de \w+)"
)
# Each is a label only before a colon, on a line of its own, or in type of its own.
LABELS = (
    r"citation|(?:how )?to cite(?: this \w+)?|(?:please )?cite (?:this|as)(?: \w+){0,2}"
    r"|c[oó]mo citar(?: este \w+)?|(?:suggested|recommended) citation"
    r"|(?:academic |handling |section |associate |guest |action |reviewing )?editors?(?:\(s\))?"
    r"|(?:edited|reviewed|communicated|recommended) by|reviewers?"
    r"|correspondence(?! to)|correspondencia|for correspondence"
    r"|contact|copyright|licen[sc]e|funding(?: information| statement| sources?)?|financial (?:support|disclosure)"
    r"|(?:competing|conflicts? of) interests?(?: statement)?|disclosures?|data availability(?: statement)?"
    r"|authors?[’']?s? (?:affiliations?|contributions?|address(?:es)?|details|information)|affiliations?|address(?:es)?"
    r"|correspond(?:ing authors?|ence to)|authors? for correspondence|authors?"
    r"|(?:present|current|permanent) address(?:es)?|e-?mails?(?: address(?:es)?)?|tel|phone|fax|orcid(?: ids?)?"
    r"|article (?:info(?:rmation)?|history|type|number)|history|special(?:ty)? (?:section|collection|issue)|type"
    r"|subjects?(?: areas?| category| terms| headings)?|abbreviations(?: used)?|(?:running|short) (?:title|head)"
    r"|jel(?: classifications?| codes?| no)?(?: numbers?| codes?)?|pacs(?: numbers?| nos)?|msc(?: ?\d{4})?"
    r"|(?:\d{4} )?(?:ams|mathematics) subject classifications?(?: \(\d{4}\))?|ccs concepts|general terms"
    r"|categories and subject descriptors|acm ?reference format|peer review(?: history)?|publisher[’']s note"
    r"|supp(?:orting|lementary) information|related (?:research )?articles?"
    r"|open access|doi|stable url"
)
LABEL = re.compile(rf"[\W\d]{{0,4}}({in_any_case(f'{LABELS}|{EVENTS}')})\b(?![’'-])")
DATED = re.compile(rf"\W{{0,4}}{EVENTS}\b.{{0,40}}{YEAR}", re.IGNORECASE)
HISTORY = re.compile(rf"(?i:received|accepted|approved|for review|published)\b\W{{1,3}}(?:on )?(?:{DATE.pattern})")
OPENING = re.compile(
    r"[\W\d]{0,4}(?:[a-z] ?(?=[A-Z]))?(?:©|ⓒ|c? ?⃝|○ ?c\b|Copyright\b|(?i:corresponding authors?"
    r"|(?:address|authors?|send) (?:for |all )?correspondence"
    r"|correspondence (?:to|should|and|may|concerning)|(?:authors? )?to whom (?:all |any )?correspondence"
    r"|check for updates|contents lists available|journal homepage|available online at|view article online"
    r"|(?:edited|reviewed) by)|Permission to (?:make|copy)|Preprint\b|Proceedings of|Appearing in|To appear in"
    r"|(?:Published|Under review|Accepted|Submitted|Presented) (?:as|at|in|to|for|by)\b|Draft version|Typeset using"
    r"|Peer review under|Electronic supplementary|(?:Additional )?[Ss]upp(?:orting|lementa\w+) "
    r"(?:[Ii]nformation|[Mm]aterial|data) (?:for|is|may|can|associated|related|available)"
    r"|Full list of author|Extended author|Re-?use of this"
    r"|(?i:(?:abstract \()?continued(?: (?:on|from) \w+ page)?\))"
    r"|(?<![^ ])(?<!\W )This (?:research|work|study) was (?:supported|funded)"
    r"|The authors? declares?|Note to readers|Indexed in"
    r"|Additional Information and|Author affiliations|All publication charges"
    r"|Provided proper attribution|\d+(?:st|nd|rd|th) (?:\w+ ){0,2}Conference on|(?:ACM )?ISBN|arXiv:)"
)
LICENCE = re.compile(
    in_any_case(
        r"creative ?commons|open[ -]access (?:article|paper|journal)|all rights reserved|c(?<!\w.)c[ -]by\b|licensee\b"
        r"|terms (?:and|&) conditions|terms of use|©.{0,12}\d{4}|w(?<!\w.)ithout fee\b"
        r"|original (?:work|author).{0,40}(?:cited|credited)"
    )
)
LOCATOR = re.compile(
    rf"{DOI_START}|{ADDRESS_START}|\w@[\w-]+\.\w|\}} ?@|\b[ep]?-?ISSN\b|\b(?i:vol(?:ume)?\.?) ?\d|\w\.(?:com|org)/"
)
CITATION = re.compile(rf"\({YEAR}\),? \d|\b{YEAR}[;,] ?\d+ ?[(:,]|\d ?[,:] ?e?\d+(?: ?[–-] ?\d+)?,? \(?{YEAR}\b")
PUBLISHED = re.compile(
    rf"{DOI_START}|^www\.\S+$|ISSN|{CITATION.pattern}|{MONTH} \d\d?[–-]\d\d?, {YEAR}"
)  # a journal's name is much like an institute's
GENRE = re.compile(
    r"(?:(?:original|research|review|regular|full|short|brief|rapid|case|special|invited|clinical|technical|mini|edge"
    r"|systematic|scientific|feature|concept|data|working|white|position|length|open|access|article|paper|report|letter"
    r"|communication|investigation|contribution|note|study|editorial|commentary|perspective|opinion|viewpoint|essay"
    r"|descriptor|hypothesis|series|author|manuscript|accepted|public|and|artículo|artigo)s?){1,5}"
)
LONGEST_LOCATOR = 130  # characters; a longer text that holds an address may be a sentence about it
LONGEST_HISTORY = 400  # characters
LICENCE_REACH = 200  # characters into a text; an abstract may end with its licence


def notice_label(shown: str) -> str:
    """The words that open the text, if they may name a kind of notice."""
    match = LABEL.match(shown)
    return match[0] if match else ""


def opens_notice(shown: str, set_off: str = "") -> bool:
    """`set_off` is as much of the text as stands in a type or on a line of its own."""
    if OPENING.match(shown) or DATED.match(shown):
        return True
    if not (label := notice_label(shown)):
        return False
    is_set_off = set_off.strip(" .:—–") == label
    if label.lstrip("*∗† ")[:1].islower() and "mail" not in label:  # a line of prose, unless these are small capitals
        return is_set_off and set_off.endswith(".") and len(shown) > len(set_off)
    return (
        is_set_off or shown[len(label) :].lstrip()[:1] in ("", ":", "：") or (label.isupper() and not shown.isupper())
    )


def is_imprint(shown: str, is_prose: bool) -> bool:
    """A licence, or a line that says where the paper was published."""
    if LICENCE.search(shown, 0, LICENCE_REACH):
        return True
    if len(shown) < LONGEST_HISTORY and HISTORY.search(shown):
        return True
    if is_prose and len(shown) >= LONGEST_LOCATOR // 2:
        return False
    return bool(LOCATOR.search(shown) or CITATION.search(shown) or DATE.fullmatch(shown.strip("(). ")))
