"""Cut a line of authors into runs of words, each with the marks and punctuation that follow it.

"Ann Lee MD¹ʼ² | Bo Wu³"  →  ("Ann Lee MD", marks 1 and 2, "|"), ("Bo Wu", mark 3)
"""

import re
from dataclasses import dataclass, field, replace
from functools import lru_cache

from papershelf.front.authors.runs import full_words, is_initial, is_particle
from papershelf.front.clues import EMAIL
from papershelf.front.notices import DATE
from papershelf.text.inline import (
    EM,
    MATH_SPAN,
    RAISED_SPAN,
    STRONG_END,
    SUP,
    Text,
    plain,
    raised,
    unlinked,
    without_emphasis,
)
from papershelf.text.spelling import is_in_capitals, join_small_capitals
from papershelf.text.vocabulary import Vocabulary

GAP = "\t"  # stands for a wide space, or the end of bold type
ITALICS = "\v"  # stands where upright names give way to an address in italics
SIGNS = "∗*†‡§¶⋆#♯♭♮♠♣♢♡♦◦‖∥+"
MARK = re.compile(rf"[IVX]+\b|\d+(?:\.\d+)?|[^\W\d_](?=[^\W\d_]{{0,2}}\b)|([{SIGNS}])\1*")
TOKEN = re.compile(
    r"(?! )(?:(?P<contact>[(<][^()<>@]{1,60}@[^()<>]{1,60}[)>]|(?:https?://)?(?:orcid\.org/)?(?:\d{4}-){3}\d{3}[\dX])"
    rf"|(?P<stop>{EMAIL.pattern}|https?:|[:?={ITALICS}]|{DATE.pattern}|\d{{3,}}(?![\d,]))"
    rf"|(?P<mark>{RAISED_SPAN.pattern}|{MATH_SPAN.pattern}|\[+[^\[\]]{{1,40}}\]+|[{SIGNS}]+|\d+(?:,\d+)*\)?)"
    r"|(?P<aside>\([^()]{1,60}\)|“[^“”]{1,20}”)"
    r"|(?P<joint>[,，、;|·•∙⋅・&/\t]|(?<=\s)[^\w\s–—-](?=\s)|\b(?:and|AND|And|und|et(?! al)|ve|och|og)\b)"
    r"|(?P<word>[^\W\d_]++(?:[^\W\d_]++|[\u0300-\u036f'’ʼ.‐‑-](?!\d)|(?<=[A-Z])&(?=[A-Z]\b)"
    r"|[‘`´¨¸˜–−\ufffd](?=[^\W\d_]))*))"
)
LATEX_COMMAND = re.compile(r"\\[a-z]+")
END_OF_BOLD = re.compile(f"{STRONG_END}(?= )")
START_OF_ITALICS = re.compile(rf"{EM}(?<=\s{EM})(?=[A-Z][a-z]{{2}})")
LOOSE_ACCENT = re.compile(r"[ˆˇ˘˙˚˜˝](?<![^\W\d_].) ?")
LOOSE_MARK = re.compile(r" ([a-df-h])(?=[ ,]|$)(?<=[a-z,] .)")
SMALL_MC = re.compile(r"\bM C (?=[A-Z] [A-Z])")
ODD_SPACES = re.compile(r"\s(?:\s+|(?<! ))")  # all but one ordinary space
OPENING_LENGTH = 12  # characters that show whether the names are in capitals
LONE_CONJUNCTIONS = ("y", "e", "i", "en")
TWO_WORDS = re.compile(r"(?: [^\W\d_a-z][\w.-]*){2}")
SPLIT_HYPHEN = re.compile(r" (?<=[^\W\d_][-‐] )(?=[^\W\d_])")
FUSED_INITIAL = re.compile(r"\.(?<=\b[A-Z]\.)(?=[A-Z][a-z]{2})")
INITIAL_APART = re.compile(r" [A-Z]{2}(?<=[A-Z] ..)(?<![^\W_]. ..)")
OPENING = re.compile(r"\W{0,2}(?:[Bb]y|BY|Authors?(?:\(s\))?:|Por|Par|Von)\s+")
MEMBERSHIP = re.compile(r"(?:(?:Senior|Student|Life|Graduate|Associate) )*(?i:Member|Fellow),? [A-Z]{3,5}\b")


@dataclass(slots=True)
class Run:
    start: int
    words: list[str] = field(default_factory=list)
    places: list[int] = field(default_factory=list)  # where each word starts
    asides: dict[int, str] = field(default_factory=dict)  # "(Jim)", by the number of words before it
    marks: list[str] = field(default_factory=list)
    joints: list[str] = field(default_factory=list)
    end: int = 0  # after its marks


