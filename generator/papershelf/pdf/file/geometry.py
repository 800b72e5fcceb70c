"""Rectangles on a page, in points, with the origin at the top left."""

from collections.abc import Iterable
from typing import NamedTuple


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    def shared_width(self, other: "Box") -> float:
        """Negative when the two lie side by side: then it is the gap between them."""
        return min(self.right, other.right) - max(self.left, other.left)

    def shared_height(self, other: "Box") -> float:
        return min(self.bottom, other.bottom) - max(self.top, other.top)

    def touches(self, other: "Box") -> bool:
        return self.shared_height(other) > 0 and self.shared_width(other) > 0

    def holds_centre_of(self, other: "Box") -> bool:
        return self.top <= other.middle <= self.bottom and self.left <= other.centre <= self.right

    def clipped(self, to: "Box") -> "Box":
        return Box(
            max(self.left, to.left), max(self.top, to.top), min(self.right, to.right), min(self.bottom, to.bottom)
        )

    def grown(self, margin: float) -> "Box":
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)


class Frame(NamedTuple):
    """A page's edges in the PDF's own coordinates, and the clockwise quarter turns that set it upright."""

    x0: float
    y0: float
    x1: float
    y1: float
    turns: int

    @property
    def box(self) -> Box:
        return self.place(*self[:4])

    def place(self, left: float, bottom: float, right: float, top: float) -> Box:
        x0, y0, x1, y1, turns = self
        if turns == 0:
            return Box(left - x0, y1 - top, right - x0, y1 - bottom)
        if turns == 1:
            return Box(bottom - y0, left - x0, top - y0, right - x0)
        if turns == 2:
            return Box(x1 - right, bottom - y0, x1 - left, top - y0)
        return Box(y1 - top, x1 - right, y1 - bottom, x1 - left)


def hull(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def stretches(intervals: Iterable[tuple[float, float]], gap: float = 0) -> list[tuple[float, float]]:
    """Merge the intervals that overlap or lie within `gap` of one another."""
    merged: list[tuple[float, float]] = []
    for start, end in sorted(intervals):
        if merged and start <= merged[-1][1] + gap:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged
