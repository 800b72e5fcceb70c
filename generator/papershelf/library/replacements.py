"""Replace text as the page shows it, so that the user can copy the wrong words from there.

"teh *modle*" with {"teh modle": "the model"}  →  "the model"
"""

import difflib
import re
from collections.abc import Iterable
from dataclasses import fields
from itertools import count

from papershelf.link.anchors import heading_anchor, slug
from papershelf.model.blocks import Heading, every_block
from papershelf.model.metadata import Metadata
from papershelf.model.paper import Paper
from papershelf.model.references import Reference
from papershelf.pictures import pictures_in
from papershelf.references.citations.places import place_citations
from papershelf.text.identifiers import as_doi, as_web_address, find_doi, find_web_address
from papershelf.text.inline import ANY_MARK, LINK, LINK_SPAN, LINK_TEXT, Text, link, plain

LINK_TARGET = f"{LINK}[^{LINK_TEXT}]*{LINK_TEXT}"
MARK = re.compile(f"{LINK_TARGET}|{ANY_MARK.pattern}")
NOT_TEXT = {"anchor", "label", "text"}  # of a reference; its text is replaced with the paper's
CHECKED = {"url": as_web_address, "pdf_url": as_web_address, "doi": as_doi}  # what is left of these must still be one


def apply_replacements(paper: Paper, replacements: Iterable[tuple[str, str]]) -> list[str]:
    """Wherever it stands, since a replacement may remove what must not be published. Returns those not found."""
    unused = []
    headings = [(block, plain(block.printed)) for block in every_block(paper.blocks) if isinstance(block, Heading)]
    for old, new in replacements:
        replacement = _Replacement(old, new)
        for entry in paper.references:
            replacement.in_identifiers(entry)
        paper.rewrite_everything(replacement.in_text)
        for heading, _ in headings:
            heading.opening = replacement.in_text(heading.opening)
        replacement.in_fields(paper.metadata)
        for entry in paper.references:
            replacement.in_fields(entry)
        for picture in pictures_in(paper.blocks):
            picture.alt, picture.source = replacement.in_text(picture.alt), replacement.in_text(picture.source)
            if as_web_address(picture.address):
                picture.address = as_web_address(replacement.in_text(picture.address))
        if replacement.uses:
            place_citations(paper)
        else:
            unused.append(old)
    _rename_anchors(paper, headings)
    return unused


def _rename_anchors(paper: Paper, headings: list[tuple[Heading, str]]) -> None:
    """An anchor spells its heading. It outlasts a mended spelling, so that links hold, but not a removed word."""
    taken, renamed = {heading.anchor for heading, _ in headings}, {}
    for heading, before in headings:
        if (now := plain(heading.printed)) != before and _has_lost_word(heading.anchor, before, now):
            name = heading_anchor(slug(now))
            anchor = next(free for number in count() if (free := f"{name}_{number}" if number else name) not in taken)
            taken.add(anchor)
            renamed[f"#{heading.anchor}"], heading.anchor = f"#{anchor}", anchor
    if renamed:
        paper.rewrite_everything(
            lambda text: LINK_SPAN.sub(lambda span: link(span[3], renamed.get(span[1], span[1]), span[2]), text)
        )
        place_citations(paper)


def _has_lost_word(anchor: str, before: str, now: str) -> bool:
    words = slug(now).split("-")
    gone = (word for word in slug(before).split("-") if word in anchor and word not in "".join(words))
    return any(not difflib.get_close_matches(word, words) for word in gone)


class _Replacement:
    def __init__(self, old: str, new: str) -> None:
        characters = (r"\s+" if character == " " else re.escape(character) for character in re.sub(r"\s+", " ", old))
        self._pattern = re.compile(f"{LINK_TARGET}|(?P<old>{f'(?:{MARK.pattern})*+'.join(characters)})")
        self._old, self._new = old, ANY_MARK.sub("", " ".join(new.splitlines()))
        self.uses = 0

    def in_text(self, text: Text) -> Text:
        uses = self.uses
        replaced = self._pattern.sub(self._replace, text)
        if LINK not in text:
            return replaced
        shown_before = {match[1]: match[3] for match in LINK_SPAN.finditer(text)} if self.uses > uses else {}
        return LINK_SPAN.sub(lambda match: self._retargeted(match, shown_before.get(match[1], match[3])), replaced)

    def in_fields(self, described: Metadata | Reference) -> None:
        for name in (field.name for field in fields(described) if field.name not in NOT_TEXT):
            value = getattr(described, name)
            if type(value) is str and (changed := self.in_text(value)) != value:
                setattr(described, name, CHECKED.get(name, str)(changed))
            elif name in ("authors", "editors"):
                setattr(described, name, [person.rewritten(self.in_text) for person in value])
            elif name in ("keywords", "tags"):
                setattr(described, name, [*filter(None, map(self.in_text, value))])

    def in_identifiers(self, entry: Reference) -> None:
        """The words to replace may hold more than the address, which then matches nothing by itself."""
        before, after = plain(entry.text), plain(self._pattern.sub(self._replace, entry.text))
        for name, find in (("url", find_web_address), ("doi", find_doi)):
            if getattr(entry, name) and find(before) != find(after):
                setattr(entry, name, find(after))

    def _replace(self, match: re.Match[str]) -> Text:
        if not match["old"]:
            return match[0]
        self.uses += 1
        return self._new + "".join(MARK.findall(match[0]))

    def _retargeted(self, match: re.Match[str], shown_before: Text) -> Text:
        """A link to the web leads where its text now says, or nowhere."""
        target, anchor, shown = match.groups()
        if not as_web_address(target):
            return match[0]
        is_own_label = plain(shown_before).strip() in target or find_web_address(shown_before)
        if shown != shown_before and (is_own_label or not shown.strip()):
            doi = as_doi(plain(shown))
            target = find_web_address(plain(shown)) or (doi and f"https://doi.org/{doi}")
        elif self._old in target and (as_web_address(self._old) or not self._old.isalpha()):
            self.uses += 1
            target = as_web_address(target.replace(self._old, self._new))
        elif not self._new and self._old in re.split(r"[\W_]", target):  # a word that was to be removed
            target = ""
        return link(shown, target, anchor) if target and shown.strip() else shown
