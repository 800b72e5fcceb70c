"""Tell authors from affiliations. Where the names cannot be split with confidence, the block stays as printed.

"**Ann Lee** [1] **Bo Wu** [2] ↵ 1 Hill College"  →  authors "Ann Lee" and "Bo Wu", affiliation "1 Hill College"
"""

import re
from dataclasses import dataclass

from papershelf.model.blocks import Heading, Paragraph
from papershelf.model.inline import BREAK, EM, EM_END, STRONG, STRONG_END, SUP, SUP_END, Text, balanced, plain
from papershelf.restore.draft import Draft, Evidence
from papershelf.restore.prose import letters
from papershelf.restore.spelling import is_in_capitals, join_small_capitals, unstyled

MARK = rf"\[[^\[\]]{{1,24}}\]|{SUP}[^{SUP}{SUP_END}]*{SUP_END}|\ufdda[^\ufdda\ufddb]*\ufddb|[∗*†‡§¶⋆♯♭♮]|(?<=[a-z])\d[\d,]*"
NAME_SEPARATOR = re.compile(
    rf"{MARK}|{STRONG_END} ?{STRONG}|[,，、;&·•]|\b(?:and|AND|By|by)\b|\b(?:(?:Senior|Student|Life) )?(?:Member|Fellow), IEEE"
)
NAME_PART = r"(?:[^\W\d_a-z](?:[^\W\d_]|['’-])*\.?){1,3}"
PARTICLE = r"(?:van|von|der|den|de|del|della|di|da|do|dos|du|la|le|ter|bin|al|d['’]\w+)"
NAME = re.compile(rf"{NAME_PART}(?: (?:{PARTICLE}|{NAME_PART})){{1,4}}|[\u3400-\u9fff\uac00-\ud7af]{{2,3}}")
INSTITUTION = re.compile(
    r"(?i)\b(?:universi\w*|institu\w*|college|school|depart\w*|dept|facult\w*|laborator\w*|labs?|cent(?:er|re)|research"
    r"|inc|ltd|llc|corp\w*|company|group|team|academy|observator\w*|hospital|division|sciences?|engineering|technolog\w*"
    r"|google|microsoft|facebook|deepmind|openai|ibm|amazon|nvidia|baidu|brain|tech|ai|usa|uk|china|canada|germany|france"
    r"|street|avenue|road|editor|dated|draft|version|received|january|february|march|september|october|november|december)\b"
)
EMAIL = re.compile(r"\S*\s?@\s?\S+(?: \. \S+)*")
LEADING_MARK = re.compile(rf"^{EM}?(\d{{1,3}}|[∗†‡§¶⋆]+|[a-z](?= [A-Z])){EM_END}? (?={EM}?[A-Z])")
LONGEST_NAME_LINE = 20_000  # characters


@dataclass(slots=True)
class Line:
    text: Text
    style: tuple[int, bool]  # heading level, and whether it starts in bold
    names: list[str]
    is_only_names: bool


def read_byline(draft: Draft, blocks: list[Paragraph | Heading]) -> None:
    paper = draft.paper
    lines = [line for block in blocks for line in _lines(block, draft.evidence)]
    authors = _author_lines(lines)
    if not authors:
        paper.affiliations = [_as_printed(line.text) for line in lines]
        paper.byline = [paper.affiliations.pop(0)] if lines else []
        return
    names = list(dict.fromkeys(name for line in authors for name in line.names))
    paper.metadata.authors = paper.metadata.authors or names
    stand_together = all(line.is_only_names for line in authors) and lines[: len(authors)] == authors
    if stand_together:
        paper.byline = [_name_list(authors, draft.evidence)]
        paper.affiliations = [_as_printed(line.text) for line in lines[len(authors) :]]
    else:
        paper.byline = [", ".join(names)]
        paper.affiliations = _by_author(lines, authors)


def _lines(block: Paragraph | Heading, evidence: Evidence) -> list[Line]:
    level = block.level if isinstance(block, Heading) else 0
    texts: list[Text] = []
    for text in block.text.replace(BREAK, "\n").split("\n"):
        if texts and _wraps(texts[-1], text, evidence):
            texts[-1] += " " + text
        elif plain(text).strip():
            texts.append(text)
    return [Line(text, (level, text.startswith(STRONG)), *_names(text, evidence)) for text in texts]


def _wraps(line: Text, following: Text, evidence: Evidence) -> bool:
    """A list of names can wrap in the middle of one."""
    last = line[-200:]
    is_list = last.count(",") + last.count("[") > 2 and not INSTITUTION.search(last + following)
    return (
        is_list
        and len(line) > 0.7 * evidence.line_length
        and "@" not in following
        and not LEADING_MARK.match(following)
    )


