"""The real settings, on a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["THOUSAND_DATA"] = tempfile.mkdtemp(prefix="thousand-tests-")
os.environ["THOUSAND_PACE"] = "1"
atexit.register(shutil.rmtree, os.environ["THOUSAND_DATA"], ignore_errors=True)

from portal.settings import *  # noqa: E402, F403
from portal.settings import DATA_DIR, DATABASES, STATIC_ROOT, STORAGES  # noqa: E402

# A file, not memory: the tests of races need real connections and real locks.
DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
STATIC_ROOT.mkdir()
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
