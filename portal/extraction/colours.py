"""Colours as style sheets and old attributes write them, and whether the eye tells two apart."""

import re
from functools import lru_cache
from typing import NamedTuple

# Under this contrast ratio (WCAG's: 1 for equal, 21 for black on white) text cannot be read,
LEAST_CONTRAST = 1.25
# unless its hue differs: some channel is this far from the background's, on a scale of 0 to 1.
LEAST_HUE_DISTANCE = 0.25


class Colour(NamedTuple):
    red: float
    green: float
    blue: float
    alpha: float = 1.0


BLACK = Colour(0, 0, 0)
WHITE = Colour(1, 1, 1)
LINK_BLUE = Colour(0, 0, 0.93)


@lru_cache(maxsize=4096)
def parse_colour(text: str) -> Colour | None:
    from tinycss2.color4 import Color, parse_color

    try:
        parsed = parse_color(text)
    except ValueError:  # for an empty `color()`
        return None
    if not isinstance(parsed, Color) or parsed.space not in ("srgb", "hsl", "hwb"):
        return None
    red, green, blue = (min(max(channel, 0), 1) for channel in parsed.to("srgb").coordinates)
    return Colour(red, green, blue, parsed.alpha or 0)


def attribute_colour(text: str) -> str:
    """The CSS for an attribute such as `bgcolor`, in which browsers forgive a missing `#`."""
    text = text.strip().lower()
    return f"#{text}" if re.fullmatch(r"[0-9a-f]{6}", text) else text


@lru_cache(maxsize=1 << 14)
def blends_into(ink: Colour, paper: Colour) -> bool:
    seen = [ink.alpha * a + (1 - ink.alpha) * b for a, b in zip(ink[:3], paper[:3], strict=True)]
    if any(abs(a - b) >= LEAST_HUE_DISTANCE for a, b in zip(seen, paper[:3], strict=True)):
        return False
    darker, lighter = sorted((_luminance(*seen), _luminance(*paper[:3])))
    return (lighter + 0.05) / (darker + 0.05) < LEAST_CONTRAST


def _luminance(red: float, green: float, blue: float) -> float:
    return 0.2126 * red**2.2 + 0.7152 * green**2.2 + 0.0722 * blue**2.2
