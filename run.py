"""Open Hot Stove, setting up `.venv` first if need be.

python run.py          the game
python run.py test     the tests (further arguments go to pytest)
python run.py ...      any other `hotstove` command
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
EXTRAS = {"test": "analysis,dev", "fit": "analysis", "power": "analysis"}


def install(extras: str) -> None:
    """Fill `.venv`, unless it already holds what this pyproject.toml asks for in this folder."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = VENV / f"installed-{extras or 'game'}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up Hot Stove in .venv. This happens once.", file=sys.stderr)
    if not PYTHON.exists() or not list(PYTHON.parent.glob("pip*")):
        venv.create(VENV, with_pip=True, clear=True, symlinks=os.name != "nt")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--editable", f".[{extras}]" if extras else "."]
    subprocess.run(pip, cwd=ROOT, check=True, stdout=sys.stderr)
    stamp.write_text(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an older Python meets first
        sys.exit("Hot Stove needs Python 3.11 or later.")
    command = arguments[0] if arguments else ""
    try:
        install(EXTRAS.get(command, ""))
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Could not set up {VENV}: {error}\nSet-up needs the internet and a writable folder.")
    if command == "test":
        return subprocess.call([str(PYTHON), "-m", "pytest", "-n", "auto", *arguments[1:]], cwd=ROOT)
    program = [str(PYTHON), "-m", "game", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, program)  # so that a signal sent to this process reaches the game
    return subprocess.call(program)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
