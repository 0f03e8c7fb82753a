"""The value of a bite under a hidden horizon: one discounted stopping problem for each frequency.

Always eating is worth mean / (1 − γ), so only the worth U of being free to stop needs solving:

    U(h, p) = max(−mean / (1 − γ), γ·E[U after one more bite])

Weight each state by γ^bites and by the chance of one sequence of bites that leads to it, and the expectation
becomes the plain sum Z(h + 1, p) + Z(h, p + 1). A healthy bite never makes a species worse, so a whole row of
equal p is then one running sum of the next row and one maximum.
"""

import math
from bisect import bisect_left

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Pair = tuple[float, float]

TOLERANCE = 1e-4
_LEAST_GAMMA = 1e-12  # stands in for 0, which has no logarithm
_SAFE_EXPONENT = 220  # three such factors still fit a float
_ROWS = 64  # solved together, over one window of healthy counts


def meeting_discount(frequency: float, discount: float) -> float:
    """γ_f: the discount from one meeting with a species to the next."""
    return frequency * discount / (1 - (1 - frequency) * discount)


def mean_payoff(healthy: float, poisonous: float, prior: Pair, payoffs: Pair) -> float:
    good, bad = prior[0] + healthy, prior[1] + poisonous
    return (good * payoffs[0] + bad * payoffs[1]) / (good + bad)


def chance_worth_eating(healthy: int, poisonous: int, prior: Pair, payoffs: Pair) -> float:
    """The belief that a species is healthy more often than break-even: the incomplete beta function."""
    a, b, x = prior[0] + healthy, prior[1] + poisonous, break_even(payoffs)
    if mirrored := x > 0.5:  # where the series converges quickly
        a, b, x = b, a, 1 - x
    first = math.lgamma(a + b) - math.lgamma(a + 1) - math.lgamma(b) + a * math.log(x) + b * math.log1p(-x)
    terms = np.arange(2 * (a + b) + 100)
    below = math.exp(first) + np.exp(first + np.log(x * (a + b + terms) / (a + 1 + terms)).cumsum()).sum()
    return float(np.clip(below if mirrored else 1 - below, 0, 1))


def break_even(payoffs: Pair) -> float:
    """The chance of being healthy above which a species is worth eating."""
    return payoffs[1] / (payoffs[1] - payoffs[0])


def depth_for(gamma: float, prior: Pair, payoffs: Pair, bites: int) -> int:
    """A depth at which what is left to learn moves no value up to `bites` by the tolerance.

    That remainder grows with the density of beliefs at break-even, and with the variance still to come.
    The constants are fitted, and tested against much deeper solutions.
    """
    even, known = break_even(payoffs), bites + sum(prior)
    variance = even * (1 - even)
    spread = math.sqrt(known * variance / (2 * math.pi)) + 0.35 / math.pow(variance, 0.25)
    scale = (payoffs[0] - payoffs[1]) * spread / (6 * TOLERANCE * (1 - gamma) ** 2)

    def is_enough(further: int) -> bool:
        return scale * math.pow(gamma, further) < (known + further) * math.sqrt((known + further) * further)

    return bites + bisect_left(range(int(50 / (1 - gamma))), True, 4, key=is_enough)


def _by_bites(values: Floats, rows: int, columns: int) -> Floats:
    """A view whose [p, −1 − h] is values[p + h]."""
    step = values.itemsize
    return np.ndarray((rows, columns), float, values, (columns - 1) * step, (step, -step))


def _sweep(add: np.ufunc, stopping: Floats, after: Floats) -> Floats:
    """Z of going on, for each row of `stopping`. `after` goes from the next row's Z to the first's."""
    going = np.empty(stopping.shape)
    accumulate, maximum = add.accumulate, np.fmax
    for row, stop in zip(going[::-1], stopping[::-1], strict=False):
        maximum(accumulate(after, 0, None, row), stop, after)
    return going


