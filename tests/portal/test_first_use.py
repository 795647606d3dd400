from tests.clients import call
from tests.server import Portal


def test_a_token_made_before_the_first_start_works(tmp_path):
    portal = Portal(tmp_path)
    token = portal.manage("create_token", "Anna", "--organiser").split()[-1]

    with portal:
        me = call(portal.url, token, "/me").json

    assert (me["name"], me["points"]) == ("Anna", 1000)
