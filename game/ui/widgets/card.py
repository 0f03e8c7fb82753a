"""Cream cards, and dark pills over scenery."""

from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.geometry import Box

PILL = theme.Style(32, "display", theme.CREAM)


def card(canvas: Canvas, box: Box, heading: str = "", *, fill: str = theme.CREAM, padding: float = 32) -> Box:
    """Returns the room inside, below any heading."""
    canvas.rect(Box(box.x, box.bottom - 60, box.w, 68), "#00000040", 28)
    canvas.rect(box, fill, 28)
    inside = box.inset(padding, padding * 0.75)
    if heading:
        top, inside = inside.cut_top(54, 10)
        canvas.text(heading, top, theme.HEADING)
    return inside


def pill(canvas: Canvas, box: Box, text: str) -> None:
    canvas.rect(box, theme.SHADE, box.h)
    canvas.text(text, box.inset(20, 6), PILL, "centre")
