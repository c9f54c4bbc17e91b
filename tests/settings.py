"""The product's settings, with a data folder of the tests' own."""

import atexit
import os
import shutil
import tempfile

os.environ["BOREAL_DATA_DIR"] = tempfile.mkdtemp(prefix="boreal-tests-")
atexit.register(shutil.rmtree, os.environ["BOREAL_DATA_DIR"], ignore_errors=True)

from portal.settings import *  # noqa: F403
from portal.settings import DATA_DIR, DATABASES

if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