def _names(text: Text, evidence: Evidence) -> tuple[list[str], bool]:
    """The names that the line starts with, and whether it holds nothing else."""
    names: list[str] = []
    for part in NAME_SEPARATOR.split(text.replace(STRONG_END + " ", STRONG_END + STRONG)[:LONGEST_NAME_LINE]):
        name = plain(unstyled(part)).strip(" .:")
        if len(letters(name)) < 2 or name in ("Jr", "Sr", "III"):
            continue
        if is_in_capitals(name):
            name = join_small_capitals(name, evidence).title()
        if _is_name(name):
            names.append(name)
        else:
            return names + _name_known_by_address(name, text), False
    return names, bool(names)


def _is_name(text: str) -> bool:
    if len(text) > 50 or not NAME.fullmatch(text) or INSTITUTION.search(text):
        return False
    full_words = [word for word in text.split() if len(word.strip(".")) > 2 and word[0].isupper() and "." not in word]
    return len(full_words) <= 3 and not any(word.isupper() for word in full_words[1:] if len(full_words) > 2)


def _name_known_by_address(part: str, line: Text) -> list[str]:
    """In "Ann Lee Hill College lee@hill.edu" the address shows where the name ends."""
    addresses = EMAIL.findall(plain(line)[:500])
    if len(addresses) != 1 or "," in addresses[0]:
        return []
    words = part.split()
    count = 3 if len(words) > 2 and words[1].endswith(".") else 2
    name, mailbox = " ".join(words[:count]), letters(addresses[0].partition("@")[0])
    is_theirs = any(len(key := letters(word)) > 2 and key[:5] in mailbox for word in words[:count])
    return [name] if is_theirs and _is_name(name) else []


def _author_lines(lines: list[Line]) -> list[Line]:
    """The first line names authors, and so do later ones in the same type. All of them must be understood."""
    lines = [line for line in lines if len(letters(line.text)) > 1]
    if not lines or not lines[0].names:
        return []
    style = lines[0].style
    is_set_apart = style != (0, False) and any(line.style != style for line in lines)
    authors = [lines[0]]
    for before, line in zip(lines, lines[1:], strict=False):
        follows_authors = before is authors[-1] and before.is_only_names
        continues_list = follows_authors and (len(before.names) > 1 and (len(line.names) > 1 or "[" in line.text))
        if line.style != style or LEADING_MARK.match(line.text):
            continue
        if line.names and (is_set_apart or continues_list or "@" in before.text + line.text):
            authors.append(line)
        elif is_set_apart and _may_hide_names(line):
            return []
    is_cut_short = any(not line.is_only_names and _may_hide_names(line, after=len(line.names)) for line in authors)
    return [] if is_cut_short else authors


def _may_hide_names(line: Line, after: int = 0) -> bool:
    """Whether capitalised words that we could not read as names come before any sign of an institution."""
    rest = plain(unstyled(line.text))
    if after:
        rest = rest.partition(line.names[-1])[2]
        if len(EMAIL.findall(rest[:500])) == 1 and rest.count("{") == 0:
            return False
    lead = INSTITUTION.split(EMAIL.sub("", rest[:500]), maxsplit=1)[0]
    return sum(word[0].isupper() for word in lead.split()) >= 3


def _name_list(authors: list[Line], evidence: Evidence) -> Text:
    """One line of names with their marks, and commas where only a space stood between two."""
    text = unstyled(" ".join(line.text for line in authors))
    if is_in_capitals(text):
        text = join_small_capitals(text, evidence).title().replace("And ", "and ")
    position, parts = 0, []
    for name in (name for line in authors for name in line.names):
        start = text.find(name, position)
        if start < 0:
            continue
        between = text[position:start]
        is_separated = not position or re.search(r"[,，、;&·]|\band\b", re.sub(MARK, "", between))
        parts += [between if is_separated else between.rstrip() + ", ", name]
        position = start + len(name)
    return "".join(parts) + text[position:]


def _by_author(lines: list[Line], authors: list[Line]) -> list[Text]:
    """One entry an author, so that it stays clear whose address is whose."""
    entries: list[Text] = []
    author_lines = {id(line) for line in authors}
    for line in lines:
        if id(line) in author_lines or not entries or LEADING_MARK.match(line.text):
            entries.append(_as_printed(line.text))
        else:
            entries[-1] = f"{entries[-1].rstrip(',')}, {_as_printed(line.text)}"
    return entries


def _as_printed(text: Text) -> Text:
    return balanced(unstyled(LEADING_MARK.sub(rf"{SUP}\1{SUP_END}", text)))
