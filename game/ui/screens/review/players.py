"""The three who played the same world."""

from typing import NamedTuple

from game.language import _
from game.tasks.playthrough import Playthrough
from game.tasks.review import Review


class Player(NamedTuple):
    picture: str
    name: str
    manner: str
    played: Playthrough


def players(review: Review) -> list[Player]:
    return [
        Player("player", _("You"), "", review.player),
        Player("owl", _("The owl"), _("thinks ahead"), review.optimal),
        Player("hare", _("The hare"), _("only thinks of now"), review.myopic),
    ]
