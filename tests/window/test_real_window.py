"""The real program in a real window, worked through the X server."""

import json
import sys
import time

import pytest

from game.study.pin import save_pin
from game.ui.focus import DOUBLE_CLICK_SECONDS
from tests.kiosk.studies import PIN, SHORT, journals, rows, tables, write_study
from tests.support.xvfb import MISSING, until, virtual_display

pytestmark = pytest.mark.skipif(bool(MISSING), reason=f"needs {', '.join(MISSING)}")

KEYS = {"eat": "f", "bet_blue": "f", "observe": "g", "up": "Up", "right": "Right"}


class Person:
    def __init__(self, display, folder, arguments):
        self.display, self._report = display, folder / "screen.json"
        self.process = display.start([sys.executable, "-m", "tests.window.watched", self._report, *arguments])
        until(self._report.exists, what="the first frame")
        display.window()

    @property
    def sees(self):
        return json.loads(self._report.read_text())

    @property
    def gone(self):
        return self.process.poll() is not None

    def reads(self, words):
        until(lambda: words in self.sees["text"], what=words)

    def _then_wait(self, act):
        before = self.sees["pressed"]
        act()
        until(lambda: self.gone or self.sees["pressed"] != before, what="the press to be taken")

    def key(self, name):
        self._then_wait(lambda: self.display.key(name))

    def click(self, name):
        time.sleep(DOUBLE_CLICK_SECONDS)
        self._then_wait(lambda: self.display.click(*self.sees["controls"][name]))

    def by_keyboard(self, name):
        if name in KEYS or (self.sees["typing"] and name.startswith("key ")):
            self.key(KEYS.get(name, name[-1]))
            until(lambda: name in KEYS or self.sees["move"] != name, what="the letter")
            return
        while self.sees["focus"] != name and (name != "continue" or self.sees["focus"]):
            self.key("Tab")
        self.key("Return")

    def sit(self, press):
        while (move := until(lambda: self.gone or self.sees["move"], what="a move")) is not True:
            press(move)
        assert self.process.returncode == 0


@pytest.fixture
def person(tmp_path, home):
    (home / "config.yaml").write_text("display: {width: 1024, height: 768}\n")
    write_study(tmp_path)
    with virtual_display() as display:
        yield lambda *arguments: Person(display, tmp_path, arguments)


@pytest.mark.parametrize(
    ("level", "game", "actions"),
    [("wood", "mushroom", ["eat"] * 6), ("machine", "blox", ["bet_blue"] * 8), ("room", "toddler", None)],
)
def test_each_game_is_played_to_its_end_and_exported(person, hotstove, tmp_path, level, game, actions):
    data = tmp_path / "data"
    player = person("play", tmp_path / f"{level}.yaml", "--participant", "007", "--data", data, "--seed", 1)
    made = []
    player.sit(lambda move: (made.append(move), player.by_keyboard(move)))
    assert hotstove("export", data, "--format", "csv", "--out", tmp_path / "csv").code == 0
    played = rows(tmp_path / "csv" / f"{game}.csv")
    assert [row["action"] for row in played] == (actions or [move for move in made if move in KEYS])
    assert {(row["participant"], row["device"], row["advice_shown"]) for row in played} == {
        ("007", "keyboard", "false")
    }
    assert all(0 < float(row["response_time"]) < 60 and row["cost"] for row in played)
    assert rows(tmp_path / "csv" / "sessions.csv")[0]["status"] == "complete"


@pytest.mark.parametrize("device", ["mouse", "keyboard"])
def test_a_whole_study_with_one_device(person, tmp_path, device):
    player = person(
        "run", tmp_path / "study.yaml", "--participant", "p", "--data", tmp_path / "data", "--seed", 1
    )
    player.sit(player.click if device == "mouse" else player.by_keyboard)
    recorded = tables(*journals(tmp_path / "data"))
    assert recorded["sessions"][0]["status"] == "complete"
    assert [row["answer"] for row in recorded["answers"]] == ["Left", 1, 18, "auto"]
    assert {row["device"] for game in ("mushroom", "blox", "toddler") for row in recorded[game]} == {device}


def test_a_held_key_answers_once_and_lost_focus_pauses(person, tmp_path):
    study = write_study(tmp_path, SHORT)
    player = person("run", study, "--participant", "p", "--data", tmp_path / "data")
    display = player.display
    player.by_keyboard("agree")
    until(lambda: player.sees["move"] == "bet_blue")
    display.xdotool("keydown", "g", "sleep", 1.5, "keyup", "g")
    window = display.window()
    display.xdotool("windowminimize", window)
    player.reads("Paused")
    display.xdotool("windowactivate", "--sync", window)
    player.sit(player.by_keyboard)
    recorded = tables(*journals(tmp_path / "data"))
    assert [(row["action"], row["interrupted"]) for row in recorded["blox"][:2]] == [
        ("observe", False),
        ("bet_blue", True),
    ]
    assert "focus lost" in [row["detail"] for row in recorded["events"]]


def test_a_locked_kiosk_ignores_quit_and_only_staff_leave_it(person, tmp_path, home):
    save_pin(home, PIN)
    player = person("kiosk", write_study(tmp_path, SHORT), "--data", tmp_path / "data")
    display = player.display
    player.reads("Take part")
    until(lambda: player.sees["pixels"] == [1280, 800], what="full screen")
    display.key("alt+F4", "F11", "Escape", "ctrl+q", "alt+Tab", "super+d")
    display.ask_to_close(display.window())
    player.click("continue")
    player.reads("participant ID")
    assert player.sees["pixels"] == [1280, 800]
    display.key("ctrl+shift+s")
    player.reads("staff PIN")
    display.xdotool("type", PIN)
    player.reads("••••")
    player.key("Return")
    player.reads("Bonuses owed")
    player.click("quit")
    assert player.process.wait(30) == 0


def test_outside_a_kiosk_the_same_request_closes_the_window_and_keeps_the_session(person, tmp_path):
    player = person("run", tmp_path / "study.yaml", "--participant", "p", "--data", tmp_path / "data")
    player.display.ask_to_close(player.display.window())
    assert player.process.wait(30) == 0
    assert tables(*journals(tmp_path / "data"))["sessions"][0]["status"] == "unfinished"
