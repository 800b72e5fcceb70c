"""Mend the links that line ends broke, and link the addresses that are only text.

"[https:](U)↵[//host/path](U)", "mod[els are at host/path](U)"  →  one link, around the address alone
"""

import re
from functools import partial
from operator import itemgetter

from papershelf.text.identifiers import ADDRESS_REST, ADDRESS_START, with_scheme
from papershelf.text.inline import (
    CODE,
    CODE_END,
    LINK,
    LINK_END,
    LINK_SPAN,
    LINK_TEXT,
    PICTURE_TARGET,
    Text,
    link,
    on_prose,
)

SPLIT_LINK = re.compile(
    f"({LINK}(?!{PICTURE_TARGET})[^{LINK_TEXT}]*{LINK_TEXT})"  # two like pictures are two signs
    f"([^{LINK}{LINK_END}]*){LINK_END}((?:\\s*\\1[^{LINK}{LINK_END}]*{LINK_END})+)"
)
LINK_JOINT = re.compile(f"{LINK_END}\\s*{LINK}[^{LINK_TEXT}]*{LINK_TEXT}")
LINK_INSIDE_WORD = re.compile(f"{LINK}(?<=[a-z]{LINK})([^{LINK_TEXT}]*{LINK_TEXT})([a-z]+ ?)")
ADDRESS_AT_WRAP = re.compile(r"(?:https?:|www\.)\S{0,200}?(?:[/:_=-]|\.(?=\n[a-z]+[./]))\n(?=[\w/~])")
ADDRESS_IN_TEXT = re.compile(rf"{ADDRESS_START}{ADDRESS_REST}(?<=[\w/#=])")
ADDRESS_IN_CODE = re.compile(f"{CODE}({ADDRESS_START}[^\\s{CODE}{CODE_END}]*){CODE_END}")
BEFORE_JOINT, AFTER_JOINT = 6, 2  # characters around a line end that show whether an address runs across it


def mend_links(text: Text) -> Text:
    text = SPLIT_LINK.sub(lambda match: LINK_JOINT.sub("\n", match[0]), text)
    text = LINK_INSIDE_WORD.sub(lambda match: match[2] + LINK + match[1], text)
    return LINK_SPAN.sub(_narrow_link, text)


def _narrow_link(match: re.Match[str]) -> Text:
    """The extractor links the whole line that an address stands in. Link only the address."""
    target, _, label = match.groups()
    if not target[:1].isalpha():
        return match[0]
    address = target.replace("%5F", "_")
    label, *pieces = label.split("\n")
    for piece in pieces:
        joint = label.rpartition(" ")[2][-BEFORE_JOINT:] + piece.partition(" ")[0][:AFTER_JOINT]
        label += piece if joint.replace(CODE_END + CODE, "").rstrip(",.") in address else "\n" + piece
    bare = address.partition("://")[2].rstrip("/")
    if not bare or bare not in label:
        return link(label, address) if label.strip() else label
    start = label.index(bare)
    end = start + len(bare) + label.startswith("/", start + len(bare))
    start = max(label.rfind("http", 0, start), 0) if label.endswith("://", 0, start) else start
    return label[:start] + link(label[start:end], address) + label[end:]


def unwrap_addresses(text: Text) -> Text:
    may_have_one = (":" in text and "http" in text) or "www." in text
    return ADDRESS_AT_WRAP.sub(lambda match: match[0][:-1], text) if may_have_one else text


def link_addresses(text: Text) -> Text:
    if not ("/" in text and "://" in text) and "www." not in text:
        return text
    return on_prose(partial(ADDRESS_IN_TEXT.sub, _linked_address), ADDRESS_IN_CODE.sub(itemgetter(1), text))


def _linked_address(match: re.Match[str]) -> Text:
    return link(match[0], with_scheme(match[0].replace("˜", "~").replace("∼", "~")))
