"""The last look at a paper before it is published, whichever reader it came from."""

import re
from dataclasses import fields, is_dataclass
from typing import Any

from papershelf.cache import pickled
from papershelf.model.paper import Paper
from papershelf.text.credentials import without_credentials

_ADDRESS = re.compile(rb"://\S+")


def pickled_without_credentials(paper: Paper) -> bytes:
    """Takes them from every address in the paper: in links, prose, code, references and metadata."""
    # Few papers have any, and one search of the pickle is many times quicker than a visit to each string.
    content = pickled(paper)
    with_details = (address for address in _ADDRESS.findall(content) if b"@" in address or b"=" in address)
    addresses = b" ".join(with_details).decode(errors="replace")
    return content if without_credentials(addresses) == addresses else pickled(_cleaned(paper))


def _cleaned(value: Any) -> Any:
    if type(value) is str:
        return without_credentials(value)
    if isinstance(value, list):
        value[:] = map(_cleaned, value)
    elif is_dataclass(value):
        for field in fields(value):
            if (cleaned := _cleaned(old := getattr(value, field.name))) != old:
                setattr(value, field.name, cleaned)
    return value