class EatValues:
    """Q_eat, within the tolerance wherever healthy + poisonous <= bites.

    While solving, rows are poisonous counts and columns are healthy counts from the highest down.
    """

    def __init__(self, gamma: float, prior: Pair, payoffs: Pair, bites: int) -> None:
        self.gamma, self.prior, self.payoffs = gamma, prior, payoffs
        self._kept = bites + 2
        self._learning: list[tuple[int, int, Floats]] = []  # first healthy, first poisonous, and V − myopic V
        depth = depth_for(gamma, prior, payoffs, bites)
        rows = math.ceil((1 - break_even(payoffs)) * (depth + sum(prior)) - prior[1])
        rows = min(max(rows, bites + 2), depth) + 1
        counts = np.add.outer((*prior, sum(prior)), np.arange(float(depth + rows)))
        # A state's log weight is logs[0, h] + logs[1, p] − logs[2, h + p]. The common divisor cancels.
        steps = np.log(counts * (math.e / counts[2, -1]))
        steps[2] -= math.log(max(gamma, _LEAST_GAMMA))
        logs = steps.cumsum(axis=1) - steps
        solve = self._solve_shallow if np.abs(logs).max() < _SAFE_EXPONENT else self._solve_deep
        solve(counts, logs, rows, depth + 1)

    def table(self, healthy: range, poisonous: range) -> Floats:
        """Indexed [healthy, poisonous], from the start of each range."""
        good = np.arange(healthy.start, healthy.stop + 1.0)[:, None] + self.prior[0]
        chance = good / (good + np.arange(poisonous.start, poisonous.stop + 1.0) + self.prior[1])
        mean = chance * (self.payoffs[0] - self.payoffs[1]) + self.payoffs[1]
        worth = np.maximum(mean, 0) * (self.gamma / (1 - self.gamma))
        for first_healthy, first_poisonous, learning in self._learning:
            top, left = first_healthy - healthy.start, first_poisonous - poisonous.start
            target = worth[max(top, 0) :, max(left, 0) :]
            part = learning[max(-top, 0) :, max(-left, 0) :][: target.shape[0], : target.shape[1]]
            target[: part.shape[0], : part.shape[1]] += self.gamma * part
        after_poison = worth[:-1, 1:]
        table: Floats = mean[:-1, :-1] + after_poison + chance[:-1, :-1] * (worth[1:, :-1] - after_poison)
        return table

    def _solve_shallow(self, counts: Floats, logs: Floats, rows: int, columns: int) -> None:
        gain, loss = self.payoffs
        by_good, by_bad, by_total = np.exp(logs)
        by_good, by_bad = by_good[columns - 1 :: -1], by_bad[:rows]
        shortfall = np.array((-loss * counts[1, :rows] * by_bad, by_bad)).T @ np.array(
            (by_good, -gain * counts[0, columns - 1 :: -1] * by_good)
        )
        stopping = shortfall * _by_bites(1 / (by_total * counts[2] * (1 - self.gamma)), rows, columns)
        going = _sweep(np.add, stopping, np.zeros(columns))
        kept = self._kept
        keep = np.s_[:kept, -kept:]
        learning = np.maximum(going[keep] - np.maximum(stopping[keep], 0), 0) * _by_bites(
            by_total, kept, kept
        )
        self._learning.append((0, 0, (learning / (by_bad[:kept, None] * by_good[-kept:])).T[::-1]))

    def _solve_deep(self, counts: Floats, logs: Floats, rows: int, columns: int) -> None:
        """The same in logarithms, since weights halve with each bite, and only where the choice is open."""
        gain, loss = self.payoffs
        edge = np.full(columns, -np.inf)  # the row after the present block
        for first in reversed(range(0, rows, _ROWS)):
            block = slice(first, min(first + _ROWS, rows))
            bad = counts[1, block]
            low, high = self._undecided(counts[0, :columns], bad)
            if low >= high:
                continue
            healthy, shape = np.arange(high - 1, low - 1, -1), (len(bad), high - low)
            weight = logs[0, healthy] + logs[1, block, None] - _by_bites(logs[2, first + low :], *shape)
            stop = np.maximum(-loss * bad[:, None] - gain * counts[0, healthy], 0)
            stop /= _by_bites(counts[2, first + low :] * (1 - self.gamma), *shape)
            stopping = np.log(stop, out=np.full(shape, -np.inf), where=stop > 0) + weight
            after = edge[healthy]
            going = _sweep(np.logaddexp, stopping, after)
            edge.fill(-np.inf)
            edge[healthy] = after
            if max(first, low) < self._kept:
                keep = np.s_[: self._kept - first, max(0, high - self._kept) :]
                learning = np.maximum(np.exp(going[keep] - weight[keep]) - stop[keep], 0)
                self._learning.append((low, first, learning.T[::-1]))

    def _undecided(self, good: Floats, bad: Floats) -> tuple[int, int]:
        """The healthy counts beyond which break-even is too unlikely (Chernoff) or too far off (Azuma)."""
        even = break_even(self.payoffs)
        enough = math.log(10 * (self.payoffs[0] - self.payoffs[1]) / (1 - self.gamma) / TOLERANCE)
        ends = bad[[0, -1], None]
        total = good + ends
        sure = good * np.log(good / (total * even)) + ends * np.log(ends / (total * (1 - even))) > enough
        lead = good - total * even
        sure |= np.abs(lead) * math.sqrt(-8 * math.log(max(self.gamma, _LEAST_GAMMA))) > enough
        above = lead > 0
        return int((sure[0] & ~above[0]).sum()), len(good) - int((sure[1] & above[1]).sum())


def eat_table(gamma: float, prior: Pair, payoffs: Pair, bites: int) -> Floats:
    """Q_eat[healthy, poisonous] at γ_f = gamma, good wherever healthy + poisonous <= bites."""
    return EatValues(gamma, prior, payoffs, bites).table(range(bites + 1), range(bites + 1))
