"""Colours and type. Each pairing named here has a contrast of 4.5:1 or more."""

from typing import Literal, NamedTuple

CREAM = "#fcf4e4"  # cards, and text on scenery
INK = "#2b2a33"  # text on cream
MUTED = "#655d52"  # quieter text on cream or sand
SAND = "#f8e5bb"  # a highlight on cream
STONE = "#bdb5a5"  # rules, empty bars and dots; not for text
WHITE = "#ffffff"
GREEN = "#0e7762"  # as text on cream, or behind white
RED = "#b93a22"
BLUE = "#2269bd"
GOLD = "#f5b83d"  # the owl's colour; behind ink
SHADE = "#000000a0"  # a pill or veil over scenery

LARGER_TEXT = 1.25

Face = Literal["display", "regular", "bold"]


class Style(NamedTuple):
    size: float
    face: Face = "regular"
    colour: str = INK

    def coloured(self, colour: str) -> "Style":
        return Style(self.size, self.face, colour)

    def sized(self, size: float) -> "Style":
        return Style(size, self.face, self.colour)


TITLE = Style(50, "display", CREAM)
HEADING = Style(42, "display")
LEAD = Style(34)
BODY = Style(27, colour=MUTED)
LABEL = Style(26, "bold")
SMALL = Style(23, colour=MUTED)


def mix(first: str, second: str, share: float) -> str:
    """`share` of the way from one #rrggbb colour to another."""
    pairs = zip(bytes.fromhex(first[1:7]), bytes.fromhex(second[1:7]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def luminance(colour: str) -> float:
    """As WCAG 2 defines it."""
    red, green, blue = (
        value / 3294.6 if value <= 10 else ((value / 255 + 0.055) / 1.055) ** 2.4
        for value in bytes.fromhex(colour[1:7])
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def contrast(first: str, second: str) -> float:
    darker, lighter = sorted((luminance(first), luminance(second)))
    return (lighter + 0.05) / (darker + 0.05)


def ink_on(background: str) -> str:
    """A text colour that can be read on any background, a researcher's own included."""
    return next((ink for ink in (WHITE, INK) if contrast(ink, background) >= 4.5), "#000000")
