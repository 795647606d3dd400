from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.table import register


def test_sign_up_log_out_reset_by_mail_and_log_in(portal, visitor):
    page = visitor(**PHONE)
    form = page.get_by_role("main")
    violations = []
    page.on("console", lambda line: "Content Security Policy" in line.text and violations.append(line.text))

    page.goto(f"{portal.url}/accounts/signup/?next=/accounts/")
    page.click("#language")
    page.get_by_role("button", name="Русский").click()
    form.get_by_label("Имя").fill("Женя")
    form.get_by_label("Почта").fill("zhenya@example.com")
    form.get_by_label("Пароль").fill("two marriages 180")
    form.get_by_role("button", name="Создать аккаунт").click()
    expect(form).to_contain_text("Вы вошли как Женя.")

    page.goto(portal.wait_for(r"(http://\S+/confirm-email/\S+)\n")[1])
    form.get_by_role("button", name="Подтвердить").click()
    expect(form).to_contain_text("zhenya@example.com")

    page.get_by_role("button", name="Аккаунт: Женя").click()
    page.locator("#account-menu").get_by_role("button", name="Выйти").click()
    page.get_by_role("banner").get_by_role("link", name="Войти").click()
    form.get_by_role("link", name="Забыли пароль?").click()
    form.get_by_label("Почта").fill("zhenya@example.com")
    form.get_by_role("button", name="Отправить ссылку").click()

    page.goto(portal.wait_for(r"Subject: Тысяча: сброс пароля\n[\s\S]*?\n(http://\S+)\n")[1])
    form.get_by_label("Новый пароль", exact=True).fill("barrel at 880")
    form.get_by_label("Новый пароль ещё раз").fill("barrel at 880")
    form.get_by_role("button", name="Сохранить пароль").click()

    form.get_by_role("link", name="Войти").click()
    form.get_by_label("Имя или почта").fill("жЕНЯ")
    form.get_by_label("Пароль").fill("barrel at 880")
    form.get_by_role("button", name="Войти").click()
    expect(page.get_by_role("button", name="Аккаунт: Женя")).to_be_visible()
    assert violations == []


@pytest.mark.long
def test_the_statement_is_in_the_readers_time(shared_portal, visitor):
    page = visitor(timezone_id="Asia/Kolkata", locale="en-GB")
    register(page, shared_portal.url, "Timely")
    page.goto(f"{shared_portal.url}/accounts/points/")

    time = page.locator("#statement time")
    at = datetime.fromisoformat(time.get_attribute("datetime")).astimezone(ZoneInfo("Asia/Kolkata"))
    expect(time).to_contain_text(f"{at.hour}:{at.minute:02}")
