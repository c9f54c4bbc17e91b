"""Which engine the settings ask for."""

from django.conf import settings

from portal.index.embedded.engine import TantivyEngine
from portal.index.engine import Engine


def current() -> Engine:
    return TantivyEngine(settings.DATA_DIR / "index")
