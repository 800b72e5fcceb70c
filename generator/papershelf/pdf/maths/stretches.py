"""Find where each formula of a line starts and ends. TeX sets digits, brackets and "=" in the font of the prose.

the loss L(x) = 0, where   →   the loss ⟦L(x) = 0⟧, where
"""

from collections.abc import Iterator
from itertools import pairwise

from papershelf.pdf.file.lines import SCRIPT_SIZE
from papershelf.pdf.maths.atoms import Alphabet
from papershelf.pdf.maths.encodings import encoding_of
from papershelf.pdf.maths.symbols import ACCENT_OF, GREEK
from papershelf.pdf.maths.tokens import Role, Token

PROSE = (Role.WORD, Role.OTHER)
JOINING = (Role.OPERATOR, Role.FUNCTION)
LONGEST_NAME = 14  # letters of a word inside a formula
ANOTHER_LEVEL = 0.12  # between the baselines of two scripts


def formulas_in(tokens: list[Token]) -> Iterator[tuple[int, int]]:
    """The start and end of each run of tokens that needs reading."""
    start, depth = 0, 0
    for index, before in enumerate(tokens, 1):
        depth = max(0, depth + _nesting(before))
        if index == len(tokens) or not _is_linked(tokens, index, depth):
            if any(token.is_maths or token.is_ruled or token.role is Role.SCRIPT for token in tokens[start:index]):
                first, end = _trimmed(tokens, start, index)
                if first < end and _needs_reading(tokens[first:end]):
                    yield first, end
            start, depth = index, 0


def has_structure(tokens: list[Token]) -> bool:
    """Something in them stands over something else, or is a script of a script."""
    if any(token.is_ruled or token.span.font.large_symbols for token in tokens):
        return True
    if len(tokens) > 1 and any(token.is_tied or token.text[:1] in ACCENT_OF for token in tokens):
        return True
    scripts = ((a.span, b.span) for a, b in pairwise(tokens) if a.role is b.role is Role.SCRIPT)
    return any(
        abs(first.baseline - second.baseline) > ANOTHER_LEVEL * first.size
        and (first.box.shared_width(second.box) > 0 or second.size < SCRIPT_SIZE * first.size)
        for first, second in scripts
    )


def _nesting(token: Token) -> int:
    return (token.role is Role.OPENING) - (token.role is Role.CLOSING)


def _is_linked(tokens: list[Token], index: int, depth: int) -> bool:
    """Whether the token at `index` may be in one formula with the token before it."""
    before, token = tokens[index - 1], tokens[index]
    ends_clause = before.role is Role.SEPARATOR and not before.is_maths and not depth
    if token.is_tied:
        return True
    if token.role is Role.SCRIPT:  # after a full stop, it is the mark of a note
        is_near = _is_operand(tokens, index - 1) and before.role not in PROSE and not token.text.startswith("[")
        return not ends_clause and (not token.spaced or is_near)
    if not (_is_operand(tokens, index - 1) and _is_operand(tokens, index)):
        return False
    if token.text == "[" and not token.is_maths and before.role in (Role.LETTER, Role.NUMBER) and not before.is_maths:
        return False  # a citation, after a unit or a value
    if not token.spaced:
        return not (ends_clause and token.role is Role.OPENING)
    carrier = next((tokens[at] for at in range(index - 1, -1, -1) if tokens[at].role is not Role.SCRIPT), before)
    if carrier.role is Role.OPERATOR and carrier.span.font.large_symbols:  # what is summed follows the limits
        return True
    return not ends_clause and _bridges_space(before, token, depth)


def _bridges_space(before: Token, token: Token, depth: int) -> bool:
    if before.role in JOINING or token.role in JOINING:
        return True
    if before.role is Role.SEPARATOR:
        return before.is_maths or before.text != "."
    if token.role is Role.SEPARATOR:
        return token.is_maths or token.text == ":"
    if before.role is Role.SCRIPT and not token.start and before.span.box.right > token.span.box.left:
        return True
    may_be_citation = token.text == "[" and not token.is_maths
    is_bracketed = depth > 0 and Role.WORD not in (before.role, token.role) and not may_be_citation
    return is_bracketed or all(each.is_maths or each.is_ruled or each.role is Role.SCRIPT for each in (before, token))


def _is_operand(tokens: list[Token], index: int) -> bool:
    """A word counts when it is written like a function or carries a script, or stands tight between two signs."""
    token = tokens[index]
    if token.role not in PROSE or token.is_ruled:
        return True
    before = tokens[index - 1].role if index and not token.spaced else None
    after = tokens[index + 1] if index + 1 < len(tokens) and not tokens[index + 1].spaced else None
    if token.role is Role.OTHER:
        is_slash = token.text == "/" and after is not None and after.role is not Role.WORD
        return before not in (None, Role.WORD) and (token.text == "!" or is_slash)
    if not after or len(token.text) > LONGEST_NAME:
        return False
    if after.role is Role.OPENING or (after.role is Role.SCRIPT and _holds_variable(after)):
        return True
    return before in (Role.OPENING, Role.OPERATOR) and after.role in (Role.CLOSING, Role.OPERATOR)


def _holds_variable(token: Token) -> bool:
    return (token.is_maths or token.span.font.italic) and any(map(str.isalpha, token.text))


def _trimmed(tokens: list[Token], start: int, end: int) -> tuple[int, int]:
    """Without the sentence's own punctuation and brackets."""
    balance = sum(map(_nesting, tokens[start:end]))
    while start < end:
        first, last = tokens[start], tokens[end - 1]
        ends_in_dots = last.is_maths and end - start > 1 and last.text == tokens[end - 2].text == "."
        if not last.is_ruled and not ends_in_dots and _is_sentences(last, Role.OPENING, balance < 0):
            end, balance = end - 1, balance - _nesting(last)
        elif not (first.is_ruled or first.is_maths) and _is_sentences(first, Role.CLOSING, balance > 0):
            start, balance = start + 1, balance - _nesting(first)
        else:
            break
    return start, end


def _is_sentences(token: Token, facing_away: Role, is_unmatched: bool) -> bool:
    is_bracket = token.role is facing_away or (is_unmatched and token.text in ("(", ")"))
    return token.role is Role.SEPARATOR or (is_bracket and not token.is_maths)


def _needs_reading(tokens: list[Token]) -> bool:
    """A letter by itself, "p < 0.05", "m²" or a name with a dagger needs no more than the marks of its spans."""
    if has_structure(tokens):
        return True
    first = tokens[0]
    encoding = encoding_of(first.span.font.name)
    is_italic = encoding.letters is Alphabet.ITALIC if encoding else first.span.font.italic
    if len(tokens) == 1 and is_italic and first.text.isascii() and first.text.isalpha():
        return False
    signs = [token for token in tokens if token.is_maths]
    is_marked_word = first.role in (*PROSE, Role.SCRIPT) and all(token.role is Role.SCRIPT for token in tokens[1:])
    if is_marked_word and not any(map(_holds_variable, signs)):
        return False
    return any(encoding_of(token.span.font.name) or _is_styled(token) for token in signs)


def _is_styled(token: Token) -> bool:
    """A letter of a mathematical font, which may be in any alphabet. Prose, too, takes its Greek from such fonts."""
    is_letters = token.role in (Role.VARIABLE, Role.SCRIPT)
    return is_letters and any(letter.isalpha() and letter not in GREEK and letter != "µ" for letter in token.text)
