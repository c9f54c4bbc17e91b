"""Which engine the settings ask for."""

from django.conf import settings

from portal.index.embedded.engine import TantivyEngine
from portal.index.engine import Engine


def current() -> Engine:
    if settings.OPENSEARCH_URL:
        from portal.index.opensearch.engine import from_settings  # its client is slow to import

        return from_settings()
    return TantivyEngine(settings.DATA_DIR / "index")
