"""Find every line that might be a heading."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from papershelf.model.blocks import Block, Heading, Paragraph
from papershelf.model.draft import Dialect, Evidence
from papershelf.text.inline import EM, LINK, STRONG, STYLE_ENDS, STYLE_STARTS, STYLES, Text, plain
from papershelf.text.labels import LABEL
from papershelf.text.numbering import SectionNumber, split_number
from papershelf.text.prose import RUN_OF_WORDS
from papershelf.text.sections import names_usual_section
from papershelf.text.sentences import starts_lower
from papershelf.text.spelling import is_in_capitals, unstyled
from papershelf.text.styles import BOLD_SPAN, ITALIC_SPAN, LONG_WORD, Look, look_of

LONGEST_TITLE = 150  # characters
LONGEST_MARKED_TITLE = 200
LONGEST_LINE = 450  # with its marks
LONGEST_USUAL_NAME = 40
OPENING = 12  # characters that show whether a line is in capitals
LONGEST_NUMBER = 30  # "Appendix B.1", in small capitals and with its marks
NEVER_IN_A_TITLE = re.compile(r"[.�@,;0-9](?:(?<=[�@])|(?<=[,;])$|(?<=\.)(?: ?\.){3}|(?<=\d)[\d.]*%? \d[\d.]*%? \d)")
NEVER_OPENS_A_TITLE = re.compile(
    r"[^\w\"“‘'(]|(?:Theorem|Lemma|Proposition|Corollary|Definition|Remark|Example) [\dA-Z][\d.]*\b"
    r"|Proof(?:\.?$| ?[-–:.])"
    r"|(?i:key ?words|index terms|ccs concepts|general terms|categories and subject|acm ?reference)"
    r"|(?:Input|Output|Require|Ensure|Results|Conclusions?|Objectives?|Methods): \S"
)
STEP_OF_A_PROOF = re.compile(r"(?:Step|Case) [\dA-Z][\d.]*\b")
RELATION = re.compile("[=<>≤≥∈]")
# Few lines start with a number, a letter that numbers them, emphasis or capitals. The rest are ruled out at a glance.
MAY_OPEN_HEADING = re.compile(
    rf"(?=[\d§{STYLE_STARTS}]|[A-Z](?:[A-Z .:)\d-]|ppendix|hapter|ection|[^\n]{{3,39}}(?:\n|$))|[^\x00-\x7f])"
    r"[^\n]*?[^\W\d_]{2}"
)
LINE_START = re.compile(
    rf"\n(?=[^a-z])(?=[{STYLES}]*+(?:(?:\d\d?|[A-H])\.\d|[IVX]+\. |[A-Z] ?[A-Z]{{4}})|{STRONG}|{EM}[A-Z\d]\.)"
)
_SPAN = f"(?:{BOLD_SPAN.pattern}|{ITALIC_SPAN.pattern})"
RUN_IN_TITLE = re.compile(rf"(?:[\dA-Z][\d.]{{1,8}} )?{_SPAN}(?: ?{_SPAN}){{0,12}}[ .:]*")
PLAIN_RUN_IN_TITLE = re.compile(
    r"\d\d?(?:\.\d\d?)+\.? [A-Z][^.:]{3,70}[.:] (?=[A-Z])"
    r"|(?:\d\d?|[IVX]{1,4})\.? [A-Z] ?[A-Z]{3,}(?: [A-Z]{1,20}){0,12} (?=[A-Z]?[a-z])"
)

Style = tuple[int, Look]


@dataclass(slots=True, eq=False)
class Candidate:
    index: int  # of its block
    start: int  # of its text within the block
    end: int
    number: SectionNumber | None
    title: Text
    look: Look
    marked_level: int  # the extractor's heading level; 0 for a line of a paragraph
    is_run_in: bool = False
    score: float = 0
    next_index: int | None = None  # of a block that holds its second line
    is_usual: bool = field(init=False)

    def __post_init__(self) -> None:
        self.is_usual = names_usual_section(self.title)

    @property
    def style(self) -> Style:
        return self.marked_level, self.look

    @property
    def position(self) -> tuple[int, int]:
        return self.index, self.start

    @property
    def depth(self) -> int:
        return 1 + len(self.number.tail) if self.number else 1


Levels = dict[Candidate, int]


def find_candidates(blocks: list[Block], evidence: Evidence) -> Iterator[Candidate]:
    for index, block in enumerate(blocks):
        if type(block) is Paragraph:
            text = block.text
            if MAY_OPEN_HEADING.match(text) and (candidate := _in_paragraph(text, index, 0)):
                yield candidate
            for line in LINE_START.finditer(text) if "\n" in text else ():
                if candidate := _in_paragraph(text, index, line.end()):
                    yield candidate
        elif isinstance(block, Heading) and (candidate := _marked(block, index, evidence.dialect)):
            yield candidate


def _marked(heading: Heading, index: int, dialect: Dialect) -> Candidate | None:
    candidate = read_candidate(heading.text, index, 0, heading.level)
    if dialect is Dialect.CLEAN:
        return candidate if candidate.title or candidate.number else None
    is_step = dialect is not Dialect.CONVERTED and STEP_OF_A_PROOF.match(candidate.title)
    return candidate if not is_step and could_be_title(candidate) else None


def _in_paragraph(text: Text, index: int, start: int) -> Candidate | None:
    line = text[start : start + LONGEST_LINE].partition("\n")[0]
    if not line:
        return None
    number = split_number(unstyled(line[:LONGEST_NUMBER]))[0]
    if not number:
        is_styled = line[0] in STYLE_STARTS
        if is_styled and line[-1] not in STYLE_ENDS:
            return None
        opens_in_capitals = line[:OPENING].isupper()
        if not (is_styled or opens_in_capitals or (len(line) < LONGEST_USUAL_NAME and names_usual_section(line))):
            return None
    run_in = _run_in_title(line) if number else ""
    if STRONG in run_in and starts_lower(line[len(run_in) :]):
        return None
    candidate = read_candidate(run_in or line, index, start, 0)
    candidate.is_run_in = bool(run_in)
    return candidate if could_be_title(candidate) and not STEP_OF_A_PROOF.match(candidate.title) else None


def _run_in_title(line: Text) -> Text:
    match = RUN_IN_TITLE.match(line) or PLAIN_RUN_IN_TITLE.match(line)
    if not match:
        return ""
    is_closed = plain(match[0]).rstrip().endswith((".", ":")) and LONG_WORD.search(match[0])
    rest = BOLD_SPAN.sub("", line[match.end() :])
    return match[0] if (LONG_WORD if is_closed else RUN_OF_WORDS).search(rest) else ""


def read_candidate(line: Text, index: int, start: int, level: int) -> Candidate:
    whole = unstyled(line)
    number, title = split_number(whole)
    if number and _is_split_initial(number, title):
        number, title = None, whole
    return Candidate(index, start, start + len(line), number, title, look_of(line), level)


def could_be_title(candidate: Candidate) -> bool:
    shown, number, is_marked = plain(candidate.title), candidate.number, bool(candidate.marked_level)
    if len(shown) > (LONGEST_MARKED_TITLE if is_marked else LONGEST_TITLE) or (
        LINK in candidate.title and not is_marked
    ):
        return False
    if not (LONG_WORD.search(shown) or (number and number.tail and shown[:2].isalpha())):
        return bool(number and number.names_appendix)
    if RELATION.search(shown) and not (number and (candidate.look or is_marked)):
        return False
    return not (NEVER_OPENS_A_TITLE.match(shown) or NEVER_IN_A_TITLE.search(shown) or LABEL.match(shown))


def _is_split_initial(number: SectionNumber, title: str) -> bool:
    """The "R" of "R EFERENCES" is no number, but the "A" of "A P ROOFS" is."""
    is_bare_letter = len(number.printed) == 1 and number.printed.isalpha()
    return is_bare_letter and title[:2].isupper() and title[:2].isalpha() and is_in_capitals(title)
