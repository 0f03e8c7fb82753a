"""A first frame in PsychoPy at its quickest: without its check of the frame rate."""

from psychopy import core, prefs, visual

assert not any(prefs.connections[name] for name in ("allowUsageStats", "checkForUpdates", "autoProxy"))
window = visual.Window((1280, 720), checkTiming=False)
visual.TextStim(window, "Eat it or leave it?").draw()
window.flip()
core.wait(60)
