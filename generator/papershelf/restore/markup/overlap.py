"""Join chunks, keeping what they share only once.

"one↵two↵three" + "two↵three↵four"  →  "one↵two↵three↵four"
"""

from papershelf.model.manuscript import Chunk

LONGEST_OVERLAP = 5000  # characters; splitters repeat a few hundred
SHORTEST_PARTIAL_OVERLAP = 16  # less than this can match by chance, unless it is whole lines


def join_chunks(chunks: list[Chunk]) -> list[str]:
    """Return the unbroken stretches of text. Text is missing between one stretch and the next."""
    stretches: list[list[str]] = [[]]
    previous = ""
    for chunk in chunks:
        text = chunk.text.strip()
        shared = overlap_length(previous, text)
        stretches[-1].append(text[shared:] if shared or not previous else "\n\n" + text)
        previous = text or previous
        if chunk.cut_short:
            stretches.append([])
            previous = ""
    return ["".join(parts) for parts in stretches]


def overlap_length(before: str, after: str) -> int:
    """The length of the longest end of `before` with which `after` starts."""
    opening = after[:SHORTEST_PARTIAL_OVERLAP].partition("\n")[0].rstrip()
    start = before.find(opening, max(len(before) - LONGEST_OVERLAP, 0)) if opening else -1
    while start >= 0:
        length = len(before) - start
        if after.startswith(before[start:]):
            starts_line = start == 0 or before[:start].rstrip(" ")[-1:] in ("", "\n")
            ends_line = after[length:].lstrip(" ")[:1] in ("", "\n")
            if length >= SHORTEST_PARTIAL_OVERLAP or (starts_line and ends_line):
                return length
        start = before.find(opening, start + 1)
    return 0
