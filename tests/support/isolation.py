"""Keeping tests apart in the OpenSearch and Redis that the whole suite may be running on."""

import pytest
import xxhash
from django.conf import settings
from django.core.signals import setting_changed
from django.dispatch import receiver

from tests.support.services import ask_opensearch

_URL, _RUN = settings.OPENSEARCH_URL, settings.PREFIX
_SERVED_FIXTURES = {"django_db_setup", "engine"}


def pytest_configure(config):
    config.addinivalue_line("markers", "served: runs on the servers that the environment names")


def pytest_itemcollected(item):
    stores = item.get_closest_marker("django_db") or _SERVED_FIXTURES & set(item.fixturenames)
    if stores or item.path.parent.name == "cluster":
        item.add_marker("served")


def prefix_of(folder):
    return f"{_RUN}-{xxhash.xxh64_hexdigest(str(folder).encode())}"


@receiver(setting_changed)
def _follow_the_data_folder(setting, value, enter, **_):
    """As with the embedded parts, a data folder has an index and rate limits of its own."""
    if setting == "DATA_DIR" and enter:
        settings.PREFIX = prefix_of(value)
        if settings.REDIS_URL:
            settings.SECRET_KEY = f"{settings.PREFIX} keys the rate limits"


@pytest.fixture(autouse=True)
def _delete_index(data_folder):
    yield
    _delete(f"{prefix_of(data_folder)}.*")


@pytest.fixture(autouse=True, scope="session")
def _delete_shared_indexes():
    yield
    _delete(f"{_RUN}-*")


def _delete(pattern):
    if _URL:
        ask_opensearch(_URL, "DELETE", f"/{pattern}")
