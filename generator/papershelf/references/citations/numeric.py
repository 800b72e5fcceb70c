"""Citations by number, in whichever of brackets, superscripts and parentheses the paper sets them."""

import re
from collections.abc import Iterator
from enum import Enum

from papershelf.model.references import Reference
from papershelf.references.citations import lookalikes
from papershelf.references.citations.by_label import BRACKETED_NUMBERS, DASH, NUMBER, NUMBERS, POINTER, cited_numbers
from papershelf.references.citations.cited import Cited
from papershelf.references.unmarked import Span, Unmarked
from papershelf.text.inline import MATH, MATH_END, STYLE_ENDS, STYLE_STARTS, STYLES, SUP, SUP_END, Text, on_prose

STYLE = f"[{STYLES}]*"
SPACED_NUMBERS = rf"{NUMBERS}(?:\s{NUMBERS}){{0,20}}+"  # some journals raise "3 4" for "3,4"
LATEX_SUPERSCRIPT = re.compile(rf" ?{MATH} ?(?:\{{ ?\}} ?)?\^ ?\{{? ?(\[?{NUMBERS}\]?) ?\}}? ?{MATH_END}")
LATEX_BRACKETS = re.compile(rf"{MATH} ?(\[{NUMBERS}\]) ?{MATH_END}")
BRACKETED_SUPERSCRIPT = re.compile(
    rf"(?<![\]−])\s\[\d[\d,{DASH} ]*\](?: ?\[[\d,;{DASH} ]+\])*+(?: (?=[.,;:)])|(?![^\s,]))"
)
STYLED_BRACKETS = re.compile(rf"[{STYLE_STARTS}][{STYLE_STARTS}]*+(\[\d[\d,{DASH} ]*\])[{STYLE_ENDS}]++")
AFTER_WORD = r"(?=\d)(?:(?<=[^\W\d_][a-z]{2})|(?<=[a-z]{3}[.,)])|(?<=et al\.))"
FUSED_SUPERSCRIPT = re.compile(  # a converter that knows no superscripts runs them into the word: "networks3,4"
    rf"{AFTER_WORD}(\d{{1,3}}(?:[,{DASH}]\d{{1,3}})*+)(?![\w%/]|\.\d)"
)
RAISED_NUMBERS = re.compile(rf"{SUP}[\s.,(]?{STYLE}({SPACED_NUMBERS}){STYLE}[,.)]?\s?{SUP_END}")
PLAIN_RAISED_NUMBERS = re.compile(rf"[\s.,(\[]?{SPACED_NUMBERS}[,.)\]]?\s?")
ASIDE = r"[;,] (?:Fig|Table|see |and references)[^()]{0,40}"
PARENTHESISED_NUMBERS = re.compile(
    rf"\((?:(?<!\S\()|(?<=[a-z]{{3}}\()|(?<=[a-z][.,]\()|(?<=\s\[\())\s?(?:{POINTER})?(?P<numbers>{NUMBERS})(?:{ASIDE})?\s?\)(?!:\s?[a-zA-Z]?\d)"
)  # not an issue
NAMED_NUMBERS = re.compile(rf"\b[Rr]ef(?:erence)?s?\.?\s?(?P<numbers>{NUMBERS})(?!\.?\d)")
COUNT = re.compile(r"[\d.,/]+ ")  # all that a cell holds before a percentage: "20 (19)"
EQUATION_BEFORE = re.compile(r"(?i:eqs?\.?|eqn\.?|equations?|formula|steps?|[=+−])\s?\Z")
TOUCHED_BY_PUNCTUATION = re.compile(r"\[(?<![.,] \[) ?\d+(?:, \d| ?\][.)])")
SPACED_FROM_PUNCTUATION = re.compile(
    r"\[(?:(?<=[a-z]{3}[.,;] \[)\d[\d,]*(?:\][ \[]| \] [A-Z])|\d[\d,]*\](?: [.;:]|\[[–;,]\]\[\d))"
)
AFTER_STOP = re.compile(r"\[(?<=[a-z]{3}\. \[)\d+\]\s+[A-Z]")
NEXT_IN_ROW = re.compile(r",?\s?")
LEAST_COVERAGE = 0.3  # share of the list that superscripts or parentheses must cite to count as the paper's style
TOUCHED_WEIGHT = 5  # a bracket that touches a stop was printed so, which outweighs several that do not
LOST_ENTRIES = 10  # a number far beyond the list is data; a nearer one is reported as a citation with no entry
FEWEST_SIGNS = 3  # so many may be chance


