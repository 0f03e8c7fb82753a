"""What a build environment holds. Run as a module, it prints them as a requirements file."""

import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CONSTRAINTS = ROOT / "bundle" / "constraints.txt"


def requirements() -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    return [*project["dependencies"], "pyinstaller", "setuptools"]


if __name__ == "__main__":
    print(*requirements(), sep="\n")
