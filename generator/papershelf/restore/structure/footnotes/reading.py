"""Read the notes of one page after another."""

import re
from dataclasses import dataclass
from itertools import pairwise

from papershelf.link.notes import note_anchor
from papershelf.model.blocks import Block, Gap, Heading, ListItem, Paragraph
from papershelf.model.draft import Draft
from papershelf.model.paper import Note
from papershelf.restore.structure.footnotes.marks import cites_by_number, find_mark, is_under_its_table
from papershelf.restore.structure.footnotes.small_print import (
    LONGEST_NOTICE,
    MAY_OPEN_NOTE,
    NOTE_LINE,
    NOTE_OPENING,
    NOTE_START,
    OPENING,
    foot_start,
    is_notice,
)
from papershelf.text.inline import SUP, SUP_END, Text, link, plain, raised, reopened
from papershelf.text.prose import PLAIN_WORD
from papershelf.text.sections import names_references
from papershelf.text.sentences import ends_sentence, starts_lower

NAME_WITH_INITIAL = re.compile(r"\W*(?:[A-Z]\. |\S+(?: \S+)?,? [A-Z]{1,3}\b)")  # as a reference starts
LONGEST_NOTE_BLOCK = 10_000  # characters; a page holds fewer
LARGEST_STEP = 4  # from one note's number to the next; the notes between were lost in extraction
LARGEST_UNMARKED_STEP = 2
MOST_BLOCKS_ABOVE = 200  # in which a mark is looked for, where pages are not known
NEARLY_FULL = 0.8  # of the usual line
MOST_WORDS_BY_ADDRESS = 5


@dataclass(slots=True)
class Page:
    blocks: list[Block]
    is_first: bool
    has_foot: bool  # it ends where the printed page did
    byline: Text  # where the first page's marks may also stand


