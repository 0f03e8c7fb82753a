"""The mushroom solvers at their limits, and a crowd of players."""

import tracemalloc
from collections.abc import Iterator
from functools import partial

import game
from benchmarks.figures import Figure, command_seconds, seconds
from game.tasks.mushroom.level import MushroomLevel

LIMITS = {
    "2,000 trials at 0.999": {"trials": 2000, "advisor": {"discount": 0.999}},
    "300 trials, shown": {"trials": 300, "horizon": "shown"},
}


def solve_in_full(level: MushroomLevel) -> None:
    game.solve(level).prepare()


def measure() -> Iterator[Figure]:
    published = partial(solve_in_full, game.load_level("mushroom"))
    yield Figure("Solve the published habitat for every record", 1000 * seconds(published), "ms", at_most=100)
    species = [{"name": f"Species {n}", "frequency": n + 1, "healthy": 0.5} for n in range(12)]
    for name, keys in LIMITS.items():
        solve = partial(
            solve_in_full, MushroomLevel.model_validate({"game": "mushroom", "species": species, **keys})
        )
        yield Figure(f"Solve 12 species, {name}", seconds(solve, 3), "s", at_most=5)
        tracemalloc.start()
        solve()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        yield Figure(f"The solver's memory for 12 species, {name}", peak / 1e6, "MB", at_most=900)
    crowd = command_seconds("simulate", "mushroom", "--agent", "optimal", "--players", 10_000, repeats=1)
    yield Figure("Simulate 10,000 optimal players of the published habitat", crowd, "s", at_most=10)
