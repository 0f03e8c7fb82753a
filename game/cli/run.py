from typing import Annotated

import typer

from game.cli.options import SeedOption, StudyArgument
from game.cli.sessions import (
    AutopilotOption,
    ConfirmOption,
    DataOption,
    PilotOption,
    Request,
    ResumeOption,
    SpeedOption,
    run_session,
)
from game.study.loading import load_study


def command(
    study: StudyArgument,
    participant: Annotated[str, typer.Option(metavar="ID", help="The participant's ID, which is text.")],
    data: DataOption = None,
    seed: SeedOption = None,
    resume: ResumeOption = False,
    confirm: ConfirmOption = False,
    pilot: PilotOption = False,
    condition: Annotated[
        str | None, typer.Option(metavar="NAME", help="This condition, in place of the one that is due.")
    ] = None,
    autopilot: AutopilotOption = None,
    speed: SpeedOption = 1,
) -> None:
    """Take one participant through a study."""
    request = Request(participant, data, seed, resume, confirm, pilot, autopilot, speed, condition)
    run_session(load_study(study), request, farewell=True)
