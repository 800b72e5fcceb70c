"""Find the abstract, whether it has a heading, a label that is run in, parts with their own labels, or nothing.

"Ann Lee ¶ Aims: We read gauges. ¶ Results: They differ. ¶ Introduction"  →  the two paragraphs
"""

import re
from collections.abc import Iterator
from itertools import takewhile

from papershelf.front.abstract.extent import CITES, LONGEST_ABSTRACT, OTHER_SUMMARY, gather, is_boundary, length_of
from papershelf.front.labels import CLOSING_PART, abstract_label, part_label
from papershelf.front.pieces import Piece, Wording
from papershelf.text.languages import language_of
from papershelf.text.sentences import ends_sentence, starts_lower

SHORTEST_UNLABELLED = 180  # characters; less is a dedication or a motto
LONGEST_UNLABELLED = 3200  # characters
LONGEST_TAIL = 800  # characters
SHORTEST_SUMMARY = 400  # characters, for one that is known only by its words
SUMS_UP = re.compile(
    r"\b(?:[Hh]ere,? we|[Tt]his (?:paper|study|article|review|work)|[Ww]e (?:show|find|present|propose|report))\b"
)


def find_abstract(pieces: list[Piece]) -> list[Piece]:
    """`pieces` are those after the title, without the byline."""
    main = [piece for piece in pieces if not piece.is_aside]
    aside = [piece for piece in pieces if piece.is_aside and piece.page == pieces[0].page]
    found = _labelled(main) or _labelled(aside)
    # The label may stand in the margin beside it.
    labels = [piece for piece in aside if piece.wording is Wording.ABSTRACT and not piece.after_label][:1]
    return found or (_labelled(labels + main) if labels else _unlabelled(main))


def _labelled(pieces: list[Piece]) -> list[Piece]:
    """Of abstracts in several languages, that in the language of the text."""
    found = [abstract for start in _label_indexes(pieces) if (abstract := _under_label(pieces[start:]))]
    if len(found) < 2:
        return found[0] if found else []
    language = _language([piece for piece in pieces[pieces.index(found[-1][-1]) + 1 :] if piece.is_prose])
    return next((abstract for abstract in found if _language(abstract) == language), found[0])


def _language(pieces: list[Piece]) -> str:
    return language_of(" ".join(piece.shown for piece in pieces))


def _under_label(pieces: list[Piece]) -> list[Piece]:
    found, is_ended = gather(pieces)
    if not is_ended:  # there is no telling where it ends, and the body must not pass for it
        found = _first_paragraph(found)
    found += _up_to_keywords(pieces[pieces.index(found[-1]) + 1 :]) if found and is_ended else []
    text = " ".join(piece.after_label for piece in found).strip()
    return found if ends_sentence(text) or len(text) > SHORTEST_UNLABELLED else []


def _up_to_keywords(following: list[Piece]) -> list[Piece]:
    """A short list or a few points between the abstract and its keywords belong to it, whatever their type."""
    between = list(takewhile(lambda piece: piece.wording in (Wording.PROSE, Wording.OTHER), following))
    is_closed = [piece.wording for piece in following[len(between) :][:1]] == [Wording.KEYWORDS]
    is_own = all(piece.page == following[0].page and not OTHER_SUMMARY.match(piece.shown) for piece in between)
    has_prose = any(piece.is_prose for piece in between)
    return between if is_closed and is_own and has_prose and length_of(between) < LONGEST_TAIL else []


def _label_indexes(pieces: list[Piece]) -> Iterator[int]:
    """Only "Abstract" itself may come after a heading, or after a page of prose: a "Summary" may be a section."""
    has_heading = has_prose = has_label = False
    for index, piece in enumerate(pieces):
        if piece.wording is Wording.ABSTRACT and (label := abstract_label(piece.text)):
            is_late = has_heading or (has_prose and not has_label and (piece.page != pieces[0].page or not piece.page))
            if not is_late or (label.key == "abstract" and not has_label):
                has_label = True
                yield index
        has_heading |= piece.opens_body or (piece.wording is Wording.HEADING and not has_label)
        has_prose |= piece.wording is Wording.PROSE and len(piece.text) > SHORTEST_SUMMARY


