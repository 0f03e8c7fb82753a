"""Hands a file or folder to the desktop's own program for it."""

import os
import sys
from pathlib import Path


def open_in_desktop(path: Path) -> bool:
    """Returns whether the desktop took it."""
    if sys.platform == "win32":  # typer would run `start`, which only a shell knows
        try:
            os.startfile(path)
        except OSError:
            return False
        return True
    import typer

    return typer.launch(str(path)) == 0
