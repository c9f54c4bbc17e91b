import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from django.core.management import call_command

from tests.support.portal import Portal

ROOT = Path(__file__).parents[2]


def test_the_wheel_serves_its_pages_from_any_folder(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")

    portal = Portal(tmp_path / "data")
    portal.program = [sys.executable, "-P", "-m", "portal"]
    portal.env["PYTHONPATH"] = str(tmp_path / "installed")
    with portal.up("--demo"):
        home = portal.get("/", headers={"Accept-Language": "fr"})
        assert "Rechercher" in home
        stylesheet = home.partition('rel="stylesheet" href="')[2].partition('"')[0]
        assert "{" in portal.get(stylesheet.partition("?")[0])


@pytest.mark.django_db
def test_the_migrations_match_the_models():
    call_command("makemigrations", "--check", "--dry-run", verbosity=0)
