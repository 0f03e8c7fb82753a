"""The exact utilities of one policy."""

import numpy as np

from game.tasks.toddler.grid import NO_MOVE, Floats, Grid, Indices

_SMALLEST_BLOCK = 24  # below this, numpy's overhead outweighs the arithmetic
_DUST = 1e-60  # keeps products clear of the subnormal numbers, on which processors crawl


def evaluate(grid: Grid, weights: Floats, rewards: Floats, policy: Indices) -> Floats:
    """Solve u = r + weights[policy]·u. A square with NO_MOVE is worth its reward.

    A move reaches only the next row, so the system is block-tridiagonal and is eliminated row by row.
    """
    moving = policy != NO_MOVE
    squares = np.flatnonzero(moving)
    utilities = np.where(moving, 0.0, rewards)
    landing, shares = grid.landing[:, squares].T, weights[policy[squares]]
    known = rewards[squares] + (shares * utilities[landing]).sum(axis=1)
    unknown = np.where(moving[landing], moving.cumsum()[landing] - 1, np.arange(squares.size)[:, None])
    shares *= moving[landing]

    cuts = [0]
    for cut in np.searchsorted(squares, np.arange(1, grid.height + 1) * grid.width).tolist():
        if cut - cuts[-1] >= _SMALLEST_BLOCK or cuts[-1] < cut == squares.size:
            cuts.append(cut)
    edges = [0, *cuts, squares.size]
    eliminated = [np.zeros((0, 1))]  # per block: its utilities as a function of the next block's
    for before, first, last, after in zip(edges, edges[1:], edges[2:], edges[3:], strict=False):
        size, span = last - first, after - before + 1
        places = unknown[first:last] + (np.arange(size) * span - before)[:, None]
        strip = (
            np.bincount(places.ravel(), shares[first:last].ravel(), size * span).reshape(size, span) + _DUST
        )
        strip[:, -1] = known[first:last]
        own = np.eye(size) - strip[:, first - before : last - before]
        carried = strip[:, : first - before] @ eliminated[-1]
        if before < first:
            own -= carried[:, :-1]
        strip[:, -1] += carried[:, -1]
        eliminated.append(np.linalg.solve(own, strip[:, last - before :]))

    solved = np.zeros(0)
    for block, last in zip(eliminated[:0:-1], cuts[:0:-1], strict=True):
        solved = block[:, :-1] @ solved + block[:, -1]
        utilities[squares[last - solved.size : last]] = solved
    return utilities
