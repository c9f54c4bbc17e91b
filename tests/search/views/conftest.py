from functools import partial

import pytest

from tests.support import mercury as mercury_pages
from tests.support.corpus import add_texts
from tests.support.pages import Visit


@pytest.fixture
def visit(client, db):
    return partial(Visit, client)


@pytest.fixture
def mercury(visit):
    """The first page of results for "mercury"."""
    add_texts(mercury_pages.texts())
    return visit("/search", q="mercury")
