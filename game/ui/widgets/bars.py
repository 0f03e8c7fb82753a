"""Labelled bars with their values, on one scale that includes zero."""

from collections.abc import Sequence
from typing import NamedTuple

from game.language import number
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.geometry import Box

_LOSS = "#f6dcd0"


class Bar(NamedTuple):
    label: str
    value: float
    colour: str = theme.STONE


def decimals_to_tell_apart(values: Sequence[float]) -> int:
    """Enough that the best value does not look tied with a worse one."""
    best, *rest = sorted(values, reverse=True)
    second = next((value for value in rest if best - value > 1e-9), best - 1)
    fewest = 1 if abs(best) >= 10 else 2
    return next((places for places in range(fewest, 4) if round(best, places) != round(second, places)), 4)


def draw_bar(canvas: Canvas, track: Box, value: float, among: Sequence[float], colour: str) -> None:
    """A loss is hollow and runs left from a zero line, so that a long one is not taken for the best."""
    low, high = min(0, *among), max(0, *among)
    unit = track.w / ((high - low) or 1)
    zero, length = track.x - low * unit, max(abs(value) * unit, 4)
    if value < 0:
        canvas.rect(Box(zero - length, track.y, length, track.h), _LOSS, 6, line=theme.RED, thickness=2)
    else:
        canvas.rect(Box(zero, track.y, length, track.h), colour, 6)
    if low < 0:
        canvas.rect(Box(zero - 1, track.y - 5, 2, track.h + 10), theme.INK)


def bars(
    canvas: Canvas, box: Box, entries: Sequence[Bar], *, signed: bool = False, decimals: int | None = None
) -> None:
    values = [bar.value for bar in entries]
    decimals = decimals or decimals_to_tell_apart(values)
    figures = [number(value, decimals, signed=signed) for value in values]
    label_width = min(0.42 * box.w, max(canvas.text_width(bar.label, theme.LABEL) for bar in entries))
    figure_width = min(0.3 * box.w, max(80, *(canvas.text_width(figure, theme.LABEL) for figure in figures)))
    rows = box.cut_top(min(box.h, 46 * len(entries)))[0].rows(len(entries))
    for bar, figure, row in zip(entries, figures, rows, strict=True):
        label, row = row.cut_left(label_width, 16)
        reading, track = row.cut_right(figure_width, 12)
        canvas.text(bar.label, label, theme.LABEL)
        canvas.text(figure, reading, theme.LABEL, "right")
        draw_bar(canvas, track.inset(0, 0.2 * row.h), bar.value, values, bar.colour)
