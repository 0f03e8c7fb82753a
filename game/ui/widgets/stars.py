"""One to three stars. An empty one differs in outline as well as colour."""

import math

from game.ui.canvas import Canvas
from game.ui.geometry import Box


def stars(canvas: Canvas, box: Box, earned: int, since: float = -1e9) -> None:
    """They hop in one after another from `since`."""
    side = min(box.h, box.w / 3)
    for index, spot in enumerate(box.middle(3 * side, side).columns(3)):
        arrived = canvas.progress(since + 0.3 * index, 0.4) if index < earned else 0
        if arrived < 1:
            canvas.picture("star-empty", spot)
        hop = -0.25 * side * math.sin(math.pi * arrived)
        canvas.picture("star", spot.moved(0, hop), opacity=min(1, 3 * arrived))
