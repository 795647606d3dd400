from itertools import count

import pytest

from tests import staging
from tests.cluster import Cluster, inside

METRICS_TOKEN = "sesame"


@pytest.fixture(scope="session")
def cluster(tmp_path_factory):
    """Started all at once on an empty database. A test that stops a part of it starts it again."""
    variables = {"THOUSAND_METRICS_TOKEN": METRICS_TOKEN, "THOUSAND_LOG_FORMAT": "json"}
    with Cluster(tmp_path_factory.mktemp("cluster"), **variables) as cluster:
        yield cluster


@pytest.fixture(scope="session")
def newcomers(cluster):
    """People whom no test has used: `next(newcomers)`."""
    batches = ([f"player{batch}x{n}" for n in range(12)] for batch in count())
    return (person for names in batches for person in inside(cluster, staging.people, names=names))