class Setting(Enum):
    BRACKETS = "brackets"
    SUPERSCRIPTS = "superscripts"
    FUSED = "superscripts, some of them run into the word before"
    PARENTHESES = "parentheses"


class NumericStyle:
    def __init__(self, entries: dict[str, Reference], body: Text, brackets_superscripts: bool) -> None:
        self._entries = entries
        self._highest = max(int(key) for key in entries if key.isdecimal())
        self._brackets_superscripts = brackets_superscripts
        body = STYLED_BRACKETS.sub(_unstyled, body) if brackets_superscripts else body
        bracketed = self._coverage(BRACKETED_NUMBERS.findall(body))
        self._setting = self._setting_of(body, bracketed)
        self._cites_after_stops = len(AFTER_STOP.findall(body)) > len(TOUCHED_BY_PUNCTUATION.findall(body))
        self.is_used = self._setting is not Setting.BRACKETS or bracketed >= LEAST_COVERAGE

    @property
    def is_raised(self) -> bool:
        return self._setting in (Setting.SUPERSCRIPTS, Setting.FUSED)

    def may_cite(self, text: Text) -> bool:
        if self._setting is Setting.BRACKETS:
            return "[" in text or "［" in text or "【" in text
        return bool(NUMBER.search(text))

    def prepared(self, text: Text) -> Text:
        """Citations that a converter wrote as LaTeX or as bracketed superscripts, made into what the paper printed."""
        if MATH in text:
            text = LATEX_BRACKETS.sub(r"\1", LATEX_SUPERSCRIPT.sub(self._raised_latex, text))
        if self._setting is Setting.SUPERSCRIPTS and self._brackets_superscripts:
            text = BRACKETED_SUPERSCRIPT.sub(_raised_brackets, STYLED_BRACKETS.sub(_unstyled, text))
        if self._setting is Setting.FUSED:
            text = on_prose(lambda prose: FUSED_SUPERSCRIPT.sub(self._raised_digits, prose), text)
        return text

    def find(self, text: Unmarked) -> Iterator[Cited]:
        if self._setting is Setting.BRACKETS:
            spans = self._bracketed(text)
        else:
            spans = self._parenthesised(text.plain) if self._setting is Setting.PARENTHESES else self._raised(text)
            spans = sorted({*spans, *(match.span("numbers") for match in NAMED_NUMBERS.finditer(text.plain))})
        return cited_numbers(text.plain, spans, self._entries)

    def _setting_of(self, body: Text, bracketed: float) -> Setting:
        if bracketed >= LEAST_COVERAGE and self._brackets_superscripts:
            spaced, touched = len(SPACED_FROM_PUNCTUATION.findall(body)), len(TOUCHED_BY_PUNCTUATION.findall(body))
            if spaced > FEWEST_SIGNS + TOUCHED_WEIGHT * touched:
                return Setting.SUPERSCRIPTS
        if bracketed >= 2 * LEAST_COVERAGE:
            return Setting.BRACKETS
        if self._coverage(FUSED_SUPERSCRIPT.findall(body)) > max(
            bracketed, LEAST_COVERAGE, FEWEST_SIGNS / len(self._entries)
        ):
            return Setting.FUSED
        text = Unmarked(body)
        marks = [text.plain[start:end] for start, end in self._raised(text)]
        raised = self._coverage(marks + LATEX_SUPERSCRIPT.findall(body))
        parenthesised = self._coverage([text.plain[start:end] for start, end in self._parenthesised(text.plain)])
        if raised > max(bracketed, LEAST_COVERAGE) and raised >= parenthesised:
            return Setting.SUPERSCRIPTS
        return Setting.PARENTHESES if parenthesised > max(2 * bracketed, LEAST_COVERAGE) else Setting.BRACKETS

    def _coverage(self, groups: list[str]) -> float:
        return len(self._entries.keys() & NUMBER.findall(" ".join(groups))) / len(self._entries)

    def _raised_latex(self, match: re.Match[str]) -> str:
        cites = self.is_raised or match[1].startswith("[")
        return SUP + match[1] + SUP_END if cites else match[0]

    def _raised_digits(self, match: re.Match[str]) -> str:
        return SUP + match[0] + SUP_END if self._are_labels(match[0]) else match[0]

    def _are_labels(self, numbers: str) -> bool:
        return all(number in self._entries for number in NUMBER.findall(numbers))

    def _bracketed(self, text: Unmarked) -> list[Span]:
        spans = []
        rejected_end = -1
        for match in BRACKETED_NUMBERS.finditer(text.plain):
            in_rejected_row = rejected_end >= 0 and NEXT_IN_ROW.fullmatch(text.plain, rejected_end, match.start())
            if not in_rejected_row and self._cites(match, text):
                spans.append(match.span("numbers"))
            else:
                rejected_end = match.end()
        return spans

    def _cites(self, match: re.Match[str], text: Unmarked) -> bool:
        numbers = [int(number) for number in NUMBER.findall(match["numbers"])]
        if text.marked_from(match.start()).startswith(SUP) and min(numbers) > 0:  # raised with its brackets
            return True
        if max(numbers) > 2 * self._highest + LOST_ENTRIES or lookalikes.is_mathematics(
            text.plain, match.span(), numbers
        ):
            return False
        if not self._brackets_superscripts:
            return True
        if lookalikes.is_isotope(text.plain, match.span()):
            return False
        before = text.marked_before(match.start())
        return not lookalikes.is_superscript(text.plain, match.span(), numbers, before, self._cites_after_stops)

    def _raised(self, text: Unmarked) -> list[Span]:
        return [span for span in text.spans(SUP) if self._cites_raised(span, text)]

    def _cites_raised(self, span: Span, text: Unmarked) -> bool:
        if not PLAIN_RAISED_NUMBERS.fullmatch(text.plain, *span):
            return False
        numbers = [int(number) for number in NUMBER.findall(text.plain, *span)]
        if min(numbers) == 0 or max(numbers) > self._highest:
            return False
        if lookalikes.opens_word(text.plain, span) or lookalikes.is_isotope(text.plain, span):
            return False
        before = text.marked_before(span[0])
        return text.plain[span[0]] == "[" or not lookalikes.is_power(text.plain, span, numbers, before)

    def _parenthesised(self, text: str) -> list[Span]:
        return [
            match.span("numbers")
            for match in PARENTHESISED_NUMBERS.finditer(text)
            if match.start()
            and self._are_labels(match["numbers"])
            and not EQUATION_BEFORE.search(text, max(match.start() - lookalikes.LOOK_BACK, 0), match.start())
            and not lookalikes.is_enumerator(text, match.span())
            and not COUNT.fullmatch(text, 0, match.start())
        ]


def _unstyled(match: re.Match[str]) -> str:
    """Unless a style runs on into the text beside it."""
    return match[1] if match.start(1) - match.start() == match.end() - match.end(1) else match[0]


def _raised_brackets(match: re.Match[str]) -> str:
    return SUP + match[0].replace("] [", "").replace("][", "").strip("\n []") + SUP_END
