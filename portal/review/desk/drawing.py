"""The links of a farm or a network of mirrors, laid out for an SVG: a ring around their target."""

import math
from typing import Any, NamedTuple

WIDTH, HEIGHT = 720, 400
RING_WIDTH, RING_HEIGHT = 190, 160  # from the centre
DOT, TARGET_DOT = 7, 14  # radii
LABEL_GAP = 14
LONGEST_LABEL = 24  # characters


class Dot(NamedTuple):
    name: str
    label: str
    x: int
    y: int
    radius: int
    label_x: int
    label_y: int
    anchor: str
    is_target: bool
    is_here: bool  # the site of the page that is being judged


class Arrow(NamedTuple):
    x1: int
    y1: int
    x2: int
    y2: int
    to_target: bool


class Drawing(NamedTuple):
    dots: list[Dot]
    arrows: list[Arrow]
    width: int = WIDTH
    height: int = HEIGHT


def of(facts: dict[str, Any]) -> Drawing | None:
    """The drawing for evidence that has `edges` between names, one of which may be the `target`."""
    if not facts.get("edges"):
        return None
    target, here = facts["target"], facts["here"]
    ring = sorted({name for edge in facts["edges"] for name in edge} - {target})
    dots = {
        name: _on_ring(name, math.tau * (position + 0.25) / len(ring), name == here)
        for position, name in enumerate(ring)
    }
    if target:
        x, y = WIDTH // 2, HEIGHT // 2
        below = y + TARGET_DOT + LABEL_GAP + 2
        dots[target] = Dot(
            target, _label(target), x, y, TARGET_DOT, x, below, "middle", True, target == here
        )
    arrows = [_arrow(dots[start], dots[end]) for start, end in facts["edges"] if start != end]
    return Drawing(list(dots.values()), arrows)


def _on_ring(name: str, angle: float, is_here: bool) -> Dot:
    across, down = math.sin(angle), -math.cos(angle)
    x, y = round(WIDTH / 2 + RING_WIDTH * across), round(HEIGHT / 2 + RING_HEIGHT * down)
    label_x, label_y = round(x + LABEL_GAP * across), round(y + (LABEL_GAP + 4) * down**3 + 4)
    anchor = "start" if across > 0 else "end"
    return Dot(name, _label(name), x, y, DOT, label_x, label_y, anchor, False, is_here)


def _arrow(start: Dot, end: Dot) -> Arrow:
    """It stops short of the dot that it points at, so that its head shows."""
    length = math.hypot(end.x - start.x, end.y - start.y) or 1
    share = 1 - (end.radius + 3) / length
    x, y = round(start.x + (end.x - start.x) * share), round(start.y + (end.y - start.y) * share)
    return Arrow(start.x, start.y, x, y, end.is_target)


def _label(name: str) -> str:
    return name if len(name) <= LONGEST_LABEL else f"{name[: LONGEST_LABEL - 1]}…"
