"""The ways in which an element's own declarations put its text out of sight."""

import re
from enum import StrEnum
from functools import lru_cache

from portal.extraction.colours import Colour, parse_colour
from portal.extraction.css import Declarations

DEFAULT_FONT_SIZE = 16.0
TINY_FONT_SIZE = 4.0  # pixels: nobody reads text of this size or less
TINY_BOX = 2.0  # pixels: a box this narrow or low shows nothing of what overflows it
FAR_BEFORE = -500.0  # pixels to the left of or above its place: off the screen
FAR_AFTER = 3000.0  # and to the right
FAINT = 0.1  # an opacity, or a scale, at or under which text is not seen

_PIXELS = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "in": 96, "cm": 37.8, "mm": 3.78, "rem": 16}
_PIXELS |= {"vw": 12.8, "vh": 8}
_OF_FONT_SIZE = {"em": 1, "ex": 0.5, "ch": 0.5}
_LENGTH = re.compile(r"([+-]?(?:\d+\.?\d*|\.\d+))([a-z%]*)")
_FONT_SIZE = re.compile(r"(?:^|\s)(0|[\d.]+[a-z%]+)(?=[\s/]|$)")
_FUNCTION = re.compile(r"([a-z3]+)\(([^()]*)\)")
_COLOUR_IN_SHORTHAND = re.compile(r"[a-z]+\([^()]*\)|[#\w]+")


class Technique(StrEnum):
    UNDISPLAYED = "undisplayed"
    OFF_SCREEN = "off_screen"
    CLIPPED = "clipped"
    TRANSPARENT = "transparent"
    TINY = "tiny"
    COLOUR = "colour"


# The properties through which another rule may undo each technique.
UNDONE_BY = {
    Technique.UNDISPLAYED: {"display", "visibility"},
    Technique.OFF_SCREEN: {"left", "right", "top", "position", "transform", "margin-left"},
    Technique.CLIPPED: {"height", "max-height", "width", "max-width", "clip", "clip-path"},
    Technique.TRANSPARENT: {"opacity"},
    Technique.TINY: {"font-size", "transform"},
    Technique.COLOUR: {"color", "background"},
}


def box_technique(style: Declarations) -> Technique | None:
    """How these declarations hide an element together with all that is in it, if they do."""
    if (
        style.get("display") == "none"
        or style.get("visibility") in ("hidden", "collapse")
        or style.get("content-visibility") == "hidden"
    ):
        return Technique.UNDISPLAYED
    if _is_off_screen(style):
        return Technique.OFF_SCREEN
    if _is_clipped(style):
        return Technique.CLIPPED
    if any(_is_faint(opacity) for opacity in _arguments(style, "opacity", "filter", "opacity")):
        return Technique.TRANSPARENT
    scales = [*_arguments(style, "scale", "transform", "scale"), style.get("zoom", "")]
    return Technique.TINY if any(map(_is_faint, scales)) else None


def has_no_room(style: Declarations) -> bool:
    sides = (style.get(side, "") for side in ("height", "width", "max-height", "max-width"))
    return any(0 <= pixels(side, default=-1) <= TINY_BOX for side in sides if side)


def font_size(style: Declarations, inherited: float) -> float:
    if size := _FONT_SIZE.search(style.get("font-size") or style.get("font", "")):
        return pixels(size[1], whole=inherited, em=inherited, default=DEFAULT_FONT_SIZE)
    return DEFAULT_FONT_SIZE if "font-size" in style else inherited


@lru_cache(maxsize=1024)
def background_colour(value: str) -> Colour | None:
    return next(filter(None, map(parse_colour, _COLOUR_IN_SHORTHAND.findall(value))), None)


def pixels(
    length: str, whole: float = 400, em: float = DEFAULT_FONT_SIZE, default: float = 0
) -> float:
    """A length in pixels, where `whole` is what 100% stands for."""
    parts = _LENGTH.fullmatch(length)
    if parts is None:
        return default
    number, unit = float(parts[1]), parts[2]
    if unit == "%":
        return number * whole / 100
    if unit in _OF_FONT_SIZE:
        return number * _OF_FONT_SIZE[unit] * em
    return number * _PIXELS[unit] if unit in _PIXELS else default


def _is_off_screen(style: Declarations) -> bool:
    shifts = [style.get(name, "") for name in ("text-indent", "margin-left", "margin-top")]
    shifts += style.get("margin", "").split()
    shifts += _arguments(style, "", "transform", "translate")
    if style.get("position") != "static":
        shifts += (style.get(side, "") for side in ("left", "top", "right", "bottom"))
    return any(not FAR_BEFORE < pixels(shift) < FAR_AFTER for shift in shifts if shift)


def _is_clipped(style: Declarations) -> bool:
    overflow = style.get("overflow") or style.get("overflow-y") or style.get("overflow-x")
    if overflow in ("hidden", "clip", "auto", "scroll") and (
        has_no_room(style)
        or style.get("text-indent") == "100%"
        or (style.get("line-height") in ("0", "0px") and "height" not in style)
    ):
        return True
    edges = [pixels(edge, default=1000) for edge in _arguments(style, "", "clip", "rect")]
    if len(edges) == 4 and min(edges[2] - edges[0], edges[1] - edges[3]) <= TINY_BOX:
        return True
    shape = style.get("clip-path", "")
    return bool(re.match(r"inset\((50|100)%\)|circle\(0(px|%)?[ )]|polygon\([0 ,px%]*\)", shape))


def _is_faint(value: str) -> bool:
    return bool(value) and abs(pixels(value, whole=1, default=1)) <= FAINT


def _arguments(style: Declarations, name: str, holder: str, function: str) -> list[str]:
    """The value of the property `name`, and the arguments of `function` within `holder`."""
    found = [style[name]] if name in style else []
    if holder in style:
        for called, arguments in _FUNCTION.findall(style[holder]):
            if called.startswith(function):
                found += arguments.replace(",", " ").split()
    return found
