import re

import pytest
from playwright.sync_api import expect

from tests.browser import staging
from tests.browser.conftest import PHONE
from tests.browser.table import TablePage, register
from tests.cluster import inside

PASSWORD = "the keeper of presets"


def make_preset(page, portal):
    portal.manage(
        "createsuperuser", "--noinput", "--username=Keeper", "--email=", DJANGO_SUPERUSER_PASSWORD=PASSWORD
    )
    page.goto(f"{portal.url}/admin/tables/preset/add/")
    page.get_by_label("Name").fill("Keeper")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_label("Password").press("Enter")
    page.get_by_label("Name in English").fill("Friday club")
    page.get_by_label("Lowest stake").fill("100")
    page.get_by_label("Highest stake").fill("300")
    page.get_by_label("Payout method").select_option(label="By points scored")
    page.check("#id_dump_truck")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("was added successfully")).to_be_visible()


def skip_to_the_last_two_tricks(portal, tables):
    tables[0].wait_until(1)
    seq = inside(portal, staging.skip_to_the_last_two_tricks, table_id=tables[0].id)
    for table in tables:
        table.page.reload()
    return seq


def leaderboard(page, portal, measure):
    page.goto(f"{portal.url}/leaderboard/?by={measure}")
    rows = page.locator("tbody tr").all_inner_texts()
    return [" ".join(row.split()) for row in rows]


@pytest.mark.long
def test_three_people_play_an_admins_preset_for_a_stake(portal, visitor):
    make_preset(visitor(), portal)
    pages = anna, boris, vera = visitor(), visitor(), visitor(**PHONE)
    for page, name in zip(pages, ["Anna", "Boris", "Вера"], strict=True):
        register(page, portal.url, name)
        page.goto(f"{portal.url}/lobby/")

    anna.click("#new-table")
    anna.get_by_role("link", name="Friday club").click()
    expect(anna.get_by_label("Stake")).to_have_value("100")
    anna.get_by_label("Stake").fill("200")
    anna.get_by_label("Rated game").check()
    anna.click("#create")
    tables = [TablePage(anna)]
    for page in (boris, vera):
        expect(page.locator(".listing")).to_contain_text(re.compile(r"Rated\s+Stake 200.*Dump truck", re.S))
        page.get_by_role("button", name="Sit down").click()
        tables.append(TablePage(page))

    seq = skip_to_the_last_two_tricks(portal, tables)
    for played, table in enumerate(tables):
        table.wait_until(seq + played)
        table.move_modestly()

    # The game ends 1001, 180, 80. Boris pays 200 × 180 / 1001, and Vera 200 × 80 / 1001, rounded down.
    expect(tables[0].result).to_contain_text("You win!")
    expect(tables[2].result).to_contain_text("200 × 180 / 1001 → 35")
    changes = re.findall(r"Rating ([+−]?\d+)", tables[2].result.inner_text())
    ratings = [1500 + int(change.replace("−", "-")) for change in changes]
    assert ratings[0] > 1500 > ratings[2]

    for page, balance in zip(pages, [r"1\W?050", "965", "985"], strict=True):
        page.goto(f"{portal.url}/accounts/points/")
        expect(page.locator("#balance")).to_have_text(re.compile(rf"^\s*{balance}\b"))
    first, second, third = ratings
    assert leaderboard(visitor(), portal, "rating") == [
        f"1 Anna 1 {first}?",
        f"2 Boris 1 {second}?",
        f"3 Вера 1 {third}?",
    ]
    assert leaderboard(visitor(), portal, "points") == ["1 Anna 1 +50", "2 Вера 1 −15", "3 Boris 1 −35"]
    assert "The books balance." in portal.manage("check_books")
