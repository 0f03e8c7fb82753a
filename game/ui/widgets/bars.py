"""Labelled bars with their values, on one scale that includes zero."""

from collections.abc import Sequence
from typing import NamedTuple

from game.language import number
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.geometry import Box


class Bar(NamedTuple):
    label: str
    value: float
    colour: str = theme.STONE


def decimals_to_tell_apart(values: Sequence[float]) -> int:
    """Enough that the best value does not look tied with a worse one."""
    best, *rest = sorted(values, reverse=True)
    second = next((value for value in rest if best - value > 1e-9), best - 1)
    fewest = 1 if max(map(abs, values)) >= 10 else 2
    return next((places for places in range(fewest, 4) if round(best, places) != round(second, places)), 4)


def bars(canvas: Canvas, box: Box, entries: Sequence[Bar], *, signed: bool = False) -> None:
    values = [bar.value for bar in entries]
    low, high = min(0, *values), max(0, *values)
    decimals = decimals_to_tell_apart(values)
    figures = [number(value, decimals, signed=signed) for value in values]
    label_width = min(0.42 * box.w, max(canvas.text_width(bar.label, theme.LABEL) for bar in entries))
    figure_width = min(0.3 * box.w, max(80, *(canvas.text_width(figure, theme.LABEL) for figure in figures)))
    rows = box.cut_top(min(box.h, 46 * len(entries)))[0].rows(len(entries))
    for bar, figure, row in zip(entries, figures, rows, strict=True):
        label, row = row.cut_left(label_width, 16)
        reading, track = row.cut_right(figure_width, 12)
        canvas.text(bar.label, label, theme.LABEL)
        canvas.text(figure, reading, theme.LABEL, "right")
        unit = track.w / ((high - low) or 1)
        start = track.x + (min(bar.value, 0) - low) * unit
        canvas.rect(
            Box(start, row.y + 0.2 * row.h, max(abs(bar.value) * unit, 3), 0.6 * row.h), bar.colour, 6
        )
