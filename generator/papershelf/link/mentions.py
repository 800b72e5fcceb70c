"""Find where a text mentions a section, a float or an equation of its own paper."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from papershelf.text.inline import LINK, LINK_END, STYLES, Text, is_opaque
from papershelf.text.labels import ABBREVIATIONS, KIND_OF_WORD, SERIES
from papershelf.text.scripts import CJK, HANGUL

SECTION_WORDS = "section subsection sec sect chapter appendix app sección seção abschnitt §"
EQUATION_WORDS = "equation eq eqn ecuación equação gleichung"
KINDS: dict[str, str] = {**KIND_OF_WORD, "alg": "algorithm"}
KINDS |= dict.fromkeys(SECTION_WORDS.split(), "section") | dict.fromkeys(EQUATION_WORDS.split(), "equation")
PLURALS = {word + "s": word for word in KINDS} | {"appendices": "appendix", "§§": "§"}
SHORTENED = {*ABBREVIATIONS, "sec", "sect", "app", "alg", "eq", "eqn"}
PLAIN_NOUNS = {"graph", "chart", "plate", "panel", "box", "photo", "listing", "scheme", "schema", "exhibit"}

# A capital that starts a word, or "Eq.", is no appendix.
NUMBER = (
    r"(?:(?<!\d)[IVX]{1,5}(?:[- .][A-H]\b\d?)?|[A-Z]?\d{1,3}|(?<!\d)[A-Z])(?:\.\d{1,2}){0,3}"
    r"(?:(?<=\d)(?=[A-L]\b)|(?![A-Z\d]|[a-z]{2}|q))"  # a panel's letter may follow
)
ITEM = re.compile(rf"\(({NUMBER})\)|({NUMBER})")
MORE_ITEMS = re.compile(rf"(?:[a-hA-H]?(?:, (?:and )?| and | to | & | y | e | ?[–-] ?)(?:{ITEM.pattern})){{0,8}}")
_UNSPACED = "|".join(word for word in KINDS if re.match(f"[§{CJK}{HANGUL}]", word))
_LAST_LETTERS = "".join(sorted({word[-1] for word in (*KINDS, *PLURALS)}))
# A mention's number is rarer than its first letter, so it is far quicker to look for that, and then back.
HINT = re.compile(
    rf"[0-9A-Z(](?:(?<=[{_LAST_LETTERS}.EG] .)|(?<=[a-z]\..)|(?<=[§{CJK}{HANGUL}].))(?:(?<=\d)|(?![a-z]))"
)
ENDINGS = tuple({word[-len("ure") :] for word in (*KINDS, *PLURALS)})
NAME = re.compile(rf"(§§|{_UNSPACED}|(?<![^\W\d_])[^\W\d_]++)(\.?) ?\Z")
SERIES_BEFORE = re.compile(rf"({SERIES}|\bSI) \Z")
LONGEST_NAME, LONGEST_SERIES = len(" subsections. "), len(" online supplementary ")
CONTEXT = 24  # characters

# "their Table 2", "[25, Section 6]", "(Lee 2016, see Fig. 3)"
AFTER_ANOTHER_WORK = re.compile(
    r"(?:\b(?:[Tt]heir|[Hh]is|[Hh]er)|[A-Z]\w+(?: al\.)?[’']s|\[\d+,"
    rf"|[^)\]]{LINK_END},(?: see(?: also)?| e\.g\.,?| in)?) \Z"
)
# "Table 2 of [7]", "Section 3 in Lee (2016)", "Appendix B of Paper II", "Fig. 1 in LW04"
BEFORE_ANOTHER_WORK = re.compile(
    rf"[a-hA-H]?(?: \(and [^()]{{1,20}}\))?(?: therein| (?:of|in|from) [{STYLES}(]{{0,2}}(?:{LINK}(?:#ref|http)|\["
    r"|[Rr]efs?\b|[A-Z][\w-]+\W{1,3}(?:et al|\(?\d{4}|&|and [A-Z][\w-]+,? \(?\d{4})|(?:Paper|Part) [IVX\d]"
    r"|[A-Z]{1,5}\d{1,2}\b|[A-Z]{2,}-[A-Z]{2}"
    r"|(?:that|their|(?:the|our) (?:companion|original|previous|earlier)) (?:paper|work|study|article|book)))"
)


class Mention(NamedTuple):
    start: int
    kind: str
    series: str  # "supplementary" and the like
    items: list[re.Match[str]]  # its numbers


def find_mentions(text: Text) -> Iterator[Mention]:
    position = 0
    for hint in HINT.finditer(text):
        start = hint.start()
        if not text[max(start - LONGEST_NAME, 0) : start].rstrip(". ").lower().endswith(ENDINGS):
            continue
        name = NAME.search(text, max(start - LONGEST_NAME, position), start)
        first = name and ITEM.match(text, start)
        if not name or not first or not (kind := _kind(name[1], name[2])) or is_opaque(text, start):
            continue
        more = MORE_ITEMS.match(text, first.end())
        position = more.end() if more else first.end()
        before = text[max(name.start() - CONTEXT, 0) : name.start()]
        if AFTER_ANOTHER_WORK.search(before) or BEFORE_ANOTHER_WORK.match(text, position):
            continue
        items = list(ITEM.finditer(text, start, position)) if name[1].lower() in PLURALS else [first]
        series = SERIES_BEFORE.search(before[-LONGEST_SERIES:])
        yield Mention(name.start(), kind, series[1] if series else "", items)


def _kind(name: str, point: str) -> str:
    word = name.lower()
    singular = PLURALS.get(word, word)
    if (point and singular not in SHORTENED) or (singular in PLAIN_NOUNS and name.islower()):
        return ""
    return KINDS.get(singular, "")
