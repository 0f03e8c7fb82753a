"""The Linux bundle in dist/: its sizes, and the time from a double-click to the first frame under Xvfb."""

import mmap
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.figures import Figure, seconds
from bundle.folder import MOST_UNPACKED, MOST_ZIPPED, newest_zip, unpacked_size
from bundle.requirements import ROOT
from game.files.program import CONSOLE, WINDOWED

_WIDTH, _HEIGHT = 1920, 1080
_STARTS = 9


def first_frame(launcher: Path, scratch: Path) -> float:
    """The median time until the middle of the screen, which Xvfb keeps in a file, is no longer black."""
    screen = ["-screen", "0", f"{_WIDTH}x{_HEIGHT}x24", "-fbdir", str(scratch)]
    xvfb = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor", *screen]
    with subprocess.Popen(xvfb, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            environment = {"DISPLAY": f":{int(server.stdout.readline())}", "HOME": str(scratch)}
            with (scratch / "Xvfb_screen0").open("rb") as file:
                pixels = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            return statistics.median(_one_start(launcher, environment, pixels) for _start in range(_STARTS))
        finally:
            server.terminate()


def _one_start(launcher: Path, environment: dict[str, str], pixels: mmap.mmap) -> float:
    middle = len(pixels) - 4 * _WIDTH * (_HEIGHT // 2)

    def wait_until(*, lit: bool) -> None:
        end = time.monotonic() + 20
        while any(pixels[middle : middle + 4 * _WIDTH : 4]) != lit:
            assert time.monotonic() < end, "The screen did not change."
            time.sleep(0.002)

    wait_until(lit=False)
    started = time.perf_counter()
    with subprocess.Popen([launcher], env=environment) as process:
        try:
            wait_until(lit=True)
            return time.perf_counter() - started
        finally:
            process.kill()


def measure() -> Iterator[Figure]:
    dist = Path(os.environ.get("HOTSTOVE_DIST", ROOT / "dist"))
    if not (dist / "hotstove").exists():
        subprocess.run([sys.executable, "-m", "bundle"], cwd=ROOT, check=True, stdout=sys.stderr)
    archive, console = newest_zip(dist), dist / "hotstove" / CONSOLE
    yield Figure("Bundle, zipped", archive.stat().st_size / 1e6, "MB", at_most=MOST_ZIPPED / 1e6)
    yield Figure("Bundle, unpacked", unpacked_size(archive) / 1e6, "MB", at_most=MOST_UNPACKED / 1e6)
    with tempfile.TemporaryDirectory() as folder:
        scratch, kit = Path(folder), Path(folder, "kit")
        yield Figure(
            "Bundle, first frame of the menu",
            first_frame(console.with_name(WINDOWED), scratch),
            "s",
            at_most=0.6,
        )
        pack = [str(console), "pack", "rich-gureckis-2014", "--out", str(kit)]
        packing = seconds(lambda: subprocess.run(pack, input=b"2468\n", check=True, capture_output=True), 1)
        yield Figure("Bundle, `pack` of a shipped study", packing, "s")
        yield Figure("Kit, first frame of its kiosk", first_frame(kit / WINDOWED, scratch), "s", at_most=0.6)
