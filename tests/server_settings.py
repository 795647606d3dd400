"""The settings of `Portal.quick`: the real ones, but for costs that no test is about."""

import os

from portal.settings import *  # noqa: F403

STATIC_ROOT = os.environ["THOUSAND_TEST_STATIC"]
# The real hasher takes half a second on purpose.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Mail is read from the log.
SENDS_MAIL = True
