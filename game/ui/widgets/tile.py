"""A card that is one large button."""

from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.focus import Target
from game.ui.geometry import Box
from game.ui.screen import Then
from game.ui.widgets.button import focus_ring
from game.ui.widgets.card import card


def tile(canvas: Canvas, name: str, box: Box, press: Then, *, fill: str = theme.CREAM) -> Box:
    """Returns the room inside."""
    canvas.target(Target(name, box, press))
    inside = card(canvas, box, fill=theme.WHITE if canvas.is_hovered(name) else fill, padding=22)
    focus_ring(canvas, name, box, 28)
    return inside
