"""Any value of a record as one line of text."""

from typing import Any

from papershelf.readers.tidying import tidied
from papershelf.text.credentials import without_credentials

TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def text_of(value: Any) -> str:
    """One line of text. A list stands for its first member."""
    if isinstance(value, list) and value:
        value = value[0]
    if value is None or isinstance(value, dict | list | bool | bytes):
        return ""
    text = str(value)
    if not text.isprintable():
        text = tidied(text).encode(errors="ignore").decode()  # without lone surrogates
    return without_credentials(" ".join(text.split()))
