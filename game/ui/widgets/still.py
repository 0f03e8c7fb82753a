"""Spares a busy picture its layout while something else on screen is moving."""

from collections.abc import Callable
from typing import Any, TypeVar, TypeVarTuple, cast

from game.language import current_language
from game.ui import theme
from game.ui.canvas import Canvas, Words
from game.ui.compositor import Stamp

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Stills:
    """Keeps the last picture of each drawing function. These must have no controls and no animation."""

    def __init__(self) -> None:
        self._last: dict[object, tuple[object, list[Stamp], list[Words], Any]] = {}

    def draw(self, draw: Callable[[Canvas, *Arguments], T], canvas: Canvas, *arguments: *Arguments) -> T:
        lettering = current_language(), canvas.text_width("Hot Stove", theme.LABEL)
        key = canvas.window, canvas.scale, lettering, arguments
        known, stamps, words, result = self._last.get(draw, (None, [], [], None))
        if known == key:
            canvas.stamps += stamps
            canvas.words += words
        else:
            first_stamp, first_word = len(canvas.stamps), len(canvas.words)
            result = draw(canvas, *arguments)
            self._last[draw] = key, canvas.stamps[first_stamp:], canvas.words[first_word:], result
        return cast(T, result)
