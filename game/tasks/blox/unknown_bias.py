"""The exact solver that learns the chance of blue from a Beta prior, in a machine that never flips."""

from functools import lru_cache
from itertools import accumulate
from math import exp, lgamma, log

import numpy as np

from game.tasks.blox.solver import Values

Seen = tuple[int, int]  # blues and reds


@lru_cache(maxsize=50_000)
def chance_above_half(alpha: float, beta: float) -> float:
    """P(θ > ½) under Beta(alpha, beta), by the series of the incomplete beta function."""
    if alpha <= beta:
        return 0.5 if alpha == beta else 1 - chance_above_half(beta, alpha)
    term = exp(lgamma(alpha + beta) - lgamma(alpha + 1) - lgamma(beta) - (alpha + beta) * log(2))
    below = 0.0
    while term > 1e-16:
        below += term
        term *= (alpha + beta) / (2 * alpha + 2)
        alpha += 1
    return 1 - below


class UnknownBias:
    start = (0, 0)

    def __init__(self, trials: int, prior: tuple[float, float]) -> None:
        self._trials = trials
        self._alpha, self._beta = prior
        blues, reds = np.ogrid[:trials, :trials]
        chance_blue = (self._alpha + blues) / (self._alpha + self._beta + blues + reds)
        gain = np.abs(2 * chance_blue - 1)
        later = np.zeros((trials + 1, trials + 1))
        self._worth = [later]  # by trials done, blues seen and reds seen
        for size in range(trials, 0, -1):
            blue = chance_blue[:size, :size]
            observe = blue * later[1:, :-1] + (1 - blue) * later[:-1, 1:]
            later = np.maximum(observe, gain[:size, :size] + later[:-1, :-1])
            self._worth.append(later)
        self._worth.reverse()

    def after(self, belief: Seen, mark: str) -> Seen:
        return belief[0] + (mark == "b"), belief[1] + (mark == "r")

    def confidence(self, belief: Seen) -> float:
        return chance_above_half(self._alpha + belief[0], self._beta + belief[1])

    def values(self, done: int, belief: Seen) -> Values:
        blues, reds = belief
        blue = (self._alpha + blues) / (self._alpha + self._beta + blues + reds)
        worth = self._worth[done + 1].item
        guessed, gain = worth(blues, reds), 2 * blue - 1
        observe = blue * worth(blues + 1, reds) + (1 - blue) * worth(blues, reds + 1)
        return guessed + gain, observe, guessed - gain

    def boundaries(self, history: str, span: range) -> list[tuple[float, float]]:
        """They depend on how many lights were seen. Trials still to come count as observed."""
        looks = list(accumulate((mark in "br" for mark in history.ljust(span.stop, "b")), initial=0))
        blue = red = _smooth([self._gap(done, looks[done], 1) for done in span])
        if self._alpha != self._beta:
            red = _smooth([self._gap(done, looks[done], -1) for done in span])
        return [(1 - lower, upper) for lower, upper in zip(red, blue, strict=True)]

    def _gap(self, done: int, looks: int, side: int) -> tuple[float, float]:
        """The highest confidence in blue (side 1) or red (−1) too low to guess on, and the next one."""
        even = min(max(round((looks + self._beta - self._alpha) / 2), 0), looks)
        too_little = 0.5
        for blues in range(even, looks + 1 if side > 0 else -1, side):
            seen = blues, looks - blues
            confidence = 0.5 + side * (self.confidence(seen) - 0.5)
            if confidence >= 0.5:
                values = self.values(done, seen)
                if values[1 - side] >= values[1]:
                    return too_little, confidence
                too_little = confidence
        return (too_little, 1.0) if done < self._trials - 1 else (0.5, 0.5)


def _smooth(gaps: list[tuple[float, float]]) -> list[float]:
    """Confidence moves in jumps, so any line through the gaps is a true boundary. This one barely zigzags."""

    def into(level: float, gap: tuple[float, float]) -> float:
        margin = (gap[1] - gap[0]) / 10
        return min(max(level, gap[0] + margin), gap[1] - margin)

    _start, *forwards = accumulate(gaps, into, initial=0.9)
    _end, *backwards = accumulate(reversed(gaps), into, initial=0.5)
    return [(one + other) / 2 for one, other in zip(forwards, reversed(backwards), strict=True)]
