"""The `hotstove` command. Each module named in COMMANDS has one function, `command`."""

import os
import sys
from importlib import import_module

from game import __version__
from game.errors import UserError

COMMANDS = (
    *("play", "solve", "advise", "simulate"),
    *("run", "kiosk", "export", "replay", "doctor", "pack"),
    *("new", "check", "edit", "screenshots"),
    *("fit", "power"),
)


def main(arguments: list[str] | None = None) -> None:
    # The matrices here are small: BLAS threads only slow the start and spin beside the window.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        if not arguments:
            import_module("game.cli.menu").command()
        elif arguments == ["--version"]:
            print(f"Hot Stove {__version__}")
        else:
            _dispatch(arguments)
    except UserError as error:
        print(error, file=sys.stderr)
        sys.exit(1)
    except BrokenPipeError:
        sys.stdout = None  # the reader left, as `head` does
    except OSError as error:
        print(f"{error.filename}: {error.strerror}." if error.filename else error, file=sys.stderr)
        sys.exit(1)


def _dispatch(arguments: list[str]) -> None:
    import typer

    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

    @app.callback()
    def hotstove() -> None:
        """A game about when to explore and when to cash in. With no command, it opens the menu."""

    # Importing only the command that was asked for keeps the start quick.
    for name in arguments[:1] if arguments[0] in COMMANDS else COMMANDS:
        app.command(name)(import_module(f"game.cli.{name}").command)
    app(arguments, prog_name="hotstove")
