import game
from game.cli.options import JsonOption, LevelArgument, print_json


def command(level: LevelArgument, as_json: JsonOption = False) -> None:
    """Print a level's whole optimal policy."""
    solution = game.solve(game.load_level(level))
    if as_json:
        print_json(solution.summary())
    else:
        print(solution.describe())
