import pytest
from asgiref.sync import async_to_sync

from tests.accounts.visitors import PASSWORD

CONTENT = bytes(range(256)) * 3000


@pytest.fixture(autouse=True)
def backup(folder):
    (folder.backups / "клуб.zip").write_bytes(CONTENT)
    folder.key.write_text("the key")


@async_to_sync
async def body_of(response):
    return b"".join([chunk async for chunk in response])


def test_a_download_takes_the_password_again(host):
    asked = host.get("/hosting/backups/клуб.zip").url
    assert asked.startswith("/accounts/reauthenticate/")
    host.post(asked, {"password": "a guess"})
    assert host.get("/hosting/backups/клуб.zip").url == asked

    reply = host.get(host.post(asked, {"password": PASSWORD}).url, headers={"Accept-Encoding": "gzip"})

    assert (body_of(reply), int(reply["Content-Length"])) == (CONTENT, len(CONTENT))
    assert "no-store" in reply["Cache-Control"]
    assert "клуб.zip" in host.get("/hosting/backups/").text


@pytest.mark.parametrize("name", ["..%2Fsecret-key", "..", "missing.zip"])
def test_nothing_else_can_be_had(host, name):
    host.post("/accounts/reauthenticate/", {"password": PASSWORD})

    assert host.get(f"/hosting/backups/{name}").status_code == 404
