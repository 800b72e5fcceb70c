"""Where sentences start and end."""

import re

from papershelf.text.inline import MARKS, Text, plain

STOPS = ".!?。！？؟।"
ABBREVIATIONS = r"et al|e\.g|i\.e|cf|vs|Figs?|Eqs?|Eqn|Sect?|Tab|Refs?|pp|resp"
_CLOSERS = rf"[\s{MARKS}\"'”’»)]*"
# A note's mark or a citation may follow the stop: "done.[3]", "done.12,14".
SENTENCE_END = re.compile(
    rf"[{STOPS}](?:{_CLOSERS}+(?:\[[\d,–∗†‡]{{1,12}}\][\s{MARKS}]*)*|(?<=[^\W\d]{{2}}[^\d\s.]\.)[”’]?\d[\d,–]{{0,11}})$"
)
# Each tests for the start of a word only after its first letter, which lets the engine skip to such letters.
ABBREVIATION_END = re.compile(
    "(?:" + "|".join(rf"{word[0]}(?<!\w.){word[1:]}" for word in ABBREVIATIONS.split("|")) + r") ?\.[\d,–]*$"
)
BETWEEN_SENTENCES = re.compile(r"[.?!](?<!\b[A-Za-z]\.)[”\")]?(?:\d[\d,–]*)?\s+(?=[^\W\d_a-z]|“)|[。！？]")
SHORTEST_WORD = 5  # letters; no abbreviation is as long
TAIL = 24  # characters that show how a text ends
EDGE = 200  # enough to hold them with their marks, or a line or two


def ends_sentence(text: Text) -> bool:
    """True of "done.", "done.”" and "done.¹²"; not of "et al." or "as follows:"."""
    last = text[-1:]
    if last.isalpha() or last in ",-:;":
        return False
    if last == "." and text[-SHORTEST_WORD - 1 : -1].isalpha() and len(text) > SHORTEST_WORD:
        return True
    if last.isdigit() and "." not in text[-TAIL:]:
        return False
    tail = plain(text[-EDGE:])[-TAIL:] if not last.isprintable() else text[-TAIL:]
    return SENTENCE_END.search(tail) is not None and ABBREVIATION_END.search(tail) is None


def ends_clause(text: Text) -> bool:
    """Whether a paragraph may end so: with a sentence's end, or a colon."""
    return ends_sentence(text) or plain(text[-TAIL:]).rstrip().endswith((":", "："))


def starts_lower(text: Text) -> bool:
    return (text[0] if text[:1].isalnum() else plain(text[:EDGE]).lstrip()[:1]).islower()


def sentence_starts(shown: str) -> list[int]:
    """Where each sentence but the first starts, in plain text."""
    return [
        match.end()
        for match in BETWEEN_SENTENCES.finditer(shown)
        if not ABBREVIATION_END.search(shown, max(match.start() - SHORTEST_WORD - 1, 0), match.start() + 1)
    ]
