"""Installs the committed project in three ways, outside the checkout, and plays each.

python -m tests.packaging.installs
"""

import subprocess
import sys
import tempfile
import time
import venv
from pathlib import Path

from bundle.requirements import ROOT
from tests.packaging.trial_run import CORRIDOR, Program, plays_a_level
from tests.support.xvfb import virtual_display


def _environment(place):
    venv.create(place / "environment", with_pip=True, symlinks=True)
    return place / "environment" / "bin"


def _pip(programs, *arguments):
    subprocess.run([programs / "pip", "--quiet", "--disable-pip-version-check", *arguments], check=True)


def from_a_wheel(clone, place):
    programs = _environment(place)
    _pip(programs, "wheel", "--no-deps", "--wheel-dir", place, clone)
    _pip(programs, "install", "--no-compile", *place.glob("hotstove-*.whl"))
    return [programs / "hotstove"]


def from_a_git_url(clone, place):
    programs = _environment(place)
    _pip(programs, "install", "--no-compile", f"git+{clone.as_uri()}")
    return [programs / "hotstove"]


def with_run_py(clone, place):
    return [sys.executable, clone / "run.py"]


def check(program):
    assert "→" in program.run("solve", "toddler")
    program.run("new", "study", "study.yaml")
    program.run("check", "study.yaml", "advice", "navarro-2014", "rich-gureckis-2014")
    (program.folder / "corridor.yaml").write_text(CORRIDOR)
    plays_a_level(program, "corridor.yaml")
    with program.started() as process:
        program.display.window()
        program.display.key("alt+F4")
        assert process.wait(30) == 0, "The menu did not open and close."


def main():
    with tempfile.TemporaryDirectory() as scratch, virtual_display() as display:
        clone = Path(scratch, "clone")
        subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
        for install in (from_a_wheel, from_a_git_url, with_run_py):
            started, place = time.monotonic(), Path(scratch, install.__name__)
            place.mkdir()
            environment = display.env | {"HOTSTOVE_HOME": str(place / "home"), "PYTHONPATH": ""}
            check(Program(install(clone, place), place, environment, display))
            print(
                f"ok  {install.__name__.replace('_', ' ')} ({time.monotonic() - started:.0f} s)", flush=True
            )


if __name__ == "__main__":
    main()
