"""Where a Markdown link leads: to a local file, which is not published, or to an address that is defined elsewhere.

"[the counts][c] ¶ [c]: https://example.org"  →  "[the counts](https://example.org)"
"""

import re

_START = r"(?:file:|[a-z]+://|[A-Za-z]:[\\/]|~?/\w|\.\.?[\\/]|\\+\w+\\)"
_ENDING = r"\.(?i:md|pdf|html?|txt|docx?|xlsx?|pptx?|[ct]sv|json|zip|tex|bib|ipynb|py|png|jpe?g|svg)(?:#[^\s()]*+)?"
_PATH = r"(?:[^()<>\"\n]|\([^()\n]*+\)){0,500}"
LOCAL_TARGET = rf"(?:{_START}{_PATH}|(?!www\.){_PATH}?{_ENDING})"  # the brackets in "[a](b/2)" are no link
DEFINITION = re.compile(rf"^ {{0,3}}\[([^\[\]^\n]{{1,100}})\]: +<?({LOCAL_TARGET})>?(?: +\"[^\"\n]*\")? *$\n?", re.M)
LABELLED_LINE = re.compile(r"\n {0,3}+\[[^\[\]\n]++\]: ")  # far quicker to look for than a definition
USE = re.compile(r"\[(?=[\d\W]{0,20}[^\W\d])([^\[\]\n]++)\]\[([^\[\]\n]*+)\]")  # "[2][3]" are citations


def with_inline_targets(markdown: str) -> str:
    """A definition that no link uses stays, since it may be an entry of a reference list."""
    if "]: " not in markdown or not LABELLED_LINE.search("\n" + markdown):
        return markdown
    targets = {match[1].casefold(): match[2].strip() for match in DEFINITION.finditer(markdown)}
    used = set()

    def inlined(use: re.Match[str]) -> str:
        if (name := (use[2] or use[1]).casefold()) not in targets:
            return use[0]
        used.add(name)
        return f"[{use[1]}]({targets[name]})"

    markdown = USE.sub(inlined, markdown)
    return DEFINITION.sub(lambda match: "" if match[1].casefold() in used else match[0], markdown)
