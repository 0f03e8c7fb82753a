"""Each sentence is read back, and what it claims is worked out again from the map."""

import re
from collections import Counter

import pytest
from hypothesis import example, given, settings

import game
from game.tasks.toddler.rules import ToddlerView
from tests.toddler.maps import (
    AIMS,
    MOVEMENTS,
    ends_at,
    level_of,
    levels,
    moved,
    open_places,
    outcomes,
    reward_at,
    tile_at,
)

NEVER = float("inf")


class Spot:
    def __init__(self, level, solution, place):
        self.level, self.solution, self.place = level, solution, place
        self.move = self.best(place)
        self.way = [place]
        while not ends_at(level, self.way[-1]) and (ahead := self.ahead(self.way[-1])) not in self.way:
            self.way.append(ahead)
        self.way.pop(0)
        self.crossed = [self.name(place) for place in self.way]
        self.goal = self.crossed[-1] if self.way and ends_at(level, self.way[-1]) else None
        self.rewards = {tile.name: tile.reward for tile in level.tiles.values()}

    def view(self, place):
        return ToddlerView(self.level, place[0] * len(self.level.rows[0]) + place[1])

    def best(self, place):
        return self.solution.choose(self.view(place))

    def ahead(self, place):
        return moved(self.level, place, *AIMS[self.best(place)])

    def name(self, place):
        return tile.name if (tile := tile_at(self.level, place)) else None

    def risk(self, place, move, hazard):
        return sum(
            chance for chance, landed in outcomes(self.level, place, move) if self.name(landed) == hazard
        )

    def walks(self, treat, harmless=False, note=lambda noted, place, move, landed: noted):
        """The length of the shortest walks to a treat, and what `note` gathers along each of them."""
        frontier, seen, steps = {(self.place, 0)}, {self.place}, 0
        while frontier:
            if arrived := [noted for place, noted in frontier if self.name(place) == treat]:
                return steps, arrived
            frontier = {
                (landed, note(noted, place, move, landed))
                for place, noted in frontier
                for move, aim in AIMS.items()
                if not ends_at(self.level, place) and (landed := moved(self.level, place, *aim)) not in seen
                if not (harmless and reward_at(self.level, landed) < min(0, self.level.step_reward))
            }
            seen, steps = seen | {place for place, _noted in frontier}, steps + 1
        return NEVER, []

    def steps_to(self, treat, harmless=False):
        return self.walks(treat, harmless)[0]


def detour(spot, hazard, extra):
    steps, crossings = spot.walks(
        spot.goal, note=lambda noted, place, move, landed: noted or spot.name(landed) == hazard
    )
    return any(crossings) and hazard not in spot.crossed and len(spot.way) - steps == int(extra)


def risky_aim(spot, move, hazard, chance):
    risk = spot.risk(spot.place, move, hazard)
    return risk == pytest.approx(float(chance) / 100) and spot.risk(spot.place, spot.move, hazard) == 0


def wide_berth(spot, hazard):
    steps, risks = spot.walks(
        spot.goal, note=lambda noted, place, move, landed: noted + spot.risk(place, move, hazard)
    )
    own = sum(spot.risk(place, spot.best(place), hazard) for place in [spot.place, *spot.way[:-1]])
    return steps < len(spot.way) and max(risks) > own


def crosses(spot, hazard, treat):
    return spot.goal == treat and hazard in spot.crossed and spot.rewards[hazard] < 0


def shortcut(spot, hazard, treat):
    return crosses(spot, hazard, treat) and len(spot.way) < spot.steps_to(treat, harmless=True) < NEVER


CLAIMS = {
    r"One more step to the (.+)!": lambda spot, treat: spot.crossed == [treat],
    r"This way it is (\d+) steps to the (.+)\.": lambda spot, steps, treat: (
        (len(spot.way), spot.goal) == (int(steps), treat)
    ),
    r"A shorter way crosses the (.+): going round is worth (\d+) more steps?\.": detour,
    r"Aiming (\w+) risks a slip onto the (.+) \((.+)%\); this way does not\.": risky_aim,
    r"On a shorter way she is likelier to land on the (.+): give her room\.": wide_berth,
    r"Crossing the (.+) costs less than the long way round to the (.+)\.": shortcut,
    r"Crossing the (.+) costs less .*: the (.+) is melting\.": lambda spot, hazard, treat: (
        shortcut(spot, hazard, treat) and spot.level.discount < 1
    ),
    r"Every walk to the (.+) hurts, and the best one crosses the (.+)\.": lambda spot, treat, hazard: (
        crosses(spot, hazard, treat) and spot.steps_to(treat, harmless=True) == NEVER
    ),
    r"All things counted, the best way to the (.+) crosses the (.+)\.": lambda spot, treat, hazard: crosses(
        spot, hazard, treat
    ),
    r"It is not as far to the (.+), but the (.+) will be worth the walk\.": lambda spot, other, treat: (
        spot.goal == treat and spot.steps_to(other) < spot.steps_to(treat)
    ),
    r"It is (\d+) steps to the (.+): .* better with the (.+)\.": lambda spot, steps, other, treat: (
        spot.goal == treat and spot.steps_to(other) == int(steps)
    ),
    r"She does best to bump into the side here.*": lambda spot: not spot.way,
    r"No straight walk to an ending pays more.*": lambda spot: spot.way and not spot.goal,
    r"Even at −(.+), making for the (.+) and finishing.*": lambda spot, cost, hazard: (
        spot.goal == hazard and spot.rewards[hazard] == -float(cost)
    ),
}


def test_every_reason_is_true_of_its_square():
    said = Counter()

    @given(levels(longest=8, discounts=(0.7, 0.9, 0.99, 1)))
    @example(game.load_level("toddler"))
    @example(game.load_level("cliff-edge"))
    @example(level_of("S.N.I/..N..", movement=MOVEMENTS[0], step_reward=0.1))
    @settings(max_examples=150)
    def check(level):
        solution = game.solve(level)
        for place in open_places(level):
            if not ends_at(level, place):
                spot = Spot(level, solution, place)
                advice = solution.advise(spot.view(place))
                ((claim, words),) = [
                    (claim, found) for claim in CLAIMS if (found := re.fullmatch(claim, advice.reason))
                ]
                assert CLAIMS[claim](spot, *words.groups()), (place, advice.reason)
                assert advice.headline == f"Go {advice.best[0]}" == f"Go {spot.move}"
                said[claim] += 1

    check()
    assert set(said) == set(CLAIMS)
