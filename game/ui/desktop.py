"""Hands a file or folder to the desktop's own program for it."""

from pathlib import Path


def open_in_desktop(path: Path) -> bool:
    """Returns whether the desktop took it."""
    import typer

    return typer.launch(str(path)) == 0
