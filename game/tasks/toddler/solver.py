"""Optimal utilities: value iteration, with exact policy evaluations where it converges slowly."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from game.tasks.toddler.evaluation import evaluate, evaluate_whole
from game.tasks.toddler.grid import NO_MOVE, Floats, Grid, Indices

TOLERANCE = 5e-7
_ROUNDING = 1e-14  # of a utility
_TOLL = 1e-13  # of the largest reward
_ENDLESS = 1e7
_SMALL = 144  # squares
_BATCH = 8  # sweeps between two looks at the residual


class Unbounded(Exception):
    """Undiscounted, the points from this square add up without end."""

    def __init__(self, square: int, *, gains: bool) -> None:
        self.square, self.gains = square, gains


def optimal_utilities(grid: Grid, chances: Floats, discount: float) -> Floats:
    if discount == 1:
        return _undiscounted(grid, chances)
    weights, enough = discount * chances, TOLERANCE * (1 - discount)
    # On a small map numpy's overhead is all the cost, so setting up a chessboard would not pay.
    board = _Chessboard(grid, weights, 1 - discount) if grid.size > _SMALL else None
    utilities, sweeps = grid.rewards, grid.height + grid.width
    tried: set[bytes] = set()
    while True:
        if board:
            utilities, settled = board.sweep(grid.rewards, utilities, enough)
            if settled:
                return utilities
        else:
            utilities, sweeps = next(islice(plain_sweeps(grid, weights, utilities), sweeps, None)), 4
        policy = np.where(grid.live, weights.dot(utilities.take(grid.landing)).argmax(axis=0), NO_MOVE)
        exact = (evaluate if board else evaluate_whole)(grid, weights, grid.rewards, policy)
        utilities = next(islice(plain_sweeps(grid, weights, exact), 1, None))
        if _close(exact, utilities, enough) or _repeats(policy, tried):
            return utilities


def plain_sweeps(grid: Grid, weights: Floats, utilities: Floats) -> Iterator[Floats]:
    """The textbook's value iteration, beginning with the utilities given."""
    rewards, live, landing = grid.rewards, grid.live.astype(float), grid.landing
    while True:
        yield utilities
        utilities = np.maximum.reduce(weights.dot(utilities.take(landing)))
        utilities *= live
        utilities += rewards


def finishing_policy(grid: Grid, chances: Floats) -> Indices:
    """Undiscounted, a policy with finite utilities: she makes for an ending, or else rests in a haven."""
    ways = grid.ways_to(grid.ends, chances)
    if (trapped := grid.live & np.isinf(ways.steps)).any():
        ways = grid.ways_to(grid.ends | (grid.havens(chances) & trapped), chances)
    if (trapped := grid.live & np.isinf(ways.steps)).any():
        raise Unbounded(int(trapped.argmax()), gains=bool(grid.rewards[trapped.argmax()] > 0))
    return np.array(ways.moves)


