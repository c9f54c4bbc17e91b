"""The Celery application. A message only wakes a worker: the work itself waits in the database."""

import os

from celery import Celery, signals
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "portal.settings")
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

TASK_MODULES = [
    "portal.pipeline.tasks",
    "portal.pipeline.mapreduce",
    "portal.webmasters.tasks",
    "portal.operations.tasks",
]

app = Celery("boreal", include=TASK_MODULES, fixups=[])
app.conf.update(
    task_ignore_result=True,  # results serve only to count the parts of a chord
    task_publish_retry=False,  # the sweep sends again what was lost
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    worker_enable_remote_control=False,
    worker_redirect_stdouts=False,
    worker_max_memory_per_child=1_000_000,  # KiB, mapped index included: hands back a large job's
    worker_proc_alive_timeout=60,
    worker_lost_wait=1,
)

if settings.REDIS_URL:
    shared = {"global_keyprefix": f"{settings.PREFIX}:"}
    app.conf.update(
        broker_url=settings.REDIS_URL,
        broker_transport_options=shared
        | {"socket_connect_timeout": 2, "socket_timeout": 5, "max_retries": 0},
        result_backend=settings.REDIS_URL,
        result_backend_transport_options=shared | {"retry_policy": {"max_retries": 1}},
        redis_socket_connect_timeout=2,
        redis_socket_timeout=5,
    )
    if settings.REDIS_URL.startswith("rediss:"):  # Celery would check no certificate
        app.conf.broker_use_ssl = app.conf.redis_backend_use_ssl = {"ssl_cert_reqs": "required"}
else:
    app.conf.broker_url = "filesystem://localhost"
    app.conf.broker_transport = "portal.runtime.broker:Transport"
    app.conf.broker_transport_options = {
        "data_folder_in": str(settings.DATA_DIR / "broker"),
        "polling_interval": 0.05,
    }
    app.conf.result_backend = "portal.runtime.chords:Backend"


@signals.setup_logging.connect
def _keep_djangos_logging(**_: object) -> None:
    """Celery leaves logging alone when this signal has a receiver."""
