"""Optimal utilities: value iteration, which gives way to policy iteration where it converges slowly."""

from collections.abc import Iterator

import numpy as np

from game.tasks.toddler.evaluation import evaluate
from game.tasks.toddler.grid import NO_MOVE, Floats, Grid, Indices

TOLERANCE = 4e-7
_ROUNDING = 4e-15  # relative to the largest utility
_TOLL = (
    1e-13  # of the largest reward. Charged for each undiscounted step, so that no loop ties with finishing
)


class Unbounded(Exception):
    """Undiscounted, the points from this square add up without end."""

    def __init__(self, square: int, *, gains: bool) -> None:
        self.square, self.gains = square, gains


def optimal_utilities(grid: Grid, chances: Floats, discount: float) -> Floats:
    if discount == 1:
        return _undiscounted(grid, chances)
    weights, enough = discount * chances, TOLERANCE * (1 - discount)
    utilities = before = grid.rewards
    for count, utilities in enumerate(sweeps(grid, weights)):
        if count % 8 == 7 and np.abs(utilities - before).max() <= enough:
            return utilities
        if count > 400:
            break
        before = utilities
    policy = np.where(grid.live, (weights @ utilities[grid.landing]).argmax(axis=0), NO_MOVE)
    while True:
        utilities = evaluate(grid, weights, grid.rewards, policy)
        if not _improve(grid, weights, grid.rewards, utilities, policy, enough):
            return utilities


def sweeps(grid: Grid, weights: Floats) -> Iterator[Floats]:
    """Plain value iteration, from the rewards."""
    utilities = grid.rewards
    while True:
        yield utilities
        utilities = grid.rewards + grid.live * (weights @ utilities[grid.landing]).max(axis=0)


def finishing_policy(grid: Grid, chances: Floats) -> Indices:
    """Undiscounted, a policy with finite utilities: she makes for an ending, or else rests in a haven."""
    ways = grid.ways_to(grid.ends, chances)
    havens = grid.havens(chances)
    if (trapped := grid.live & np.isinf(ways.steps)).any():
        ways = grid.ways_to(grid.ends | (havens & trapped), chances)
    if (trapped := grid.live & np.isinf(ways.steps)).any():
        raise Unbounded(int(trapped.argmax()), gains=False)
    return np.array(ways.moves)


def _undiscounted(grid: Grid, chances: Floats) -> Floats:
    policy, havens = finishing_policy(grid, chances), grid.havens(chances)
    toll = _TOLL * np.abs(grid.rewards).max()
    rewards = grid.rewards - toll * grid.live
    earning = grid.live & (grid.rewards > 0)
    while True:
        utilities = evaluate(grid, chances, rewards, policy)
        resting = havens & (utilities < -TOLERANCE / 100)
        utilities[resting], policy[resting] = -toll, NO_MOVE
        if not _improve(grid, chances, rewards, utilities, policy, toll) and not resting.any():
            return utilities
        # Only a loop that pays can lure an improving policy away from every ending.
        if earning.any():
            ways = grid.ways_to(policy == NO_MOVE, chances, policy == np.arange(4)[:, None])
            if (looping := earning & np.isinf(ways.steps)).any():
                raise Unbounded(int(looping.argmax()), gains=True)


def _improve(
    grid: Grid, weights: Floats, rewards: Floats, utilities: Floats, policy: Indices, enough: float
) -> bool:
    """Spread gains from the squares that have a better move, in place. False if there is none."""
    enough = max(enough, _ROUNDING * np.abs(utilities).max())
    squares = np.flatnonzero(grid.live)
    budget = grid.size * (grid.width + 50)  # about what an exact evaluation costs, in squares updated
    count, last_change = 0, -1
    while squares.size and budget > 0 and count - last_change < 8:
        values = weights @ utilities.take(grid.landing.take(squares, axis=1))
        best = values.max(axis=0) + rewards[squares]
        gaining = np.flatnonzero(best > utilities[squares] + enough)
        budget -= squares.size + 200
        squares, moves = squares[gaining], values[:, gaining].argmax(axis=0)
        if (moves != policy[squares]).any():
            last_change = count
        utilities[squares], policy[squares] = best[gaining], moves
        near = np.zeros(grid.size, bool)
        near[grid.landing.take(squares, axis=1)] = True
        squares = np.flatnonzero(near & grid.live)
        count += 1
    return last_change >= 0
