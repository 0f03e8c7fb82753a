"""Arguments and output that several commands share."""

import json
from typing import Annotated, Any

import typer

LevelArgument = Annotated[
    str, typer.Argument(metavar="LEVEL", help="A level file, or a shipped level's name.")
]
StudyArgument = Annotated[
    str, typer.Argument(metavar="STUDY", help="A study file, or a shipped study's name.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
SeedOption = Annotated[
    int | None, typer.Option(min=0, metavar="N", help="The same seed draws the same worlds.")
]


def print_json(result: dict[str, Any]) -> None:
    print(json.dumps(result, allow_nan=False))