class NoteReader:
    def __init__(self, draft: Draft) -> None:
        self.paper = draft.paper
        self.evidence = draft.evidence
        self.last_number = 0
        self.anchors: set[str] = set()
        self.in_references = False
        self.cites_by_number = cites_by_number(self.paper.blocks)

    def read(self, page: Page) -> list[Block]:
        kept: list[Block] = []
        open_note: Note | None = None
        foot = foot_start(page.blocks) if page.has_foot else len(page.blocks)
        for index, block in enumerate(page.blocks):
            if type(block) is Heading:
                self.in_references = names_references(block.text)
            opens_list = self.in_references and index > 0 and isinstance(page.blocks[index - 1], Heading)
            if opens_list or not isinstance(block, Paragraph):
                kept.append(block)
                open_note = None
                continue
            at_foot = index >= foot
            if not (open_note or at_foot or page.is_first or MAY_OPEN_NOTE.match(block.text)):
                kept.append(block)
                continue
            if is_under_its_table(block, kept):
                kept.append(block)
                continue
            open_note = self._read_block(block, page, kept, open_note, at_foot)
            if block.text:
                kept.append(block)
        return kept

    def _read_block(
        self, block: Paragraph, page: Page, kept: list[Block], open_note: Note | None, at_foot: bool
    ) -> Note | None:
        """Move the block's notes to the paper, and return the last one, which may go on in the next block."""
        text = block.text
        notes: list[tuple[int, Note]] = []  # with the position at which each starts
        if open_note and self._goes_on(open_note, block, at_foot):
            notes.append((0, open_note))
        elif page.is_first and not NOTE_START.match(text) and is_notice(block, at_foot):
            notes.append((0, Note("", "", block.page)))
            self.paper.notes.append(notes[0][1])
        if not (notes or at_foot or MAY_OPEN_NOTE.match(text)):
            return None
        for line in NOTE_LINE.finditer(
            "\n" + text[:LONGEST_NOTE_BLOCK]
        ):  # so each starts where its line does in `text`
            if line.start() and not notes and not at_foot:
                break
            if not notes:
                block.text = text[: line.start()].rstrip()
            start = NOTE_START.match(text, line.start())
            if start and (
                note := self._start_note(start, page, [*kept[-MOST_BLOCKS_ABOVE:], block], at_foot and not block.text)
            ):
                notes = [*(entry for entry in notes if entry[0] < line.start()), (line.start(), note)]
                self.paper.notes.append(note)
        if not notes:
            block.text = text
            return None
        block.text = block.text if notes[0][0] else ""
        for (position, note), (end, _) in pairwise([*notes, (len(text), notes[-1][1])]):
            own = text[position:end].rstrip()
            start = NOTE_START.match(own) if note.mark and not note.text else None
            note.text = reopened(start[0], own[start.end() :]) if start else f"{note.text}\n{own}".lstrip()
        return notes[-1][1]

    def _goes_on(self, note: Note, block: Paragraph, at_foot: bool) -> bool:
        last_line = plain(note.text.rpartition("\n")[2])
        if not self.evidence.keeps_line_wraps or ends_sentence(note.text) or isinstance(block, ListItem):
            return False
        is_address = "/" in last_line.rpartition(" ")[2]
        if is_address:
            return " " not in plain(block.text).strip() and "/" in block.text
        return len(last_line) > NEARLY_FULL * self.evidence.line_length and (at_foot or starts_lower(block.text))

    def _start_note(self, start: re.Match[str], page: Page, above: list[Block], at_foot: bool) -> Note | None:
        sign, text = start[1], start.string[start.end() : start.end() + OPENING].partition("\n")[0]
        is_raised = SUP in start[0] or "^" in start[0]
        if (
            (self.in_references and not sign.isdigit())
            or ("[" in start[0] and sign.isdigit())
            or not PLAIN_WORD.search(plain(text))
        ):
            return None
        if self.in_references and (start[2] or is_raised or not at_foot or NAME_WITH_INITIAL.match(text)):
            return None
        is_brief = (
            len(start.string) - start.end() < LONGEST_NOTICE
            or "\n" in start.string[start.end() : start.end() + OPENING]
        )
        opens_well = is_brief and bool(NOTE_OPENING.match(text))
        is_apart = at_foot or is_raised or self._is_bare_address(text)
        if not is_apart and (start[2] or not opens_well):
            return None
        above = above[next((i for i in reversed(range(len(above))) if isinstance(above[i], Gap)), 0) :]
        mark = find_mark(
            sign,
            above,
            self.evidence,
            self.cites_by_number,
            must_be_sure=bool(start[2]) or not (opens_well and self._is_next(sign)),
        )
        if not self._is_note(sign, bool(mark), page, is_apart, opens_well and not start[2]):
            return None
        note = Note(sign, "", above[-1].page, note_anchor(sign, self.anchors))
        self.last_number = int(sign) if sign.isdigit() and (mark or not page.byline) else self.last_number
        if mark:
            note.mark_anchor = f"back-{note.anchor}"
            before, after = mark.block.text[: mark.span[0]].rstrip(), mark.block.text[mark.span[1] :]
            mark.block.text = before + raised(link(sign, f"#{note.anchor}", note.mark_anchor)) + after
        return note

    def _is_bare_address(self, text: Text) -> bool:
        """Without pages there is no foot to look at, but nothing else is a number and an address."""
        return (
            not self.evidence.keeps_line_wraps and "://" in text and len(plain(text).split()) <= MOST_WORDS_BY_ADDRESS
        )

    def _is_next(self, sign: str) -> bool:
        return not sign.isdigit() or 0 < int(sign) - self.last_number <= LARGEST_STEP

    def _is_note(self, sign: str, has_mark: bool, page: Page, at_foot: bool, opens_well: bool) -> bool:
        if has_mark:
            return (at_foot and opens_well) or (self._is_next(sign) and (at_foot or opens_well))
        if (
            page.is_first
            and opens_well
            and (not sign.isdigit() or re.search(rf"[\[{SUP}, ]{sign}[\],{SUP_END}]", page.byline))
        ):
            return True
        return (
            at_foot and opens_well and (not sign.isdigit() or 0 < int(sign) - self.last_number <= LARGEST_UNMARKED_STEP)
        )
