"""Wraps text, and shrinks it until it fits its box."""

import re
from functools import lru_cache
from typing import NamedTuple

import font_fredoka_one
import font_source_sans_pro
import pygame
from pygame.font import Font

from game.ui import sprites
from game.ui.theme import Face

LINE_HEIGHT = 1.26
FONT_FILES: dict[Face, str] = {
    "display": font_fredoka_one.font_files["FredokaOne"],
    "regular": font_source_sans_pro.font_files_ttf["SourceSansPro"],
    "bold": font_source_sans_pro.font_files_ttf["SourceSansProSemibold"],
}
# A line may break after a space or a hyphen, and after any East Asian character but before no closing mark.
_PIECES = re.compile(
    r"[\u2e80-\ud7ff][、。，！？」』）ー]* *|[^ \u2e80-\ud7ff-]*(?:-+|(?=[ \u2e80-\ud7ff]|$)) *"
)


class Setting(NamedTuple):
    lines: tuple[str, ...]
    size: int
    clipped: bool


@lru_cache(maxsize=48)
def _font(file: str, size: int) -> Font:
    return Font(file, size)


@lru_cache(maxsize=4096)
def _has(file: str, character: str) -> bool:
    # SDL gives a missing character the metrics of the font's placeholder.
    found, placeholder = _font(file, 200).metrics(character + "\U0010fffd")
    return character.isspace() or found != placeholder


@lru_cache(maxsize=2048)
def font_for(text: str, face: Face, own_font: str | None) -> str:
    """SDL has no fallback, so each text is set whole in the first font that has all of it."""
    choices = [FONT_FILES[face], *([FONT_FILES["bold"]] if face == "display" else [])]
    able = (file for file in choices if text.isascii() or all(_has(file, letter) for letter in set(text)))
    return next(able, own_font or choices[-1])


def width_of(text: str, file: str, size: int) -> int:
    return _font(file, size).size(text)[0]


def wrap(text: str, file: str, size: int, width: int, *, break_words: bool = True) -> list[str]:
    lines = []
    for paragraph in text.replace("\0", "").split("\n"):
        line = ""
        for piece in _PIECES.findall(paragraph):
            too_long = break_words and width_of(piece.rstrip(), file, size) > width
            for part in piece if too_long else [piece]:
                if line and width_of((line + part).rstrip(), file, size) > width:
                    lines.append(line.rstrip())
                    line = ""
                line += part
        lines.append(line.rstrip())
    return lines


def lines_in(height: float, size: int) -> int:
    """The last line needs no space below it."""
    return int((height - 1.1 * size) / (LINE_HEIGHT * size) + 1) if height >= 1.1 * size else 0


@lru_cache(maxsize=2048)
def fit(text: str, file: str, size: int, smallest: int, width: int, height: int) -> Setting:
    while True:
        lines = wrap(text, file, size, width, break_words=size <= smallest)
        room = lines_in(height, size)
        if len(lines) <= room and all(width_of(line, file, size) <= width for line in lines):
            return Setting(tuple(lines), size, False)
        if size <= smallest:
            kept = lines[: max(room, 1)]
            if len(kept) < len(lines):
                kept[-1] = kept[-1][:-2] + "…"
            return Setting(tuple(kept), size, True)
        size = max(smallest, min(size - 1, int(size * 0.95)))


@sprites.cached
def render(lines: tuple[str, ...], file: str, size: int, colour: str, align: float) -> pygame.Surface:
    font = _font(file, size)
    images = [font.render(line if font.size(line)[0] else " ", True, colour) for line in lines]
    if len(images) == 1:
        return images[0]
    pitch = size * LINE_HEIGHT
    width = max(image.width for image in images)
    block = pygame.Surface((width, round(pitch * (len(lines) - 1)) + images[-1].height), pygame.SRCALPHA)
    for index, image in enumerate(images):
        block.blit(image, ((width - image.width) * align, round(index * pitch)))
    return block


@lru_cache(maxsize=16)
def pages(text: str, file: str, size: int, width: int, height: int) -> list[str]:
    lines = wrap(text.strip(), file, size, width)
    room = max(lines_in(height, size), 1)
    return ["\n".join(lines[start : start + room]).strip("\n") for start in range(0, len(lines), room)]
