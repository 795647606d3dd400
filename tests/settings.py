"""The real settings, on a throwaway data folder."""

import atexit
import gc
import os
import shutil
import tempfile

# Importing makes little garbage. conftest.py sets the threshold for the tests themselves.
gc.set_threshold(200_000)

# Whatever portal the shell is set up for, no test may reach it.
for name in list(os.environ):
    if name in ("DATABASE_URL", "REDIS_URL") or (name.startswith("THOUSAND_") and "_TEST_" not in name):
        del os.environ[name]
os.environ["THOUSAND_DATA"] = tempfile.mkdtemp(prefix="thousand-tests-")
os.environ["THOUSAND_PACE"] = "1"
atexit.register(shutil.rmtree, os.environ["THOUSAND_DATA"], ignore_errors=True)

from portal import environment  # noqa: E402
from portal.settings import *  # noqa: E402, F403
from portal.settings import DATA_DIR, DATABASES, STATIC_ROOT, STORAGES  # noqa: E402

# A file, not memory: the tests of races need real connections and real locks.
DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
if url := os.environ.get("THOUSAND_TEST_POSTGRES"):
    DATABASES["default"] = environment.postgres(url) | {"ENGINE": "portal.backends.postgresql"}
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
STATIC_ROOT.mkdir()
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
SENDS_MAIL = True
