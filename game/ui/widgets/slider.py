"""A labelled slider over a fixed list of stops. Give it a box about 100 units high."""

from collections.abc import Callable, Sequence

from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.focus import Target
from game.ui.geometry import Box, Point
from game.ui.widgets.button import focus_ring


def slider(
    canvas: Canvas,
    name: str,
    box: Box,
    label: str,
    reading: str,
    stops: Sequence[float],
    value: float,
    change: Callable[[float], None],
) -> None:
    last = len(stops) - 1
    index = min(range(len(stops)), key=lambda stop: abs(stops[stop] - value))
    words, lower = box.cut_top(40)
    track = lower.inset(24, 0).middle(lower.w, 14)

    def go(stop: int) -> None:
        if (chosen := stops[max(0, min(last, stop))]) != value:
            change(chosen)

    def drag(point: Point) -> None:
        go(round((point[0] - track.x) / track.w * last))

    canvas.target(Target(name, box, drag=drag, nudge=lambda step: go(index + step)))
    right, left = words.cut_right(min(words.w / 2, canvas.text_width(reading, theme.LABEL)), 12)
    canvas.text(label, left, theme.LABEL)
    canvas.text(reading, right, theme.LABEL.coloured(theme.GREEN), "right")
    knob = (track.x + track.w * index / last, track.centre[1])
    canvas.rect(track, theme.STONE, 7)
    canvas.rect(track._replace(w=knob[0] - track.x), theme.GREEN, 7)
    canvas.disc(knob, 24, theme.GOLD, theme.INK, 4)
    focus_ring(canvas, name, Box.around(knob, 48), 24)
