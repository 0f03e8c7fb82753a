"""A first frame in PsychoPy at its quickest: without its check of the frame rate."""

from psychopy import core, prefs, visual

assert not any(prefs.connections[name] for name in ("allowUsageStats", "checkForUpdates", "autoProxy"))
# Black until the page is up, as the others are: an empty window is not yet a frame.
window = visual.Window((1280, 720), color="black", checkTiming=False)
visual.Rect(window, size=(2, 2), fillColor="grey").draw()
visual.TextStim(window, "Eat it or leave it?").draw()
window.flip()
core.wait(60)
