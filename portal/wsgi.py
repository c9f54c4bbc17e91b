import os

from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "portal.settings")
application = get_wsgi_application()

from portal.popularity import audience  # noqa: E402 - models can be imported only from here on
from portal.runtime import processes  # noqa: E402

processes.join("web")
audience.start_flushing()
get_resolver().url_patterns  # noqa: B018 - load the views now, not during the first search
