"""Judges a finished level by the quality of its choices, whatever luck made of them."""

from itertools import islice
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from game.tasks.agents import agent_maker
from game.tasks.contract import Solution
from game.tasks.level import Level
from game.tasks.playthrough import Playthrough, Step

_NEGLIGIBLE = 0.005  # would print as 0.00
# How many steps each yardstick may take, so that no review keeps the player waiting.
_STEPS_FOR_COST, _STEPS_FOR_SCORE = 2000, 20_000


class Mistake(NamedTuple):
    cost: float
    step: Step


class Standard(NamedTuple):
    """What is usual on a level, over many worlds. It owes nothing to this player's luck."""

    optimal_score: float
    myopic_score: float
    myopic_cost: float
    random_cost: float

    def stars(self, cost: float) -> int:
        # Where short sight is the lesson, the third star needs more than short sight.
        teaches = self.myopic_cost > 0.01 * self.random_cost
        excellent = min(0.15 * self.random_cost, 0.6 * self.myopic_cost if teaches else np.inf)
        return 3 if cost <= excellent + _NEGLIGIBLE else 2 if cost <= 0.45 * self.random_cost else 1


class Review(NamedTuple):
    player: Playthrough
    optimal: Playthrough  # in the very same worlds
    myopic: Playthrough
    standard: Standard
    cost: float  # the points that the player's choices gave up, on average
    costliest: list[Mistake]  # at most three

    @property
    def stars(self) -> int:
        return self.standard.stars(self.cost)


def mistakes(played: Playthrough, solution: Solution[Any]) -> list[Mistake]:
    return [Mistake(solution.advise(step.before).costs[step.action], step) for step in played.steps]


def _sample(
    level: Level, solution: Solution[Any], agent: str, steps: int, *, whole: bool
) -> list[Playthrough]:
    make_agent, chance = agent_maker(level, agent, solution=solution), np.random.default_rng(0)
    sample: list[Playthrough] = []
    left = steps
    while left > 0 and len(sample) < 300:
        played = Playthrough.from_seed(level, len(sample))
        left -= len(list(islice(played.moves_of(make_agent(chance)), None if whole else 5 * steps)))
        sample.append(played)
    return sample


def standard_of(level: Level, solution: Solution[Any]) -> Standard:
    def usual_cost(agent: str) -> float:
        sample = _sample(level, solution, agent, _STEPS_FOR_COST, whole=False)
        return fmean(sum(mistake.cost for mistake in mistakes(played, solution)) for played in sample)

    def usual_score(agent: str) -> float:
        sample = _sample(level, solution, agent, _STEPS_FOR_SCORE, whole=True)
        return fmean(sum(played.scores) for played in sample)

    return Standard(usual_score("optimal"), usual_score("myopic"), usual_cost("myopic"), usual_cost("random"))


def review(player: Playthrough, solution: Solution[Any], standard: Standard) -> Review:
    level, made = player.level, mistakes(player, solution)
    worst = sorted((mistake for mistake in made if mistake.cost >= _NEGLIGIBLE), key=lambda m: -m.cost)
    return Review(
        player,
        Playthrough(level, player.worlds).play_out(solution.choose),
        Playthrough(level, player.worlds).play_out(player.task.myopic(level)),
        standard,
        sum(mistake.cost for mistake in made),
        worst[:3],
    )
