"""The words that open an abstract, a part of one, or a list of keywords."""

import re
from functools import lru_cache
from typing import NamedTuple

from papershelf.text.inline import STYLE_ENDS, STYLE_STARTS, STYLES, Text, plain, reopened
from papershelf.text.keys import folded
from papershelf.text.scripts import CJK
from papershelf.text.sections import ABSTRACT

ABSTRACT_LABEL = re.compile(rf"(?:structured)?(?:{ABSTRACT.pattern})|synopsis")
KEYWORDS = re.compile(
    r"(?:additional|author)?key(?:words?|terms)(?:andphrases)?|index(?:ing)?terms|descriptor(?:e?s)|descritores|palabrasclaves?|palavraschaves?"
    r"|motsclef?s|schlusselworter|schlagworter|parolechiave|anahtarkelimeler|katakunci|słowakluczowe|slowakluczowe"
    rf"|ключевыеслова|关键词|關鍵詞|{folded('キーワード')}|{folded('주제어')}|{folded('핵심어')}"
)
_OPENING_PARTS = (
    r"background|introduction|context|importance|rationale|motivation|objectives?|aims?|purposes?|goals?|problem"
    r"|statementof(?:the)?problem|premise|hypothesis|introduccion|introducao|objetivos?|objectifs?|contexte|antecedentes"
)
_LATER_PARTS = (
    r"methods?|methodology|materials?|design|settings?|participants|patients|subjects|population|interventions?"
    r"|exposures?|measurements?|measures|outcomes?|results?|findings|discussion|conclusions?|interpretation"
    r"|implications?|significance|relevance|limitations|registration|approach|presentation|description|report|summary"
    r"|sources?|selection|extraction|synthesis|analysis|evidence|availability|implementation|value|location|scope"
    r"|metodos?|metodologia|resultados|conclusion(?:es)?|conclusao|conclusoes|methodes|resultats"
)
_QUALIFIERS = (
    r"and|ofthe|of|study|main|key|principal|primary|secondary|major|clinical|trial|case|data|research|practical|level"
    r"|systematic|review|originality|experimental|recent|s|y|e"
)
PART = re.compile(
    rf"(?:{_QUALIFIERS})*(?:{_OPENING_PARTS}|{_LATER_PARTS})(?:{_QUALIFIERS}|{_OPENING_PARTS}|{_LATER_PARTS})*"
)
OPENING_PART = re.compile(rf"(?:{_QUALIFIERS})*(?:{_OPENING_PARTS}).*")
CLOSING_PART = re.compile("conclus|interpretation|implication")
LONGEST_LABEL = 60  # characters, with letter spacing
# Where a label can end: at a stop, at the end of its line or its type, or after its capitals.
LABEL_END = re.compile(rf"[.:：—–\n]| - |[{STYLE_ENDS}]|$|(?<=[A-Z]{{3}}) (?=[A-Z][a-z]|A [a-z])")
BEFORE_CAPITAL = re.compile(r" (?=[^\W\d_a-z])")
SPACE = re.compile(" ")
# A scan's dash is read as a hyphen, and a script without spaces loses the gap. A title may start in the same way.
GLUED = re.compile(rf"-(?=[A-Z])|(?<=[{CJK}]) ?(?=[{CJK}])")
FULL_STOP = re.compile(r"[a-z]{3}\.(?:\s|$)|。")
LIST_OF_THREE = re.compile("(?:[^,;，；]*+[,;，；]){2}")
AFTER_LABEL = re.compile(rf"[{STYLES}\s.:：—–-]*")


class Label(NamedTuple):
    words: str  # as printed, without its stop
    rest: Text

    @property
    def key(self) -> str:
        return folded(self.words)


def abstract_label(text: Text) -> Label | None:
    key = _opening_key(text[:LONGEST_LABEL])
    if not ABSTRACT_LABEL.match(key):
        return None
    # Unlike "Summary", the word opens no sentence of a first page, so it needs no stop.
    label = _label(text, ABSTRACT_LABEL, LABEL_END)
    label = label or (_label(text, ABSTRACT, BEFORE_CAPITAL) if key.startswith("abstract") else None)
    may_be_glued = key.startswith("abstract") or not key[0].isascii()
    return label or (_label(text, ABSTRACT, GLUED) if may_be_glued and FULL_STOP.search(text) else None)


def keywords_label(text: Text) -> Label | None:
    if not KEYWORDS.match(_opening_key(text[:LONGEST_LABEL])):
        return None
    label = _label(text, KEYWORDS, LABEL_END) or _label(text, KEYWORDS, SPACE)
    return label or (_label(text, KEYWORDS, GLUED) if LIST_OF_THREE.match(text) else None)


def part_label(text: Text) -> Label | None:
    return _label(text, PART, LABEL_END) if PART.match(_opening_key(text[:LONGEST_LABEL])) else None


@lru_cache(maxsize=256)  # each text is asked for every kind of label, and nearly none has one
def _opening_key(opening: Text) -> str:
    return folded(plain(opening))


def _label(text: Text, words: re.Pattern[str], ends: re.Pattern[str]) -> Label | None:
    """The longest that the text starts with, as "Materials" may go on "and methods" in another span."""
    found = None
    for end in ends.finditer(text, 0, LONGEST_LABEL + 1):
        head = plain(text[: end.start()]).strip()
        if end.start() > LONGEST_LABEL or head[:1].isdigit():
            break
        if words.fullmatch(folded(head)) and (not head[0].islower() or head[1:2] == " " or _is_set_off(text, end)):
            after = AFTER_LABEL.match(text, end.start())
            assert after
            found = Label(head, reopened(text[: after.end()], text[after.end() :]))
        if head and end[0] not in STYLE_ENDS + " ":
            break
    return found


def _is_set_off(text: Text, end: re.Match[str]) -> bool:
    """Small capitals may be read as small letters."""
    return (end.end() == len(text) and not end[0]) or text[0] in STYLE_STARTS
