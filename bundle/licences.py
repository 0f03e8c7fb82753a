"""Gathers the licence of everything that a bundle holds."""

import re
import shutil
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import Distribution, distribution, packages_distributions
from pathlib import Path

from bundle.requirements import ROOT

_LICENCE = re.compile(r"licen[cs]e|copying|notice|^OFL|^LGPL", re.I)


def write_licences(folder: Path, modules: Iterable[str]) -> None:
    """`modules` are the bundled ones, by their dotted names."""
    shutil.copytree(ROOT / "bundle" / "notices", folder / "native-libraries")
    shutil.copyfile(ROOT / "LICENSE", folder / "Hot Stove.txt")
    shutil.copyfile(_python_licence(), folder / "Python.txt")
    owners = packages_distributions()
    tops = {module.partition(".")[0] for module in modules} - {"game"}
    # PyInstaller's own part is the launchers.
    for name in {"pyinstaller", *(owner for top in tops for owner in owners.get(top, ()))}:
        _copy_licences(distribution(name), folder)


def _python_licence() -> Path:
    homes = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    return next(file for home in homes for file in home.glob("LICENSE*.txt"))


def _copy_licences(package: Distribution, folder: Path) -> None:
    files = [file for file in package.files or () if _LICENCE.search(file.name) and ".py" not in file.suffix]
    if not files:
        sys.exit(f"{package.name} comes with no licence file, so it cannot be bundled.")
    folder /= f"{package.name}-{package.version}"
    folder.mkdir()
    for file in files:
        # Flat, since deep paths fail to unpack on Windows.
        plain = folder / file.name
        shutil.copyfile(file.locate(), folder / "-".join(file.parts[-2:]) if plain.exists() else plain)
