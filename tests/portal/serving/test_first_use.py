import subprocess

import pytest

from tests.clients import call
from tests.server import THOUSAND, Portal


@pytest.mark.long
def test_a_token_made_before_the_first_start_works(tmp_path):
    portal = Portal.quick(tmp_path)
    token = portal.manage("create_token", "Anna", "--organiser").split()[-1]

    with portal:
        me = call(portal.url, token, "/me").json

    assert (me["name"], me["points"]) == ("Anna", 1000)


def test_the_books_of_a_folder_with_no_portal_are_not_said_to_balance(tmp_path):
    command = [THOUSAND, "manage", "check_books"]

    done = subprocess.run(command, env=Portal(tmp_path).environment, capture_output=True, text=True)

    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith(f"thousand: There is no portal in {tmp_path / 'data'}")
