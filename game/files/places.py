"""Where shipped files and the user's own files live."""

import os
import sys
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel or a bundle carries the shipped files inside the package; a checkout has them beside it.
_BUNDLED = _PACKAGE / "shipped" if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parent

FROZEN = bool(getattr(sys, "frozen", False))
ASSETS = _BUNDLED / "assets"
# Holds `levels/` and `config.yaml`, in plain sight beside an executable.
PROGRAM_FOLDER = Path(sys.executable).resolve().parent if FROZEN else _BUNDLED
SHIPPED_LEVELS = PROGRAM_FOLDER / "levels"


def user_folder() -> Path:
    """Data, the user's levels, progress and logs go here. Replacing the program does not touch it."""
    from platformdirs import user_data_path

    return Path(os.environ.get("HOTSTOVE_HOME") or user_data_path("hotstove", appauthor=False))
