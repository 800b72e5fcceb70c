"""Quicker ways to look through text for what it seldom holds."""

import re
from collections import defaultdict

_CHOICE = re.compile(r"(?:[^|()]|\((?:[^()]|\([^()]*\))*\))+")  # between the bars that stand outside brackets
_OPENS_WITH_LETTER = re.compile(r"[a-z](?![?*+{])")


def holds_any(text: str, *strings: str) -> bool:
    """One character is found about twenty times as fast as several, so each string's first is looked for first."""
    return any(string[0] in text and string in text for string in strings)


def in_any_case(choices: str) -> str:
    """Like `(?i:choices)`, but the engine can rule most choices out by their first letter, without trying each.

    "labs?|unit|library"  →  "(?:[lL](?i:abs?|ibrary)|[uU](?i:nit))"
    """
    rests: dict[str, list[str]] = defaultdict(list)
    for choice in _CHOICE.findall(choices):
        letter = choice[0] if _OPENS_WITH_LETTER.match(choice) else ""
        rests[letter and f"[{letter}{letter.upper()}]"].append(choice.removeprefix(letter))
    return "(?:" + "|".join(f"{opening}(?i:{'|'.join(rest)})" for opening, rest in rests.items()) + ")"
