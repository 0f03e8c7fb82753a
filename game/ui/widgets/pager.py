"""A label between two arrows, which go round and round."""

from collections.abc import Callable

from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.geometry import Box
from game.ui.widgets.button import button


def pager(
    canvas: Canvas, name: str, box: Box, label: str, index: int, count: int, turn: Callable[[int], None]
) -> None:
    left, box = box.cut_left(box.h, 10)
    right, box = box.cut_right(box.h, 10)
    button(
        canvas,
        f"previous-{name}",
        left,
        "",
        lambda: turn((index - 1) % count),
        icon="arrow-left",
        colour=theme.SAND,
        repeats=True,
    )
    canvas.text(label, box, theme.LABEL.sized(30), "centre")
    button(
        canvas,
        f"next-{name}",
        right,
        "",
        lambda: turn((index + 1) % count),
        icon="arrow-right",
        colour=theme.SAND,
        repeats=True,
    )
