"""The window: its loop, input, theme, widgets and screens."""

import os

# SDL reads these when it starts, so they are set before anything here imports pygame.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
os.environ.setdefault("SDL_ALLOW_ALT_TAB_WHILE_GRABBED", "0")
os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
os.environ.setdefault("SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS", "0")
if "DISPLAY" in os.environ and "WAYLAND_DISPLAY" not in os.environ:
    # X11's shared memory shows a frame some twenty times sooner than emulated OpenGL.
    os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
