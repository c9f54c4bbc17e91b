import shutil

import pytest

from tests.support.portal import Portal
from tests.support.servers import LocalSite


@pytest.fixture
def serve():
    """Starts local sites, and closes them after the test."""
    sites = []

    def start(*args, **kwargs):
        sites.append(LocalSite(*args, **kwargs))
        return sites[-1]

    yield start
    for site in sites:
        site.close()


@pytest.fixture(scope="session")
def new_portal(tmp_path_factory):
    """Makes portals from one migrated data folder, which saves each of them the migrations."""
    template = Portal(tmp_path_factory.mktemp("template") / "data")
    template.run("status")

    def make(**settings):
        folder = tmp_path_factory.mktemp("portal") / "data"
        shutil.copytree(template.data, folder)
        return Portal(folder, **settings)

    return make


@pytest.fixture
def portal(new_portal):
    return new_portal()
