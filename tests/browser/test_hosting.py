from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE

PASSWORD = "two marriages 180"


def sign_up(page, name, button):
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name=button).click()


@pytest.mark.long
def test_a_host_takes_the_portal_over_invites_a_member_and_downloads_a_backup(portal, visitor):
    host, member = visitor(**PHONE), visitor(viewport={"width": 320, "height": 553})
    (backups := portal.folder / "data" / "backups").mkdir()
    with ZipFile(backups / "by-hand.zip", "w") as archive:
        archive.writestr("filling", bytes(1_000_000))

    host.goto(portal.wait_for(r"(http://\S+/first-admin/\S+)\n")[1])
    sign_up(host, "Host", "Become the admin")
    host.get_by_label("The portal’s name").fill("Шахматно-карточный клуб «Щука»")
    host.get_by_label("By invitation").check()
    host.get_by_role("button", name="Save").click()

    member.goto(f"{portal.url}/leaderboard/")
    expect(member.get_by_role("main")).to_contain_text("This portal is for its members.")
    member.goto(host.locator("#invitation").input_value())
    sign_up(member, "Шишкина Александра", "Create account")
    expect(member.locator("#play-now")).to_be_visible()
    assert member.evaluate("document.documentElement.scrollWidth") == 320

    host.get_by_role("link", name="Backups").click()
    host.get_by_label("Password").fill(PASSWORD)
    host.get_by_label("Password").press("Enter")
    with host.expect_download() as download:
        host.get_by_role("link", name="Download").click()
    assert download.value.path().read_bytes() == (backups / "by-hand.zip").read_bytes()
