import os

import hypothesis
import pytest

from portal.popularity import audience

pytest_plugins = ["tests.support.browser", "tests.support.fixtures", "tests.support.isolation"]

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def data_folder(settings, tmp_path):
    """Each test has its own posting lists, broker and rate limits."""
    settings.DATA_DIR = tmp_path / "data"
    settings.DATA_DIR.mkdir()
    audience.waiting.clear()
    return settings.DATA_DIR


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"CI installs everything, so a skip is a failure: {report.longrepr}"
    return report
