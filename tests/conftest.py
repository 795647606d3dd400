import pytest
from django.core.cache import cache
from django.utils import translation
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def fresh_limits_and_language():
    cache.clear()
    with translation.override("en"):
        yield