def _undiscounted(grid: Grid, chances: Floats) -> Floats:
    """Each free step is charged a tiny toll. No loop then ties with finishing, so every policy met ends."""
    earning = grid.live & (grid.rewards > 0)
    if (looping := earning & (chances @ (grid.landing != np.arange(grid.size)) == 0).any(axis=0)).any():
        raise Unbounded(int(looping.argmax()), gains=True)
    policy, board = finishing_policy(grid, chances), _Chessboard(grid, chances, 0)
    resting = np.where(grid.havens(chances), 0, -np.inf)
    utilities, least_toll = grid.rewards, _TOLL * (np.abs(grid.rewards).max() or 1)
    tried: set[bytes] = set()
    while True:
        toll = np.maximum(least_toll, 4 * _ROUNDING * np.abs(utilities)) * (grid.live & (grid.rewards >= 0))
        rewards = grid.rewards - toll
        utilities = evaluate(grid, chances, rewards, policy)
        # A loop that pays for millions of steps is as good as endless, and beyond the arithmetic.
        if earning.any() and np.abs(utilities).max() > _ENDLESS * np.abs(rewards).max():
            raise Unbounded(int((earning * np.abs(utilities)).argmax()), gains=True)
        improved = np.maximum(rewards + grid.live * (chances @ utilities[grid.landing]).max(axis=0), resting)
        if _close(utilities, improved, 2 * least_toll) or _repeats(policy, tried):
            return utilities
        utilities, _settled = board.sweep(rewards, utilities, least_toll, resting)
        values = chances @ utilities[grid.landing]
        policy = np.where(
            grid.live & (rewards + values.max(axis=0) > resting), values.argmax(axis=0), NO_MOVE
        )
        # Only a loop that pays can lure an improving policy away from every ending.
        if earning.any():
            ways = grid.ways_to(policy == NO_MOVE, chances, policy == np.arange(4)[:, None])
            if (looping := earning & np.isinf(ways.steps)).any():
                raise Unbounded(int(looping.argmax()), gains=True)


def _repeats(policy: Indices, tried: set[bytes]) -> bool:
    """A policy comes round again only when rounding errors are all that is left to gain."""
    count = len(tried)
    tried.add(policy.tobytes())
    return len(tried) == count


def _close(old: Floats, new: Floats, enough: float) -> bool:
    return bool((np.abs(new - old) - _ROUNDING * np.abs(new)).max() <= enough)


class _Chessboard:
    """Value iteration that updates the white squares, then the black, so that news travels twice as fast.

    Bumping into a wall is solved for, not iterated: it would otherwise be the slowest thing to converge.
    """

    def __init__(self, grid: Grid, weights: Floats, leak: float) -> None:
        black = ((np.arange(grid.height)[:, None] + np.arange(grid.width)) & 1).ravel()
        kinds = np.where(grid.live, black, 2).astype(np.uint8)
        self.order = kinds.argsort(kind="stable")
        self.position = np.empty_like(self.order)
        self.position[self.order] = np.arange(grid.size)
        self.memory = np.zeros(2 * grid.size + 1)  # utilities in that order, then rewards, then a zero
        self.weights = np.ones((4, 9))
        self.weights[:, :8] = weights
        whites, blacks, _fixed = np.bincount(kinds, minlength=3).tolist()
        self.colours = []
        for places in (slice(0, whites), slice(whites, whites + blacks)):
            squares = self.order[places]
            landing = grid.landing.take(squares, axis=1)
            leaves = landing != squares
            sources = np.empty((9, squares.size), np.intp)  # where she may land, and the square's reward
            sources[:8] = np.where(leaves, self.position.take(landing), 2 * grid.size)
            sources[8] = self.position.take(squares) + grid.size
            self.colours.append((places, sources, 1 / (weights @ leaves + (leak or 1e-200))))
        self.batches = min(1 + grid.size // 100, 40)  # these cost about as much as one exact evaluation

    def sweep(
        self, rewards: Floats, utilities: Floats, enough: float, floor: Floats | None = None
    ) -> tuple[Floats, bool]:
        """The utilities after a while, and whether the last sweep moved none by more than `enough`."""
        current = self.memory[: rewards.size]
        current[:], self.memory[rewards.size : -1] = utilities[self.order], rewards[self.order]
        floor = None if floor is None else floor[self.order]
        for _batch in range(self.batches):
            self._update(_BATCH - 1, floor)
            before = current.copy()
            self._update(1, floor)
            if _close(before, current, enough):
                return current[self.position], True
        return current[self.position], False

    def _update(self, times: int, floor: Floats | None) -> None:
        memory, weights = self.memory, self.weights
        for places, sources, scales in self.colours * times:
            values = weights.dot(memory.take(sources))
            values *= scales
            best = np.maximum.reduce(values, out=memory[places])
            if floor is not None:
                np.maximum(best, floor[places], out=best)
