"""A trial in Expyriment at its quickest: no splash screen, no event log and no OpenGL.

Given a file, it fills the screen and notes there when `wait` saw each key, which is finer than the whole
milliseconds that it reports. A second argument makes it wait in its low-performance mode.
"""

import sys
import time
from pathlib import Path

from expyriment import control, stimuli

control.defaults.initialise_delay = 0
control.defaults.event_logging = 0
control.defaults.opengl = 0
control.defaults.window_mode = len(sys.argv) == 1
control.defaults.window_size = (1280, 720)

experiment = control.initialise()
page = stimuli.BlankScreen(colour=(90, 90, 90))
stimuli.TextLine("Eat it or leave it?").plot(page)
page.present()
while True:
    experiment.keyboard.wait(low_performance=len(sys.argv) > 2)
    seen = time.perf_counter()
    with Path(sys.argv[1]).open("a", encoding="ascii") as log:
        print(seen, file=log)