def cleaned(text: Text, words: Vocabulary) -> Text:
    """Without links and emphasis. Where bold type ends, so does a name."""
    text = LOOSE_ACCENT.sub("", END_OF_BOLD.sub(GAP, unlinked(text)))
    if EM not in text[:2]:
        text = START_OF_ITALICS.sub(ITALICS, text, count=1)
    text = ODD_SPACES.sub(_one_space, without_emphasis(text)).strip()
    if INITIAL_APART.search(text) and is_in_capitals(text[:OPENING_LENGTH]):
        text = join_small_capitals(SMALL_MC.sub("MC", text), words)
    if "[" in text or SUP in text or len(LOOSE_MARK.findall(text)) > 1:  # a converter misses some of the raised letters
        text = LOOSE_MARK.sub(lambda mark: raised(mark[1]), text)
    if text.islower() and not any(words.spellings[word] > 1 for word in text.split() if word.isalpha()):
        text = text if "@" in text else text.title()  # small capitals
    text = FUSED_INITIAL.sub(". ", SPLIT_HYPHEN.sub("", text))
    return text[opening.end() :] if (opening := OPENING.match(text)) else text


def _one_space(spaces: re.Match[str]) -> str:
    return ITALICS if ITALICS in spaces[0] else GAP if GAP in spaces[0] else " "


def _is_unfinished(words: list[str]) -> bool:
    return len(words) == 1 or (bool(words) and (is_initial(words[-1]) or is_particle(words[-1])))


def _parts_names(run: Run, text: Text, end: int) -> bool:
    """The "y" of "Ana Ruiz y Juan Sanz" does, and that of "José Ortega y Gasset" does not."""
    return bool(run.marks or run.joints) or (len(run.words) > 1 and TWO_WORDS.match(text, end) is not None)


@lru_cache(maxsize=16)  # a line is read to see whether it wraps, and again for its names
def read_runs(text: Text) -> list[Run]:
    """Up to the first address or date. Marks that open the line are a run without words."""
    runs = [Run(0)]
    is_member = "ember" in text or "ellow" in text or "EMBER" in text or "ELLOW" in text
    with_asides = MEMBERSHIP.sub(lambda match: f"({match[0][2:]})", text) if is_member else text  # just as long
    for token in TOKEN.finditer(with_asides):
        run, kind = runs[-1], token.lastgroup
        if kind == "stop":
            is_label = token[0] == ":" or (token[0].isdigit() and any(map(is_initial, run.words[-1:])))
            return runs[:-1] or [Run(0)] if is_label and not run.marks else runs
        if kind == "word" and token[0] in LONE_CONJUNCTIONS and _parts_names(run, text, token.end()):
            run.joints.append(token[0])
            continue
        if kind == "word":
            if run.joints == [GAP] and not run.marks and _is_unfinished(run.words):
                run.joints.clear()
            if run.marks or run.joints:
                runs.append(run := Run(token.start()))
            run.words.append(token[0])
            run.places.append(token.start())
        elif kind in ("aside", "contact"):
            run.asides[len(run.words)] = text[token.start() : token.end()]
        elif kind == "joint":
            run.joints.append(token[0])
            continue
        elif token[0].isdigit() and run.marks and text[token.start() - 1] == " " and not run.joints:
            runs.append(Run(token.start(), marks=[token[0]]))  # it numbers the first affiliation
            continue
        else:
            run.marks += [mark[0] for mark in MARK.finditer(LATEX_COMMAND.sub("", plain(token[0])))] or [""]
        run.end = token.end()
    return runs


def given_names_first(runs: list[Run]) -> list[Run]:
    """Turn round a list that is printed "Lee, A. B., Wu, C." or "Lee, Ann; Wu, Bo"."""
    named = [run for run in runs if run.words]
    pairs = list(zip(named[::2], named[1::2], strict=False))
    if not pairs or len(named) % 2 or any(family.marks or family.joints != [","] for family, _ in pairs):
        return runs
    has_initials = all(is_initial(word) and "." in word for _, given in pairs for word in given.words)
    has_semicolons = len(pairs) > 1 and all(";" in given.joints for _, given in pairs[:-1])
    if not has_initials and not (has_semicolons and all(len(full_words(family.words)) == 1 for family, _ in pairs)):
        return runs
    return [
        replace(given, words=given.words + family.words, places=given.places + family.places) for family, given in pairs
    ]
