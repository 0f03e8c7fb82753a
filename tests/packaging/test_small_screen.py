import sys

import pytest

from tests.support.xvfb import MISSING, virtual_display


@pytest.mark.skipif(bool(MISSING), reason=f"needs {', '.join(MISSING)}")
def test_the_window_opens_no_larger_than_the_screen():
    with virtual_display((1024, 768)) as display:
        display.start([sys.executable, "-m", "game"])
        assert "972x691" in display.xdotool("getwindowgeometry", display.window())
