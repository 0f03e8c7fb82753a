"""What the two solvers have in common."""

from typing import Protocol, TypeVar

Belief = TypeVar("Belief")
Values = tuple[float, float, float]  # of bet_blue, observe and bet_red


class Solver(Protocol[Belief]):
    start: Belief

    def after(self, belief: Belief, mark: str) -> Belief:
        """The belief one trial later. `mark` is a letter of a view's history."""

    def confidence(self, belief: Belief) -> float:
        """The chance that blue is favoured."""

    def values(self, done: int, belief: Belief) -> Values:
        """Points to expect from each action and optimal play after it, when `done` trials have passed."""

    def boundaries(self, history: str, span: range) -> list[tuple[float, float]]:
        """The confidences between which observing is best, after each number of trials in `span`."""
