"""The names that reviewers read for signals and techniques."""

from django.utils.translation import gettext_lazy as _

from portal.extraction.concealment import Technique
from portal.spam.evidence import Signal

SIGNALS = {
    Signal.KEYWORD_STUFFING.value: _("Keyword stuffing"),
    Signal.HIDDEN_TEXT.value: _("Hidden text"),
    Signal.SNEAKY_REDIRECT.value: _("Doorway redirect"),
    Signal.DOORWAY_PAGES.value: _("Doorway pages"),
    Signal.FAKE_PORTAL.value: _("Fake portal"),
    Signal.LINK_FARM.value: _("Link farm"),
    Signal.MIRROR_NETWORK.value: _("Mirror network"),
}
TECHNIQUES = {
    Technique.UNDISPLAYED.value: _("Not displayed"),
    Technique.OFF_SCREEN.value: _("Pushed off the screen"),
    Technique.CLIPPED.value: _("In a box too small to show it"),
    Technique.TRANSPARENT.value: _("Transparent"),
    Technique.TINY.value: _("Too small to read"),
    Technique.COLOUR.value: _("In the colour of its background"),
}
PLACES = {
    "text": _("In the text"),
    "title": _("In the title"),
    "description": _("In the meta description"),
    "keywords": _("In the meta keywords"),
    "alt": _("In the alt text of images"),
}
