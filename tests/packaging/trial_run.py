"""What the smoke test and the install checks both put a copy of the program through."""

import csv
import subprocess
import time
from contextlib import contextmanager

# Two steps right win the apple.
CORRIDOR = "extend: russell-norvig\nepisodes: 1\nmovement: null\nmap: |\n  S . A\n"


class Program:
    """`display` is a virtual one, or None where the machine's own is used and no keys can be sent."""

    def __init__(self, command, folder, environment, display, pictures=None):
        self.command, self.folder, self.environment = list(command), folder, environment
        self.display, self.pictures = display, pictures

    def run(self, *arguments, status=0, given=""):
        """Returns all that it printed."""
        done = subprocess.run(
            [*self.command, *arguments],
            cwd=self.folder,
            env=self.environment,
            input=given,
            capture_output=True,
            encoding="utf-8",
            timeout=600,
        )
        assert done.returncode == status, f"{arguments}: status {done.returncode}\n{done.stdout}{done.stderr}"
        return done.stdout + done.stderr

    @contextmanager
    def started(self, *arguments):
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        process = subprocess.Popen(
            [*self.command, *arguments], cwd=self.folder, env=self.environment, **streams
        )
        try:
            yield process
        finally:
            process.kill()
            process.wait()

    def photograph(self, name):
        if self.display and self.pictures:
            time.sleep(1.5)
            self.pictures.mkdir(parents=True, exist_ok=True)
            self.display.screenshot(self.pictures / f"{name}.png")


def rows_of(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def plays_a_level(program, level):
    """`level` names a file that holds CORRIDOR."""
    play = ("play", level, "--participant", "Zoë", "--data", "played")
    if display := program.display:
        with program.started(*play) as process:
            display.window()
            program.photograph("how-to")
            deadline = time.monotonic() + 120
            while not any(
                b'"action":"right"' in file.read_bytes() for file in program.folder.glob("played/**/*.jsonl")
            ):
                _press(display, deadline, "Return", "Right")
            program.photograph("play")
            while process.poll() is None:
                _press(display, deadline, "Right", "Return")
            assert process.returncode == 0
    else:
        program.run(*play, "--autopilot", "optimal", "--speed", "10")
    program.run("export", "played", "--format", "csv", "--out", "level-export", "--include-pilots")
    rows = rows_of(program.folder / "level-export" / "toddler.csv")
    assert [(row["participant"], row["action"]) for row in rows] == [("Zoë", "right")] * 2, rows
    assert not display or {row["device"] for row in rows} == {"keyboard"}


def _press(display, deadline, *keys):
    assert time.monotonic() < deadline, "The level did not end."
    for key in keys:
        display.key(key)
        time.sleep(0.3)


def runs_a_study(program):
    """The study has all three games."""
    program.run(
        "run",
        "advice",
        "--participant",
        "007",
        "--data",
        "study",
        "--autopilot",
        "optimal",
        "--speed",
        "1000",
    )
    for form, out in (("csv", "export"), ("xlsx", "export.xlsx"), ("bids", "bids")):
        program.run("export", "study", "--format", form, "--out", out, "--include-pilots")
    export = program.folder / "export"
    assert [(row["participant"], row["status"]) for row in rows_of(export / "sessions.csv")] == [
        ("007", "complete")
    ]
    assert all(rows_of(export / f"{game}.csv") for game in ("mushroom", "blox", "toddler"))
    assert (program.folder / "export.xlsx").stat().st_size and any(program.folder.glob("bids/**/*_beh.tsv"))
