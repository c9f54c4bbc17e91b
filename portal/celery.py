"""The Celery application. A message only wakes a worker: the work itself waits in the database."""

import os

from celery import Celery, signals
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "portal.settings")
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

app = Celery("boreal", include=["portal.pipeline.tasks"], fixups=[])
app.conf.update(
    task_ignore_result=True,
    task_publish_retry=False,  # the sweep sends again what was lost
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    worker_enable_remote_control=False,
    worker_redirect_stdouts=False,
    worker_max_memory_per_child=500_000,  # KiB: hand back what a whole-corpus job took
    worker_proc_alive_timeout=60,
    worker_lost_wait=1,
)

if settings.REDIS_URL:
    app.conf.broker_url = settings.REDIS_URL
    app.conf.broker_transport_options = {"socket_connect_timeout": 2, "max_retries": 0}
else:
    app.conf.broker_url = "filesystem://localhost"
    app.conf.broker_transport = "portal.runtime.broker:Transport"
    app.conf.broker_transport_options = {
        "data_folder_in": str(settings.DATA_DIR / "broker"),
        "polling_interval": 0.05,
    }


@signals.setup_logging.connect
def _keep_djangos_logging(**_: object) -> None:
    """Celery leaves logging alone when this signal has a receiver."""
