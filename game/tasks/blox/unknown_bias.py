"""The exact solver that learns the chance of blue from a Beta prior, in a machine that never flips."""

from collections.abc import Sequence
from functools import lru_cache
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

    def boundaries(self, beliefs: Sequence[Seen]) -> list[tuple[float, float]]:
        """They depend on how many lights were seen. Trials still to come count as observed."""
        looks = [sum(belief) for belief in beliefs[: self._trials]]
        looks += range(looks[-1] + 1, looks[-1] + 1 + self._trials - len(looks))
        return [
            (self._crossing(done, seen, -1), self._crossing(done, seen, 1)) for done, seen in enumerate(looks)
        ]

    def _crossing(self, done: int, looks: int, towards_blue: int) -> float:
        """Walk from an even split towards one light, to the confidence at which guessing it catches up."""
        even = min(max(round((looks + self._beta - self._alpha) / 2), 0), looks)
        inner, inner_lead = 0.5, 0.0
        for blues in range(even, looks + 1 if towards_blue > 0 else -1, towards_blue):
            confidence = self.confidence((blues, looks - blues))
            if (confidence - 0.5) * towards_blue < 0:
                continue
            values = self.values(done, (blues, looks - blues))
            lead = values[1] - values[1 - towards_blue]
            if lead <= 0:
                if inner_lead == 0:
                    return 0.5 if done == self._trials - 1 else (inner + confidence) / 2
                return inner + (confidence - inner) * inner_lead / (inner_lead - lead)
            inner, inner_lead = confidence, lead
        # Nothing that could have been seen by now is enough.
        return (inner + (towards_blue > 0)) / 2
