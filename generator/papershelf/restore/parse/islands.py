"""Find the stretches that Markdown's rules must not touch: fences, display LaTeX, HTML tables and comments.

An opener that is never closed opens nothing, so one stray fence cannot swallow the rest of a paper.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from papershelf.restore.parse.maths import NUMBER_AFTER, is_display_latex
from papershelf.text.scanning import holds_any

PICTURE_TEXT = "<!-- Start of picture text -->"
ENVIRONMENTS = r"tabular|(?:equation|align|gather|multline|eqnarray|displaymath)\*?"
OPENER = re.compile(
    rf"```++|~~~(?=[a-z]*\n)|\$\$|\\\[|\\begin\{{(?:{ENVIRONMENTS})\}}|<table(?=[ >])|<details>(?=\s*<summary>)"
    rf"|{PICTURE_TEXT}|<!--|\[MISSING_PAGE"
)
OPENINGS = ("```", "~~~", "$$", "\\[", "\\begin", "<table", "<details>", "<!--", "[MISSING_PAGE")  # of those openers
CLOSERS = {
    "\\[": "\\]",
    "<table": "</table>",
    "<details>": "</details>",
    PICTURE_TEXT: "<!-- End of picture text -->",
    "<!--": "-->",
    "[MISSING_PAGE": "]",
}
TABULAR = "\\begin{tabular}"
TABULAR_EDGE = re.compile(r"\\(begin|end)\{tabular\}")
FENCE_END = {fence: re.compile(rf"\n {{0,3}}{fence}{fence[0]}*+ *+(?=\n|\Z)") for fence in ("```", "~~~")}
FENCE_INFO = re.compile(r"[^`\n]{0,200}+(?=\n|\Z)")
DEEPEST_FENCE = 3  # spaces, as in CommonMark
LONGEST_INDENT = 12
LONGEST_FORMULA = 20_000  # characters


class Island(NamedTuple):
    opener: str  # empty for the ordinary Markdown between islands
    body: str
    label: str = ""  # a fence's language, or a formula's number


def split_islands(text: str) -> Iterator[Island]:
    scanner = _Scanner(text)
    done = position = 0
    may_have_one = holds_any(text, *OPENINGS)
    while may_have_one and (opener := OPENER.search(text, position)):
        position = opener.end()
        if found := scanner.island(opener):
            yield Island("", text[done : opener.start()])
            island, done = found
            position = done
            yield island
    yield Island("", text[done:])


class _Scanner:
    def __init__(self, text: str) -> None:
        self._text = text
        self._next: dict[str, int] = {}  # where each closer was last found, which keeps the search linear

    def island(self, opener: re.Match[str]) -> tuple[Island, int] | None:
        """The island that starts here, and where it ends."""
        text, name, start = self._text, opener[0], opener.end()
        before = text[max(opener.start() - LONGEST_INDENT, 0) : opener.start()].rpartition("\n")[2]
        starts_line = not before.strip(" >")
        if name[0] in "`~":
            return self._fence(name[:3], start) if not before.strip() and len(before) <= DEEPEST_FENCE else None
        if name == TABULAR:
            return self._tabular(opener.start())
        closer = CLOSERS.get(name) or name.replace("\\begin", "\\end")
        end = self._find(closer, start)
        if end < 0 or (name != closer and text.find(name, start, end) >= 0):
            return None
        if name in ("$$", "\\["):
            return self._formula(name, start, end) if starts_line or text.startswith("\n", start) else None
        if name.startswith("\\begin"):
            return (Island("$$", name + text[start:end] + closer), end + len(closer)) if starts_line else None
        if name == "<table":
            return (Island(name, name + text[start:end]), end + len(closer)) if "<t" in text[start:end] else None
        return (Island(name, text[start:end]), end + len(closer)) if starts_line else None

    def _find(self, closer: str, start: int) -> int:
        if -1 != self._next.get(closer, 0) < start:
            self._next[closer] = self._text.find(closer, start)
        return self._next[closer]

    def _fence(self, fence: str, start: int) -> tuple[Island, int] | None:
        info = FENCE_INFO.match(self._text, start)
        if not info:
            return None
        end = FENCE_END[fence].search(self._text, info.end()) if self._next.get(fence) != -1 else None
        if end:
            return Island("```", self._text[info.end() : end.start()].strip("\n"), info[0].strip()), end.end()
        self._next[fence] = -1
        return Island("", info[0] if " " in info[0].strip() else ""), info.end()

    def _formula(self, name: str, start: int, end: int) -> tuple[Island, int] | None:
        if end - start > LONGEST_FORMULA:
            return None
        source = self._text[start:end]
        stands_alone = name == "$$" and "\n" not in source.strip() and self._text[end + 2 : end + 3] in ("", "\n")
        if not (is_display_latex(source) or (stands_alone and source.strip())):
            return None
        number = NUMBER_AFTER.match(self._text, end + 2)
        return Island("$$", source, number[1] if number else ""), number.end() if number else end + 2

    def _tabular(self, start: int) -> tuple[Island, int] | None:
        depth = 0
        for edge in TABULAR_EDGE.finditer(self._text, start) if self._next.get(TABULAR) != -1 else ():
            depth += 1 if edge[1] == "begin" else -1
            if not depth:
                return Island(TABULAR, self._text[start : edge.end()]), edge.end()
        self._next[TABULAR] = -1
        return None
