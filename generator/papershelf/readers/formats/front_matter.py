"""Split the fields at the top of a Markdown file from its text. They may be private, so they never pass for text.

"--- ¶ title: Socks: A Survey ¶ --- ¶ We sort."  →  {"title": "Socks: A Survey"}, "We sort."
"""

import re
import tomllib
from typing import Any

from papershelf.problems import PapershelfError
from papershelf.readers.formats.yaml_text import load_yaml

CHUNK_OPENING = re.compile(r"[\s\ufeff]*(?:---|\+\+\+)[ \t]*[\r\n]")  # a longer rule is a converter's, between pages
OPENING = re.compile(r"[\s\ufeff]*(?:<!--.{0,2000}?-->\s*)?(---|\+\+\+)-*[ \t]*\n", re.DOTALL)
CLOSING = re.compile(r"^[ \t]*(?:---+|\.\.\.|\+\+\+)[ \t]*$", re.MULTILINE)
FIELD = re.compile(r"""[ \t]*["']?(\w[\w .-]{0,40}?)["']?[ \t]*[:=](?!//)[ \t]*(.*)""")
OPEN_BLOCK_TEXT = re.compile(r": +[|>][-+\d]* *\n(?:(?:[ \t].*)?\n)*+\Z")
COMMENTS = re.compile(r"(?:[ \t]*(?:#.*|\[+[a-z][\w.-]*\]+(?=\n[ \t]*[\w-]+ *=))?\n)*")  # and a TOML table's heading
MEMBER = re.compile(r"[ \t]*- +(.*)")
END_OF_LINES = re.compile(r"\n[ \t]*\n|\n(?=#)|\Z")
SHARE_OF_FIELDS = 0.5  # of the lines between two rules; with fewer, they are text


def opens_with_rule(chunk: str) -> bool:
    """A loader leaves a Markdown file's front matter, and perhaps its byte order mark, in the first chunk."""
    return CHUNK_OPENING.match(chunk) is not None


def split_front_matter(text: str) -> tuple[dict[str, Any], str]:
    opening = OPENING.match(text)
    if not opening:
        return {}, text
    rest = text[opening.end() :]
    if (closing := _closing(rest)) and _holds_fields(block := rest[: closing.start()]):
        return _fields(block, opening[1]), rest[closing.end() :].removeprefix("\n")
    end = END_OF_LINES.search(rest)
    if end and FIELD.match(rest) and _holds_fields(block := rest[: end.start()]):  # its closing line was forgotten
        return _fields(block, opening[1]), rest[end.end() :]
    return {}, text


def _closing(rest: str) -> re.Match[str] | None:
    """An indented rule within a block text is part of that text, and fields may follow it."""
    first = CLOSING.search(rest)
    if first and first[0][0].isspace() and OPEN_BLOCK_TEXT.search(rest, 0, first.start()):
        return next((rule for rule in CLOSING.finditer(rest) if not rule[0][0].isspace()), first)
    return first


def _holds_fields(block: str) -> bool:
    comments = COMMENTS.match(block)
    first = FIELD.match(block, comments.end() if comments else 0)
    if not first:
        return False
    if not block.startswith(("\n", "#")) and "\n\n" not in block.strip():
        return True
    lines = [line for line in block.split("\n") if line.strip()]
    fitting = sum(bool(FIELD.match(line) or line.startswith((" ", "\t", "- "))) for line in lines)
    return fitting > SHARE_OF_FIELDS * len(lines) or (len(lines) <= fitting + block.count("#") and "\n\n" not in block)


def _fields(block: str, rule: str) -> dict[str, Any]:
    try:
        fields = tomllib.loads(block) if rule == "+++" else load_yaml(block)
    except (PapershelfError, tomllib.TOMLDecodeError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        return _line_by_line(block)
    return {name: str(value).lower() if isinstance(value, bool) else value for name, value in fields.items()}


def _line_by_line(block: str) -> dict[str, Any]:
    """As a person would read it, where a colon in a title or a tab makes it invalid YAML."""
    fields: dict[str, Any] = {}
    name = ""
    for line in block.split("\n"):
        if (member := MEMBER.match(line)) and name:
            members = fields[name] if isinstance(fields[name], list) else []
            fields[name] = [*members, _value(member[1].removeprefix("name:"))]
        elif field := FIELD.match(line):
            name = field[1] if field[1] not in fields else f"{field[1]} "  # a second `full_text` must count too
            fields[name] = _value(field[2])
        elif name and line[:1].isspace() and isinstance(fields[name], str | None):
            fields[name] = f"{fields[name] or ''} {line.strip()}".strip()
    return fields


def _value(typed: str) -> Any:
    try:
        value = load_yaml(typed)
    except PapershelfError:
        return typed.strip()
    return typed.strip() if isinstance(value, dict) else value
