"""The game as an unattended exhibit: it clears itself for the next visitor, and saves nothing."""

import math

from game.language import _, ngettext
from game.tasks.registry import GAMES
from game.ui import theme
from game.ui.app import App
from game.ui.input import Input
from game.ui.screen import Timer
from game.ui.screens.dialog import Answer, Dialog
from game.ui.screens.home.attract import Attract
from game.ui.screens.home.home import Home


def start_exhibit(app: App) -> None:
    Exhibit(app).reset()


class Exhibit:
    def __init__(self, app: App) -> None:
        self._app = app
        self._settings = app.settings
        self._last_input = app.now
        self._held: set[str] = set()  # a finger at rest sends nothing, yet someone is there
        self._timer: Timer | None = None
        self._countdown: Dialog | None = None
        app.watchers.append(self._notice)

    def reset(self) -> None:
        self._countdown = None
        self._held.clear()
        self._app.apply(self._settings)
        home = Home(self._app, exhibit=True)

        def wake() -> None:
            home.show_title()
            self._tick()

        advised = [lesson for lesson in home.lessons if lesson.level.advisor.show != "never"]
        mixed = sorted(advised, key=lambda lesson: (lesson.number, GAMES.index(lesson.level.game)))
        if mixed:
            self._app.show(Attract(self._app, [lesson.level for lesson in mixed], wake), wipe=True)
        else:
            self._last_input = self._app.now
            wake()

    def _notice(self, given: Input) -> bool:
        self._last_input = self._app.now
        if given.point and given.kind == "press":
            self._held.add(given.device)
        elif given.kind == "release":
            self._held.discard(given.device)
        countdown = self._countdown
        if countdown and given.kind == "press":
            self._countdown = None
            self._app.uncover(countdown)
            return True
        return False

    def _tick(self) -> None:
        app, kiosk = self._app, self._app.config.kiosk
        app.cancel(self._timer)
        # A release can go missing, so a held finger counts for a while and not for ever.
        idle_seconds = kiosk.idle_seconds * (5 if self._held else 1)
        idle = app.now - self._last_input
        left = idle_seconds + kiosk.countdown_seconds - idle
        if left <= 0:
            self.reset()
            return
        if idle >= idle_seconds:
            self._count_down(math.ceil(left))
        elif self._countdown:
            app.uncover(self._countdown)
            self._countdown = None
        self._timer = app.after(0.25 if self._countdown else 1, self._tick)

    def _count_down(self, seconds: int) -> None:
        if self._countdown is None:
            stay = Answer("continue", _("I'm still here"), colour=theme.GREEN)
            self._countdown = Dialog(self._app, _("Still there?"), "", [stay], picture="owl-asleep")
            self._app.cover(self._countdown)
        self._countdown.message = ngettext(
            "The game starts afresh in {seconds} second.",
            "The game starts afresh in {seconds} seconds.",
            seconds,
        ).format(seconds=seconds)
