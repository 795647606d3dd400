from itertools import count

import pytest

from tests import staging
from tests.cluster import Cluster, inside
from tests.mail_server import MailServer

METRICS_TOKEN = "sesame"


@pytest.fixture(scope="session")
def mail_server():
    with MailServer() as server:
        yield server


@pytest.fixture(scope="session")
def cluster(tmp_path_factory, mail_server):
    """Started all at once on an empty database. A test that stops a part of it starts it again."""
    variables = {"THOUSAND_METRICS_TOKEN": METRICS_TOKEN, "THOUSAND_LOG_FORMAT": "json"}
    variables["THOUSAND_SMTP_URL"] = mail_server.url()
    with Cluster(tmp_path_factory.mktemp("cluster"), **variables) as cluster:
        yield cluster


@pytest.fixture(scope="session")
def newcomers(cluster):
    """People whom no test has used: `next(newcomers)`."""
    batches = ([f"player{batch}x{n}" for n in range(12)] for batch in count())
    return (person for names in batches for person in inside(cluster, staging.people, names=names))
