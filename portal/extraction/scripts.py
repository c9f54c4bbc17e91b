"""Where a page's script sends every visitor as soon as it loads."""

import re

from selectolax.lexbor import LexborHTMLParser

LONGEST_SCRIPT = 2000  # characters; a longer one is a program, whose flow cannot be guessed
LONGEST_WAIT = 5000  # milliseconds

_COMMENT = re.compile(r"/\*.*?(?:\*/|$)|(?<![:'\"\\])//[^\n]*|<!--|-->", re.DOTALL)
_JOINED_STRINGS = re.compile(r"""["']\s*\+\s*["']""")
_JUMP = re.compile(
    r"""\blocation(?:["']\])?(?:\.href\s*=|\s*=|\.(?:replace|assign)\s*\()\s*"""
    r"""(?:\\?["'`]([^"'`\\\s]+)|([\w$]+)\s*(?:[;)}\n]|$))"""
)
# Code that runs only on some condition, or when the visitor does something.
_CONDITIONAL = re.compile(r"\b(?:if|case|confirm)\b|&&|\s\?\s|click|submit|change|key(?:up|down)")
# A condition on where the visitor comes from, or on whether it is a robot, is the trick itself.
_CLOAKING = re.compile(r"referrer|bot\b")
_NAMED_FUNCTION = re.compile(r"function\s+([\w$]+)")
_WAIT = re.compile(r",\s*(\d{1,9})\s*\)")


def redirect_target(tree: LexborHTMLParser) -> str | None:
    """The address as it is written, if there is one."""
    if b"location" not in tree.raw_html:
        return None
    on_load = (tree.body.attrs.get("onload") if tree.body else None) or ""
    for script in (on_load, *(node.text() for node in tree.tags("script"))):
        if "location" in script and len(script) <= LONGEST_SCRIPT:
            code = _JOINED_STRINGS.sub("", _COMMENT.sub("", script)).replace("\\/", "/")
            if _runs_at_once(code, on_load) and (target := _target(code)):
                return target
    return None


def _runs_at_once(code: str, on_load: str) -> bool:
    if _CONDITIONAL.search(re.sub(r"""["']https?:[^"']*""", "", code)) and not _CLOAKING.search(
        code
    ):
        return False
    if any(int(wait) > LONGEST_WAIT for wait in _WAIT.findall(code)):
        return False
    names = re.findall(r"[\w$]+", f"{code} {on_load}")
    return all(names.count(name) > 1 for name in _NAMED_FUNCTION.findall(code))


def _target(code: str) -> str | None:
    jump = _JUMP.search(code)
    if jump is None or jump[1]:
        return jump and jump[1]
    value = re.search(rf"""(?<![\w$]){re.escape(jump[2])}\s*=\s*["'`]([^"'`\s]+)""", code)
    return value and value[1]
