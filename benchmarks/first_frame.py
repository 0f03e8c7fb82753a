"""From the start of a process until its picture is on an X server's screen, whatever the program."""

import mmap
import statistics
import subprocess
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

from tests.support.xvfb import until, virtual_display

_WIDTH, _HEIGHT = 1920, 1080
_STARTS = 9


def first_frames(commands: Mapping[str, Sequence[object]], home: Path) -> dict[str, float]:
    """The median seconds of each, taking turns, after one start that fills the caches."""
    times: dict[str, list[float]] = {name: [] for name in commands}
    with virtual_display((_WIDTH, _HEIGHT), "-nocursor", "-fbdir", str(home)) as display:
        with (home / "Xvfb_screen0").open("rb") as file:
            pixels = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        # The middle of the screen, which lies inside the window's frame.
        middle = len(pixels) - 4 * _WIDTH * (_HEIGHT // 2) + 2 * _WIDTH

        def lit() -> bool:
            return any(pixels[middle - 1200 : middle + 1200 : 4])

        options = {
            "env": {"DISPLAY": display.name, "HOME": str(home), "SDL_AUDIODRIVER": "dummy"},
            "cwd": home,
        }
        for _start in range(1 + _STARTS):
            for name, command in commands.items():
                until(lambda: not lit(), what="an empty screen")
                started = time.perf_counter()
                process = display.start(command, stdout=subprocess.DEVNULL, **options)
                until(lit, what=f"a frame from {name}", every=0.002)
                times[name].append(time.perf_counter() - started)
                process.kill()
                process.wait()
    return {name: statistics.median(taken[1:]) for name, taken in times.items()}
