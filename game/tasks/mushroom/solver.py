"""The value of a bite under a hidden horizon: one discounted stopping problem for each frequency.

Always eating is worth mean / (1 − γ), so only the worth U of being free to stop needs solving:

    U(h, p) = max(−mean / (1 − γ), γ·E[U after one more bite])

Weight each state by γ^bites and by the chance of one sequence of bites that leads to it, and the expectation
becomes the plain sum Z(h + 1, p) + Z(h, p + 1). A healthy bite never makes a species worse, so a whole row of
equal p is then one running sum of the next row and one maximum.
"""

import math

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Pair = tuple[float, float]

TOLERANCE = 1e-4
_ROWS = 64  # solved together, over one window of healthy counts


def meeting_discount(frequency: float, discount: float) -> float:
    """γ_f: the discount from one meeting with a species to the next."""
    return frequency * discount / (1 - (1 - frequency) * discount)


def mean_payoff(healthy: float, poisonous: float, prior: Pair, payoffs: Pair) -> float:
    good, bad = prior[0] + healthy, prior[1] + poisonous
    return (good * payoffs[0] + bad * payoffs[1]) / (good + bad)


def break_even(payoffs: Pair) -> float:
    """The chance of being healthy above which a species is worth eating."""
    return payoffs[1] / (payoffs[1] - payoffs[0])


def depth_for(gamma: float, prior: Pair, payoffs: Pair, bites: int) -> int:
    """A depth at which what is left to learn moves no value up to `bites` by the tolerance.

    That remainder is about the density of beliefs at break-even, times half the variance still to come.
    """
    even, known = break_even(payoffs), bites + sum(prior)
    spread = math.sqrt(known * even * (1 - even) / (2 * math.pi)) + min(even, 1 - even)
    scale = (payoffs[0] - payoffs[1]) * spread / (2 * (1 - gamma) ** 2)
    further = 4
    while scale * gamma**further > TOLERANCE * (known + further) ** 1.5 * math.sqrt(further):
        further += 1 + further // 16
    return bites + further


class EatValues:
    """Q_eat, within the tolerance wherever healthy + poisonous <= bites."""

    def __init__(self, gamma: float, prior: Pair, payoffs: Pair, bites: int) -> None:
        self.gamma, self.prior, self.payoffs = gamma, prior, payoffs
        self._learning: list[tuple[int, int, Floats]] = []  # first healthy, first poisonous, U there
        depth = depth_for(gamma, prior, payoffs, bites)
        last_row = max(bites + 1, math.ceil((1 - break_even(payoffs)) * (depth + sum(prior)) - prior[1]))
        self._solve(depth, min(depth, last_row), bites + 2)

    def table(self, healthy: range, poisonous: range) -> Floats:
        """Indexed [healthy, poisonous], from the start of each range."""
        good = np.arange(healthy.start, healthy.stop + 1.0)[:, None] + self.prior[0]
        bad = np.arange(poisonous.start, poisonous.stop + 1.0) + self.prior[1]
        chance = good / (good + bad)
        mean = (good * self.payoffs[0] + bad * self.payoffs[1]) / (good + bad)
        worth = np.maximum(mean, 0) / (1 - self.gamma)
        for first_healthy, first_poisonous, learning in self._learning:
            top, left = first_healthy - healthy.start, first_poisonous - poisonous.start
            target = worth[max(top, 0) : max(top + len(learning), 0), max(left, 0) : max(left + _ROWS, 0)]
            part = learning[max(-top, 0) :, max(-left, 0) :][: target.shape[0], : target.shape[1]]
            target[: part.shape[0], : part.shape[1]] += part
        chance = chance[:-1, :-1]
        table: Floats = mean[:-1, :-1] + self.gamma * (
            chance * worth[1:, :-1] + (1 - chance) * worth[:-1, 1:]
        )
        return table

    def _undecided(self, good: Floats, bad: Floats) -> tuple[int, int]:
        """The healthy counts outside which even certainty is worth nothing, by Chernoff's bound."""
        even = break_even(self.payoffs)
        enough = math.log(10 * (self.payoffs[0] - self.payoffs[1]) / (1 - self.gamma) / TOLERANCE)
        ends = bad[[0, -1], None]
        total = good + ends
        sure = good * np.log(good / (total * even)) + ends * np.log(ends / (total * (1 - even))) > enough
        above = good > total * even
        return int((sure[0] & ~above[0]).sum()), len(good) - int((sure[1] & above[1]).sum())

    def _solve(self, depth: int, last_row: int, kept: int) -> None:
        (gain, loss), gamma = self.payoffs, self.gamma
        counts = np.arange(depth + last_row + 1.0) + np.array([*self.prior, sum(self.prior)])[:, None]
        good, bad = counts[0, : depth + 1], counts[1, : last_row + 1]
        # Logarithms, since the weights halve with each bite. A state's is by_good + by_bad − by_total.
        logs = np.log(counts)
        logs[2] -= math.log(max(gamma, 1e-12))
        by_good, by_bad, by_total = logs.cumsum(axis=1) - logs
        edge = np.full(depth + 1, -np.inf)  # the row after the present block
        for first in range(last_row - last_row % _ROWS, -1, -_ROWS):
            rows = slice(first, min(first + _ROWS, last_row + 1))
            low, high = self._undecided(good, bad[rows])
            if low >= high:
                continue
            healthy = np.arange(high - 1, low - 1, -1)
            bites = np.arange(rows.start, rows.stop)[:, None] + healthy
            weight = by_good[healthy] + by_bad[rows, None] - by_total[bites]
            stop = (
                np.maximum(-loss * bad[rows, None] - gain * good[healthy], 0)
                / (counts[2] * (1 - gamma))[bites]
            )
            with np.errstate(divide="ignore"):
                floor = np.log(stop) + weight
            sums, after = np.empty_like(floor), edge[healthy]
            for row, least in zip(sums[::-1], floor[::-1], strict=True):
                after = np.maximum(np.logaddexp.accumulate(after, out=row), least)
            edge.fill(-np.inf)
            edge[healthy] = after
            if first < kept and low < kept:
                keep = np.s_[: kept - first, max(0, high - kept) :]
                learning = np.maximum(np.exp(sums[keep] - weight[keep]) - stop[keep], 0)
                self._learning.append((low, first, learning.T[::-1]))


def eat_table(gamma: float, prior: Pair, payoffs: Pair, bites: int) -> Floats:
    """Q_eat[healthy, poisonous] at γ_f = gamma, within the tolerance wherever healthy + poisonous <= bites."""
    return EatValues(gamma, prior, payoffs, bites).table(range(bites + 1), range(bites + 1))
