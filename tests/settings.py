"""The product's settings, with a data folder and names of the tests' own.

With BOREAL_DATABASE_URL, BOREAL_REDIS_URL or BOREAL_OPENSEARCH_URL set, the suite runs on those.
"""

import atexit
import os
import secrets
import shutil
import tempfile

os.environ["BOREAL_DATA_DIR"] = tempfile.mkdtemp(prefix="boreal-tests-")
os.environ["BOREAL_PREFIX"] = f"test-{secrets.token_hex(4)}"
os.environ["BOREAL_OPENSEARCH_SHARDS"] = "2"

from portal.settings import *  # noqa: F403
from portal.settings import DATA_DIR, DATABASES, PREFIX

atexit.register(shutil.rmtree, DATA_DIR, ignore_errors=True)

if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
else:
    DATABASES["default"]["TEST"] = {"NAME": PREFIX.replace("-", "_")}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
