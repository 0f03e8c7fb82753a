"""The owl, saying something."""

from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.geometry import Box

_TAIL = f'<path d="M26 0 L0 22 L26 44Z" fill="{theme.SAND}"/>'


def speech(canvas: Canvas, box: Box, text: str, *, speaker: str = "owl", size: float = 34) -> None:
    portrait, bubble = box.cut_left(min(box.h, 0.24 * box.w), 30)
    canvas.picture(speaker, portrait)
    canvas.shapes(_TAIL, Box(bubble.x - 24, bubble.centre[1] - 22, 26, 44))
    canvas.rect(bubble, theme.SAND, 26)
    canvas.text(text, bubble.inset(min(32, bubble.h / 5), 12), theme.LEAD.sized(size))
