"""What a page asks of robots, in its meta tags and its X-Robots-Tag headers."""

import re

ROBOT_NAME = "borealbot"
META_NAMES = ("robots", ROBOT_NAME)

_MEANINGS = {
    "noindex": {"noindex"},
    "nofollow": {"nofollow"},
    "none": {"noindex", "nofollow"},
    "noarchive": {"noarchive"},
    "nocache": {"noarchive"},
    "nosnippet": {"nosnippet"},
    "max-snippet:0": {"nosnippet"},
}
# Before a colon, any other word names a robot.
_RULES_WITH_VALUES = ("max-snippet", "max-image-preview", "max-video-preview", "unavailable_after")
_ADDRESS = re.compile(r"\s*([a-z*][\w./*-]*)\s*:(.*)", re.DOTALL)
_RULE = re.compile(r"[\w-]+(?::[\w-]+)?")


def from_meta(content: str) -> set[str]:
    # `max-image-preview: none` must stay one rule, or it would be read as `none`.
    rules = _RULE.findall(":".join(part.strip() for part in content.lower().split(":")))
    return {directive for rule in rules for directive in _MEANINGS.get(rule, ())}


def from_header(header: str) -> set[str]:
    """A robot's name holds until the next name, or the end of its header line."""
    directives: set[str] = set()
    for line in header.lower().splitlines():
        is_for_us = True
        for rule in line.split(","):
            address = _ADDRESS.match(rule)
            if address and address[1] not in _RULES_WITH_VALUES:
                is_for_us = address[1].partition("/")[0] in (*META_NAMES, "*")
                rule = address[2]
            if is_for_us:
                directives |= from_meta(rule)
    return directives
