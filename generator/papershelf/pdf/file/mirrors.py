"""Read a sign that is drawn mirrored or upside down, as a typesetter makes ">" of a font that has only "<"."""

from collections.abc import Iterator

from papershelf.pdf.file.runs import Run
from papershelf.pdf.file.shapes.matching import UNREAD

LEFT_RIGHT, UP_DOWN = "<>≤≥⩽⩾≪≫≲≳←→⇐⇒⊂⊃⊆⊇∈∋()[]{}⟨⟩", "↑↓∧∨∩∪⊤⊥±∓△▽"
LEVEL_SIGNS = "<>≪≫←→⇐⇒⊂⊃∈∋()[]{}⟨⟩"  # the same upside down
EITHER_WAY = "=+−-–×·|"


def _swaps(pairs: str) -> dict[str, str]:
    return dict(zip(pairs, (pairs[place ^ 1] for place in range(len(pairs))), strict=True))


ACROSS = _swaps(LEFT_RIGHT) | {sign: sign for sign in UP_DOWN + EITHER_WAY}
DOWN = _swaps(UP_DOWN) | {sign: sign for sign in LEVEL_SIGNS + EITHER_WAY}


def turned_signs(text: str, runs: list[Run]) -> Iterator[tuple[int, str]]:
    """What each shows, by its place. Its run is set upright like its neighbours', so that it stays in its line."""
    for before, run, after in zip(runs, runs[1:], runs[2:], strict=False):
        if (run.turns, run.is_mirrored) == (after.turns, after.is_mirrored) or before.turns != after.turns:
            continue
        is_turned = abs(run.turns - before.turns) == 2 and min(run.turns, before.turns) >= 0
        is_mirrored = run.is_mirrored != before.is_mirrored
        if (is_turned or is_mirrored) and (sign := text[run.start : run.end].strip()) in ACROSS:
            shown = ACROSS[sign] if is_turned else sign
            if is_turned != is_mirrored:
                shown = DOWN.get(shown, UNREAD)
            run.turns, run.is_mirrored = before.turns, before.is_mirrored
            yield text.index(sign, run.start), shown
