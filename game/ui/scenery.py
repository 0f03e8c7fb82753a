"""Shipped scenery is the slowest thing to rasterise, so each core takes a band of it."""

import io
import os
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path

import pygame
from pygame import Surface

_WIDTH, _HEIGHT = 1920, 1080
_FRAME = f'viewBox="0 0 {_WIDTH} {_HEIGHT}" width="{_WIDTH}" height="{_HEIGHT}"'  # in every file's first tag
_BANDS = min(os.cpu_count() or 1, 4)  # each parses the whole file


def cover(surface: Surface, path: Path) -> None:
    before, after = path.read_text("utf-8").split(_FRAME)
    width, height = surface.size
    unit = min(_WIDTH / width, _HEIGHT / height)
    left, top = (_WIDTH - unit * width) / 2, (_HEIGHT - unit * height) / 2

    def band(rows: tuple[int, int]) -> tuple[Surface, tuple[int, int]]:
        first, count = rows[0], rows[1] - rows[0]
        view = f"{left:f} {top + unit * first:f} {unit * width:f} {unit * count:f}"
        source = f'{before}viewBox="{view}" width="{width}" height="{count}"{after}'
        return pygame.image.load(io.BytesIO(source.encode()), "svg").convert(), (0, first)

    edges = sorted({height * index // _BANDS for index in range(_BANDS + 1)})
    with ThreadPoolExecutor(_BANDS) as cores:
        surface.blits(cores.map(band, pairwise(edges)))
