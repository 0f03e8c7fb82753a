"""Each set of peers is installed apart from the product and from the others, when it is first needed."""

import os
import subprocess
import venv
from pathlib import Path

PEERS = Path(__file__).resolve().parent / "peers"
ROOT = PEERS.parents[1]


def environment_of(name: str) -> Path:
    return ROOT / f".venv-{name}"


def python_with(name: str) -> Path:
    """A Python that has what `peers/NAME.txt` lists."""
    folder, wanted = environment_of(name), PEERS / f"{name}.txt"
    python, installed = (
        folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python"),
        folder / "installed",
    )
    if not installed.exists() or installed.read_bytes() != wanted.read_bytes():
        venv.create(folder, with_pip=True, clear=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", "-r", wanted], cwd=ROOT, check=True)
        installed.write_bytes(wanted.read_bytes())
    return python
