import pytest

from portal.corpus.sites import name_site


@pytest.fixture
def site(db):
    return name_site("http://site.localhost/")
