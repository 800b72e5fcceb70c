"""Write Markdown's and Nougat's footnotes as the page printed them, for the footnote pass to find.

"a claim[^a] ¶ [^a]: Its source."  →  "a claim<sup>1</sup> ¶ <sup>1</sup> Its source."
"""

import re

DEFINITION = re.compile(r"^\[\^([\w-]{1,40})\]: *(\$\{ ?\}\^|<sup>)?", re.MULTILINE)
MARK = re.compile(r"(\n)?\[\^([\w-]{1,40})\](?(1)(?= *\n))")
NOUGAT_NOTE = re.compile(r"\nFootnote (\d{1,3}|[†‡*∗]): ")
NOUGAT_MARK = re.compile(r"([a-z]{3}[.,;:)]?)(\d{1,3})(?=[.,;:)]?(?:\s|$))")
MOST_NOTES = 10  # under one paragraph, which is searched again for each
NEXT_NOTE = re.compile(r"\n {4}(?=\$\{ ?\}\^)")  # Mistral indents a page's further notes under its first


def rewrite_notes(text: str) -> str:
    if "\nFootnote " in text:
        text = NOUGAT_NOTE.sub(r"\n<sup>\1</sup> ", _with_raised_marks(text))
    if "^" not in text or "[^" not in text:
        return text
    names = dict.fromkeys(name for name, _ in DEFINITION.findall(text))
    signs = {name: name if name.isdigit() else str(count) for count, name in enumerate(names, 1)}

    def definition(match: re.Match[str]) -> str:
        has_own_mark = match[1] == "0" or match[2]  # converters count their placeholders from 0
        return "\n" + ("" if has_own_mark else f"<sup>{signs[match[1]]}</sup> ") + (match[2] or "")

    def mark(match: re.Match[str]) -> str:
        if match[2] not in signs:
            return match[0]
        return match[1] or ("" if match[2] == "0" else f"<sup>{signs[match[2]]}</sup>")

    return MARK.sub(mark, NEXT_NOTE.sub("\n\n", DEFINITION.sub(definition, text)))


def _with_raised_marks(text: str) -> str:
    """Nougat sets a note under its paragraph, and leaves the mark on the line: "a claim.1 ¶ Footnote 1: …"."""
    paragraphs, owner = text.split("\n\n"), 0
    for index, paragraph in enumerate(paragraphs):
        if not (note := NOUGAT_NOTE.match(f"\n{paragraph}")):
            owner = index
        elif index - owner > MOST_NOTES:
            continue
        elif len(marks := [mark for mark in NOUGAT_MARK.finditer(paragraphs[owner]) if mark[2] == note[1]]) == 1:
            start, end = marks[0].span(2)
            paragraphs[owner] = f"{paragraphs[owner][:start]}<sup>{note[1]}</sup>{paragraphs[owner][end:]}"
    return "\n\n".join(paragraphs)