def _unlabelled(pieces: list[Piece]) -> list[Piece]:
    """A short note in a type of its own may come first."""
    starts = [index for index, piece in enumerate(pieces) if _is_opening(piece) or _is_heading(piece)]
    first = _starting_at(pieces, starts[0]) if starts else []
    if len(starts) > 1 and length_of(first) < SHORTEST_SUMMARY and _is_note(pieces[starts[0] : starts[1] + 1]):
        second = _starting_at(pieces, starts[1])
        return second if length_of(second) > SHORTEST_SUMMARY else first
    return first


def _is_note(pieces: list[Piece]) -> bool:
    """Whether the first is only a note before the last. Keywords or a section would show that it is the abstract."""
    piece, *_, following = pieces
    if following.opens_body or any(other.wording is Wording.KEYWORDS for other in pieces):
        return False
    is_short = piece.wording is Wording.PROSE and len(piece.text) < SHORTEST_SUMMARY
    return is_short and piece.is_set_apart and following.is_set_apart and not following.is_set_like(piece)


def _starting_at(pieces: list[Piece], start: int) -> list[Piece]:
    found, is_ended = gather(pieces[start:])
    parts = {label.key for piece in found if (label := part_label(piece.text))}
    is_headed = _is_heading(pieces[start])
    if len(parts) > 1 and (not is_headed or (any(map(CLOSING_PART.search, parts)) and found[-1].is_set_apart)):
        return found if is_ended else []
    if is_headed:
        return []
    # Text that only has another measure than the rest is known by its citing, or its running on.
    runs_on = found[-1].text[-1:].isalpha() or any(CITES.search(piece.text) for piece in found)
    is_set_apart = found[0].is_set_apart and not (found[0].size == 1 and runs_on)
    if is_ended and (is_set_apart or _is_bounded(found, pieces)) and length_of(found) < LONGEST_UNLABELLED:
        return found if length_of(found) >= SHORTEST_UNLABELLED else []
    first = _first_paragraph(found)
    text = " ".join(piece.text for piece in first)
    sums_up = SHORTEST_SUMMARY < len(text) < LONGEST_UNLABELLED and SUMS_UP.search(text) and not CITES.search(text)
    return first if sums_up and first[0].type is None else []


def _is_heading(piece: Piece) -> bool:
    label = part_label(piece.text)
    return piece.wording is Wording.HEADING or (piece.is_heading and label is not None and not label.rest)


def _is_opening(piece: Piece) -> bool:
    if piece.wording is not Wording.PROSE or starts_lower(piece.text):
        return False
    is_long = len(piece.text) >= SHORTEST_UNLABELLED or (piece.is_text and not ends_sentence(piece.text))
    return is_long or part_label(piece.text) is not None


def _is_bounded(found: list[Piece], pieces: list[Piece]) -> bool:
    """Whether the keywords or the first section follow. An introduction may have no heading, but it cites."""
    after = pieces[pieces.index(found[-1]) + 1 :]
    following = next((piece for piece in after if piece.wording not in (Wording.NOTICE, Wording.AFFILIATION)), None)
    if not following or following.wording is Wording.KEYWORDS:
        return following is not None
    if following.opens_body:
        return True
    text = " ".join(piece.text for piece in found)
    return (
        is_boundary(following)
        and len(text) > SHORTEST_SUMMARY
        and not CITES.search(text)
        and len(found) == len(_first_paragraph(found))
    )


def _first_paragraph(pieces: list[Piece]) -> list[Piece]:
    """With the later ones that are parts of the abstract."""
    end = 1 if pieces[0].after_label else 2
    while end < len(pieces) and (not ends_sentence(pieces[end - 1].text) or part_label(pieces[end].text)):
        end += 1
    return pieces[:end] if length_of(pieces[:end]) <= LONGEST_ABSTRACT else []
