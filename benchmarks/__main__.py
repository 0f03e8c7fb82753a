"""python -m benchmarks [NAME...] measures, and prints each figure beside its target.

The benchmarks named `peers_*` run in an environment of their own, where the peers are installed.
"""

import os
import subprocess
import sys
import venv
from importlib import import_module
from pathlib import Path

from benchmarks.figures import Figure

HERE = Path(__file__).resolve().parent
PEERS = HERE.parent / ".venv-peers"


def peers_python() -> Path:
    python = PEERS / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not (PEERS / "installed").exists():
        venv.create(PEERS, with_pip=True)
        pip = [python, "-m", "pip", "install", "--quiet", "--editable", HERE.parent, "-r", HERE / "peers.txt"]
        subprocess.run(pip, check=True)
        (PEERS / "installed").touch()
    return python


def table_row(figure: Figure) -> str:
    target = f"≤ {figure.at_most:g}" if figure.at_most is not None else ""
    target += f"≥ {figure.at_least:g}" if figure.at_least is not None else ""
    value = f"{figure.value:.0f}" if figure.value >= 100 else f"{figure.value:.3g}"
    return f"| {figure.what} | {value} {figure.unit} | {target}{' **missed**' if figure.missed else ''} |"


def main(names: list[str]) -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    everything = [file.stem for file in sorted(HERE.glob("[a-z]*.py")) if "\ndef measure(" in file.read_text("utf-8")]
    for name in names or everything:
        if name.startswith("peers_") and Path(sys.prefix).resolve() != PEERS.resolve():
            subprocess.run([peers_python(), "-m", "benchmarks", name], cwd=HERE.parent, check=True)
            continue
        print(f"\n### {name}\n\n| What | Measured | Target |\n| --- | --- | --- |", flush=True)
        for figure in import_module(f"benchmarks.{name}").measure():
            print(table_row(figure), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
