"""The honest reasons for which a page keeps text out of sight."""

import re
from functools import lru_cache

from selectolax.lexbor import LexborNode

# Longer than this, in words, a passage is no label for a screen reader, whatever it is called.
LONGEST_LABEL = 40
# How many levels up a class or an id still says what an element is for. Pages put names such as
# `has-menu` on what wraps everything.
NAMED_ANCESTORS = 3
LONGEST_NAMES = 500  # characters

_NEVER_SHOWN = {"head", "script", "style", "template", "noscript", "svg", "math", "iframe"}
_WIDGET_TAGS = {"nav", "menu", "dialog", "details", "select", "button", "label", "video", "audio"}
_WIDGET_ROLES = re.compile(r"menu|nav|tab|dialog|alert|status|tooltip|listbox|search|log")
# Attributes through which a script shows an element, or fills it.
_SCRIPTED = re.compile(
    r"aria-(?:labelledby|expanded|live|modal|controls)|popover|itemprop|itemscope|tabindex"
    r"|(?:data-)?(?:ng|v|x)-|amp-|data-(?:toggle|bs-|tab|bind|role|component|module|react)"
)
# Classes and ids of what opens and closes, with all that is in it.
_WIDGET_NAME = re.compile(
    r"menu|nav(?!y)|drop-?down|flyout|drawer|off-?canvas|toggle|collaps|accordion|expand|spoiler"
    r"|modal|dialog|pop-?(?:up|over|in)|lightbox|fancybox|overlay|tooltip|carousel|slide|swiper"
    r"|galler|cookie|consent|gdpr|rgpd|newsletter|subscri|login|sign-?(?:in|up)|paywall|onglet"
    r"|shar(?:e|ing)\b|social|player|highlight|\b(?:tabs?|tabbed|tabpanel|tabcontent|toc|faq)\b"
)
# And of what is shown only at times, or on some screens, but which may well be on show.
_OCCASIONAL_NAME = re.compile(
    r"comment|caption|credit|notif|alert|error|success|warning|messag|loading|footnote|feedback"
    r"|mobile|desktop|tablet|breadcrumb|template|fallback|transcript|permalink|button|btn|\bprint"
    r"|(?:hidden|visible|\bd)-(?:xs|sm|md|lg|xl)|\b(?:pane|panel|answer|more|tip|hint|help|search"
    r"|js|nojs|noscript|fade|lang|meta|author|vcard|schema|form|step|msg)\b"
)
_LABEL_NAME = re.compile(
    r"\bsr\b|screen-?reader|visually-?hidden|a11y|accessib|assistive|skip|element-invisible"
    r"|\baural|evitement|lecteur"
)
_CAPITAL = re.compile(r"(?<=[a-z])(?=[A-Z])|_|(?<=[a-z])(?=\d)")


@lru_cache(maxsize=8192)
def names_a_widget(names: str, itself: bool = True) -> bool:
    """Whether classes or ids such as `mainNav` explain that an element, or one in it, is hidden."""
    names = _CAPITAL.sub("-", names).lower()
    return bool(_WIDGET_NAME.search(names) or (itself and _OCCASIONAL_NAME.search(names)))


def is_widget(node: LexborNode, levels_up: int) -> bool:
    """Whether a menu, tab, dialog or the like is what holds the text, so many levels above it."""
    if node.tag in _WIDGET_TAGS or node.tag in _NEVER_SHOWN:
        return True
    attributes = node.attributes
    if not attributes or node.tag in ("body", "html"):
        return False
    if _WIDGET_ROLES.match(attributes.get("role") or "") and attributes["role"] != "table":
        return True
    if levels_up == 0 and (
        attributes.get("hidden") == "until-found" or any(map(_SCRIPTED.match, attributes))
    ):
        return True
    return levels_up <= NAMED_ANCESTORS and names_a_widget(_names(node), levels_up == 0)


def is_label(node: LexborNode, text: str) -> bool:
    """Whether this is text for screen readers."""
    named = _LABEL_NAME.search(_CAPITAL.sub("-", _names(node)).lower())
    return bool(named) and len(text.split()) <= LONGEST_LABEL


def holds_controls(node: LexborNode) -> bool:
    """Whether there is something in it to press or to fill in, which is no use unless it opens."""
    controls = "button, select, textarea, input:not([type=hidden]), [onclick], nav, [role], video"
    return node.css_first(controls) is not None


def _names(node: LexborNode) -> str:
    return f"{node.attrs.get('class') or ''} {node.id or ''}"[:LONGEST_NAMES]
