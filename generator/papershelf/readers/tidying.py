"""Remove from text what the programs that saved it have added."""

import re

COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")


def tidied(text: str) -> str:
    """Without what Windows, word processors, terminals and fixed-width exports add."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\u00a0", " ").replace("\0", "")
    return COLOUR_CODE.sub("", text) if "\x1b" in text else text
