"""Stars, three scores from one world, luck apart from skill, and the lesson."""

from game.language import _, number
from game.tasks.review import Review
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.geometry import Box
from game.ui.screens.review.players import players
from game.ui.screens.round_end import points
from game.ui.widgets.speech import speech
from game.ui.widgets.stars import stars

_SUBHEADING = theme.HEADING.sized(34)


def draw_verdict(canvas: Canvas, box: Box, review: Review, since: float) -> None:
    top, box = box.cut_top(124, 16)
    spot, words = top.cut_left(372, 28)
    stars(canvas, spot, review.stars, since)
    praise = [_("You made it!"), _("Good choices!"), _("As wise as the owl!")][review.stars - 1]
    headline, note = words.cut_top(76)
    canvas.text(praise, headline, theme.HEADING.sized(58))
    canvas.text(_("Stars are for good choices, not for good luck."), note, theme.BODY.sized(30))
    lesson = review.player.level.lesson
    if lesson and lesson.people:
        people, box = box.cut_bottom(72, 10)
        canvas.text(lesson.people.local, people, theme.BODY.sized(25), "centre")
    said, box = box.cut_bottom(170, 22)
    speech(canvas, said, lesson.takeaway.local if lesson else _remark(review), speaker="owl-happy", size=33)
    left, right = box.middle(box.w, 400).columns(2, 64)
    _draw_scores(canvas, left, review)
    _draw_account(canvas, right, review)


def _remark(review: Review) -> str:
    mine, owls = sum(review.player.scores), sum(review.optimal.scores)
    if not review.costliest:
        return _("I could not have chosen better. Whatever else happened was luck.")
    if mine > owls:
        return _("You beat me this time! Over many games, though, my choices would come out ahead.")
    return _("Some of your choices gave up points. Step through the costliest, and I will tell you why.")


def _draw_scores(canvas: Canvas, box: Box, review: Review) -> None:
    heading, box = box.cut_top(50, 6)
    canvas.text(_("In the very same world"), heading, _SUBHEADING)
    scores = [sum(player.played.scores) for player in players(review)]
    low, high = min(0, *scores), max(0, *scores)
    standard = review.standard
    if scores[2] > scores[1] and standard.optimal_score > standard.myopic_score:
        note = _("The hare was lucky here. On average it scores {hare}, and the owl {owl}.")
        small_print, box = box.cut_bottom(56, 2)
        hare, owl = (
            number(score, 1, signed=True) for score in (standard.myopic_score, standard.optimal_score)
        )
        canvas.text(note.format(hare=hare, owl=owl), small_print, theme.SMALL)
    colours = (theme.BLUE, theme.GOLD, theme.STONE)
    for player, score, colour, row in zip(players(review), scores, colours, box.rows(3, 8), strict=True):
        portrait, row = row.middle(row.w, 88).cut_left(80, 14)
        canvas.picture(player.picture, portrait)
        figure, row = row.cut_right(130, 12)
        canvas.text(points(score), figure, theme.HEADING.sized(40), "right")
        label, track = row.cut_top(0.55 * row.h, 2)
        named = canvas.text(player.name, label, theme.LABEL.sized(28))
        canvas.text(player.manner, label.cut_left(named.w, 12)[1], theme.SMALL)
        unit = track.w / ((high - low) or 1)
        start = track.x + (min(score, 0) - low) * unit
        canvas.rect(Box(start, track.y, max(abs(score) * unit, 5), 0.6 * track.h), colour, 8)


def _draw_account(canvas: Canvas, box: Box, review: Review) -> None:
    heading, box = box.cut_top(50, 6)
    canvas.text(_("Skill or luck?"), heading, _SUBHEADING)
    score = sum(review.player.scores)
    decimals = 1 if max(abs(score), abs(review.standard.optimal_score)) >= 10 else 2
    score, usual, cost = (
        round(value, decimals) for value in (score, review.standard.optimal_score, review.cost)
    )
    luck = score - usual + cost  # from the rounded figures, so that the sum on screen is exact
    lines = [
        (_("The owl's average score"), usual, theme.INK),
        (_("What your choices cost"), -cost, theme.RED if cost else theme.GREEN),
        (_("Good luck") if luck >= 0 else _("Bad luck"), luck, theme.GREEN if luck >= 0 else theme.RED),
        (_("Your score"), score, theme.INK),
    ]
    rows = box.rows(4)
    canvas.rect(rows[-1].cut_top(3)[0], theme.STONE)
    for (label, value, colour), row in zip(lines, rows, strict=True):
        figure, words = row.cut_right(150, 10)
        canvas.text(label, words, theme.LABEL.sized(30) if row == rows[-1] else theme.LEAD.sized(30))
        canvas.text(number(value, decimals, signed=True), figure, theme.Style(36, "display", colour), "right")
