"""The toddler gridworld at its limits: solving, frames while the map scrolls, and the sandbox's sliders."""

import os
import time
from collections.abc import Iterator

import numpy as np

import game
from benchmarks.figures import Figure
from benchmarks.maps import maze, room, snake
from game.tasks.playthrough import Playthrough
from game.tasks.toddler.level import ToddlerLevel
from game.ui.robot import Robot
from game.ui.screens.run import LevelRun, Rules
from game.ui.screens.toddler.scene import SCENE

SCREENS = {"1080p": ((1920, 1080), 4), "4K": ((3840, 2160), 12)}  # size, and the most milliseconds a frame


def frame_times(level: ToddlerLevel, size: tuple[int, int]) -> list[float]:
    robot = Robot(size, frame_seconds=1 / 60)
    app, times = robot.app, [0.0]
    run = LevelRun(app, Playthrough.from_seed(level, None), Rules("always", how_to=False), lambda run: None)
    run.start()
    robot.wait(1)
    step = app.step

    def timed_step(longest: float) -> None:
        """A frame's work includes the input and timers that came before it."""
        frame, start = app.frame, time.process_time()
        step(longest)
        times[-1] += 1000 * (time.process_time() - start)
        if app.frame is not frame:
            times.append(0)

    app.step = timed_step
    while len(run.playthrough.steps) < 60 and not run.playthrough.view.over:
        robot.press(run.solution.choose(run.playthrough.view))
        robot.wait(0.25)
    robot.close()
    return times


def drag_times(size: tuple[int, int]) -> Iterator[float]:
    robot = Robot(size, "mouse", frame_seconds=1 / 60)
    robot.app.show(SCENE.sandbox(robot.app, robot.app.quit))
    robot.wait()
    for name in ("patience", "clumsiness"):
        box = robot.app.frame.targets[name].box
        robot.point("press", box.centre)
        for x in np.linspace(box.x, box.right, 17):
            start = time.process_time()
            robot.point("move", (x, box.centre[1]))
            robot.wait(0.05)  # long enough for the next frame
            yield 1000 * (time.process_time() - start)
        robot.point("release", box.centre)
    robot.close()


def measure() -> Iterator[Figure]:
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    chance = np.random.default_rng()
    for shape in (room, maze, snake):
        for discount in (0.999, 1):
            keys, start = shape(200, chance, discount=discount), time.process_time()
            game.solve(ToddlerLevel.model_validate(keys)).summary()
            yield Figure(
                f"Load and solve a 200×200 {shape.__name__} at {discount}",
                time.process_time() - start,
                "s",
                at_most=5,
            )
    for name, (size, most) in SCREENS.items():
        for shape in (room, snake):
            times = frame_times(ToddlerLevel.model_validate(shape(200, chance, discount=0.9999)), size)
            what = f"Frame work on a 200×200 {shape.__name__} at {name}, 99th percentile"
            yield Figure(what, np.percentile(times, 99), "ms", at_most=most)
        yield Figure(
            f"Toddler sandbox at {name}, slowest drag to picture", max(drag_times(size)), "ms", at_most=33
        )
