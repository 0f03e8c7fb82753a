"""`python -m bundle` builds dist/hotstove/ and its zip, in an environment of its own."""

import os
import subprocess
import sys
import venv
from pathlib import Path

from bundle.requirements import CONSTRAINTS, ROOT, requirements


def main() -> None:
    environment = ROOT / "build" / "environment"
    python = environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    venv.create(environment, with_pip=True, clear=True, symlinks=os.name != "nt")
    install = ["pip", "install", "--quiet", "--disable-pip-version-check", "--no-compile"]
    _run(python, *install, "--constraint", str(CONSTRAINTS), *requirements())
    _run(python, "PyInstaller", "--noconfirm", "--clean", "--log-level", "WARN", "build.spec")


def _run(python: Path, module: str, *arguments: str) -> None:
    if subprocess.call([python, "-I", "-m", module, *arguments], cwd=ROOT):
        sys.exit(f"The build stopped in {module}.")


if __name__ == "__main__":
    main()
