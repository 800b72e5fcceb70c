"""Load YAML with every value left as it was typed, so that the id 1706.02670 or the name No stays a string."""

from typing import Any

import yaml

from papershelf.problems import PapershelfError
from papershelf.readers.limits import DEEPEST_NESTING

MOST_VALUES = 2_000_000  # counting each use of an alias, with which a small file can describe a vast one
LOADER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader


def load_yaml(text: str) -> Any:
    try:
        _check_size(text)
        return _plain(yaml.compose(text, LOADER))
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        line = text.split("\n")[mark.line : mark.line + 1] if mark else []
        fix = _fix_for("".join(line))
        raise PapershelfError(
            f"line {mark.line + 1 if mark else 1} is not valid YAML ({error.problem}); {fix}"
        ) from error
    except yaml.YAMLError as error:
        raise PapershelfError("has control characters in it; save it as plain text") from error


def _fix_for(line: str) -> str:
    if line.startswith(("---", "```")):
        return "remove that line"
    return "indent with spaces, not tabs" if "\t" in line else "put quotes around a value with : or # in it"


def _check_size(text: str) -> None:
    opened: list[tuple[str | None, int]] = []  # each open collection's anchor, and the count at its start
    sizes: dict[str | None, int] = {}
    count = 0
    for event in yaml.parse(text, LOADER):
        count += 1
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, count))
            sizes[event.anchor] = MOST_VALUES  # while it is open, an alias to it would never end
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = opened.pop()
            sizes[anchor] = count - start
        elif isinstance(event, yaml.AliasEvent):
            count += sizes.get(event.anchor, 0)
        if len(opened) > DEEPEST_NESTING or count > MOST_VALUES:
            raise PapershelfError(f"has over {DEEPEST_NESTING} levels or {MOST_VALUES:,} values; write it more plainly")


def _plain(node: yaml.Node | None) -> Any:
    if isinstance(node, yaml.SequenceNode):
        return [_plain(member) for member in node.value]
    if isinstance(node, yaml.MappingNode):
        mapping: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        for key, value in node.value:
            name = str(_plain(key))
            if name in mapping:  # the loaders would keep only the last, and say nothing
                raise PapershelfError(f"line {key.start_mark.line + 1} has {name} for the second time; join the two")
            if name == "<<" and isinstance(value, yaml.MappingNode):
                merged = _plain(value)
            else:
                mapping[name] = _plain(value)
        return merged | mapping
    is_null = node is None or (node.value in ("", "~", "null") and not getattr(node, "style", ""))
    return None if node is None or is_null else node.value
