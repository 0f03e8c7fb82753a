"""Why the best move is best. Each sentence is used only where all that it says has been checked."""

import numpy as np

from game.language import _, ngettext, number, percent
from game.tasks.toddler.grid import NO_MOVE, NO_SLIPS, Ways
from game.tasks.toddler.level import Tile, ToddlerLevel

_KINDS_PREPARED = 4


def route(level: ToddlerLevel, policy: list[int], square: int) -> list[int]:
    """The squares that she would step on if she never slipped, up to an ending or until she comes round."""
    aims, walked = level.grid.aims, {square: None}
    while policy[square] != NO_MOVE and (square := aims[policy[square]][square]) not in walked:
        walked[square] = None
    return list(walked)[1:]


class Reasons:
    def __init__(self, level: ToddlerLevel, policy: list[int]) -> None:
        self.level, self.grid, self.policy, self.chances = level, level.grid, policy, level.movement.chances
        used = {symbol: tile for symbol, tile in level.tiles.items() if symbol in self.grid.symbols}
        self.treats = {symbol: tile for symbol, tile in used.items() if tile.ends and tile.reward > 0}
        self.hazards = {
            symbol: tile for symbol, tile in used.items() if tile.reward < min(0, level.step_reward)
        }
        self.harmful = self.grid.rewards < min(0, level.step_reward)
        self._known: dict[tuple[str, bool], Ways] = {}

    def prepare(self) -> None:
        for symbol in list(self.treats)[:_KINDS_PREPARED]:
            self._ways(symbol, harmless=False)
            self._ways(symbol, harmless=True)

    def sentence(self, square: int) -> str:
        way = route(self.level, self.policy, square)
        goal = self.grid.symbols[way[-1]] if way and self.grid.ends[way[-1]] else None
        if goal not in self.treats:
            return self._slip(square) or self._without_treat(square, way, goal)
        assert goal is not None
        treat = self.treats[goal].label
        if len(way) == 1:
            # Translators: {treat}, {other} and {hazard} are names from the level, of any gender and number.
            return _("One more step to the {treat}!").format(treat=treat)
        return (
            self._slip(square, goal)
            or self._crossing(square, way, goal)
            or self._detour(square, way, goal)
            or self._rival(square, goal)
            or ngettext(
                "This way it is {count} step to the {treat}, if she does not slip.",
                "This way it is {count} steps to the {treat}, if she does not slip.",
                len(way),
            ).format(count=len(way), treat=treat)
        )

    def _ways(self, symbol: str, *, harmless: bool) -> Ways:
        """The shortest walks to a kind of tile."""
        if (symbol, harmless) not in self._known:
            grid = self.grid
            goals = np.array(list(grid.symbols)) == symbol
            allowed = ~self.harmful[grid.aims] if harmless else None
            self._known[symbol, harmless] = grid.ways_to(goals, NO_SLIPS, allowed)
        return self._known[symbol, harmless]

    def _worst(self, squares: list[int]) -> Tile | None:
        symbols = dict.fromkeys(self.grid.symbols[square] for square in squares)
        hazards = (self.hazards[symbol] for symbol in symbols if symbol in self.hazards)
        return min(hazards, key=lambda tile: tile.reward, default=None)

    def _slip(self, square: int, goal: str | None = None) -> str | None:
        """A move that looks better risks a hazard that the best move cannot land her on."""
        grid, best = self.grid, self.policy[square]
        around = grid.landing[:, square]
        if goal:
            steps = self._ways(goal, harmless=False).steps
            if steps[grid.aims[best][square]] < steps[square]:
                return None
        risked = {grid.symbols[landed] for landed in around[self.chances[best] > 0]}
        for move, aims in enumerate(grid.aims):
            if self.harmful[aims[square]] or (goal and steps[aims[square]] >= steps[square]):
                continue
            hazard = self._worst(around[self.chances[move] > 0].tolist())
            if hazard and all(self.hazards.get(symbol) != hazard for symbol in risked):
                hits = [self.hazards.get(grid.symbols[landed]) == hazard for landed in around]
                sentence = (
                    _("Aiming up risks a {chance} slip onto the {hazard}; this way does not."),
                    _("Aiming down risks a {chance} slip onto the {hazard}; this way does not."),
                    _("Aiming left risks a {chance} slip onto the {hazard}; this way does not."),
                    _("Aiming right risks a {chance} slip onto the {hazard}; this way does not."),
                )[move]
                return sentence.format(
                    chance=percent(self.chances[move][hits].sum(), None), hazard=hazard.label
                )
        return None

    def _crossing(self, square: int, way: list[int], goal: str) -> str | None:
        if not (hazard := self._worst(way)):
            return None
        around = self._ways(goal, harmless=True).steps[square]
        if around == np.inf:
            sentence = _("Every walk to the {treat} hurts, and the best one crosses the {hazard}.")
        elif around <= len(way):
            sentence = _("Counting her slips, the best way to the {treat} crosses the {hazard}.")
        elif self.level.discount < 1:
            sentence = _("Crossing the {hazard} costs less than the long way round: the {treat} won't keep.")
        else:
            sentence = _("Crossing the {hazard} costs less than the long way round to the {treat}.")
        return sentence.format(hazard=hazard.label, treat=self.treats[goal].label)

    def _detour(self, square: int, way: list[int], goal: str) -> str | None:
        direct = self._ways(goal, harmless=False)
        if len(way) == direct.steps[square]:
            return None
        extra = len(way) - int(direct.steps[square])
        if self._ways(goal, harmless=True).steps[square] > direct.steps[square]:
            hazard = self._worst(route(self.level, direct.moves, square))
            assert hazard
            sentence = _(
                "The short way to the {treat} crosses the {hazard}: going round is worth {count} more steps."
            )
            return sentence.format(treat=self.treats[goal].label, hazard=hazard.label, count=extra)
        if self.level.movement.turns[0] < 1:
            sentence = _("There is a shorter way to the {treat}, but counting her slips this one pays best.")
            return sentence.format(treat=self.treats[goal].label)
        return None

    def _rival(self, square: int, goal: str) -> str | None:
        treat, distance = self.treats[goal], self._ways(goal, harmless=False).steps[square]
        for symbol, other in list(self.treats.items())[:_KINDS_PREPARED]:
            steps = self._ways(symbol, harmless=False).steps[square]
            if steps < distance and other.reward < treat.reward:
                sentence = _("It is not as far to the {other}, but the {treat} will be worth the walk.")
            elif distance < steps < np.inf and other.reward > treat.reward:
                sentence = _(
                    "It is {count} steps or more to the {other}: from here she does better with the {treat}."
                )
            else:
                continue
            return sentence.format(other=other.label, treat=treat.label, count=int(steps))
        return None

    def _without_treat(self, square: int, way: list[int], goal: str | None) -> str:
        if goal:
            tile = self.level.tiles[goal]
            sentence = _("From here she does best to make for the {tile} and finish there, at {points}.")
            return sentence.format(tile=tile.label, points=number(tile.reward, signed=True))
        if not way:
            return _("Bumping into the side is her best move here: no step in another direction pays more.")
        return _("No straight walk to an ending pays more from here than biding her time.")
