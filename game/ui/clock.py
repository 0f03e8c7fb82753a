"""Time, waiting and slow work. Tests and screenshots swap in a clock that does not really wait."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import TypeVar

import pygame
from pygame.event import Event

T = TypeVar("T")
WORK_DONE = pygame.event.custom_type()


class Clock:
    frame_seconds = 1 / 60

    def __init__(self, speed: float = 1) -> None:
        self.speed = speed  # every wait is divided by this
        self._start = self.real()

    def real(self) -> float:
        return time.perf_counter()

    def now(self) -> float:
        return (self.real() - self._start) * self.speed

    def wait(self, real_seconds: float) -> Event:
        """The next event, as soon as it comes, or NOEVENT."""
        milliseconds = int(real_seconds * 1000)
        return pygame.event.wait(milliseconds) if milliseconds > 0 else pygame.event.poll()

    def work(self, job: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        # A daemon, so that closing the window never waits for a solve.
        threading.Thread(target=_fulfil, args=(future, job), daemon=True).start()
        return future


class VirtualClock(Clock):
    def __init__(self, frame_seconds: float = 1.0) -> None:
        self._time = 0.0
        self.frame_seconds = frame_seconds
        super().__init__()

    def real(self) -> float:
        return self._time

    def wait(self, real_seconds: float) -> Event:
        event = pygame.event.poll()
        if event.type == pygame.NOEVENT:
            self._time += max(real_seconds, 1e-6)
        return event

    def work(self, job: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        _fulfil(future, job)
        return future


def _fulfil(future: Future[T], job: Callable[[], T]) -> None:
    try:
        future.set_result(job())
    except Exception as error:
        future.set_exception(error)
    with suppress(pygame.error):  # the window may have closed meanwhile
        pygame.event.post(Event(WORK_DONE))
