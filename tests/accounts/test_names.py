from io import StringIO
from string import ascii_lowercase
from unicodedata import normalize
from urllib.parse import quote

import pytest
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.test import Client
from django.urls import reverse
from django.utils import translation

from accounts.names import display_name, name_outline, validate_name
from tests.accounts.visitors import log_in, logged_in, sign_up


@pytest.mark.parametrize(
    "name", ["Ян", "Ёжик_7", "Олексій", "Łukasz", "a-b", "x" * 20, "Botvinnik", "Работяга", "Gościński"]
)
def test_ordinary_names_are_allowed(name):
    assert validate_name(name) is None


@pytest.mark.parametrize(
    ("code", "name"),
    [
        *[("length", name) for name in ["Я", "x" * 21]],
        *[
            ("characters", name)
            for name in ["Βοτ", "ʙoᴛ", "'a", "a/b", "..", "a@b.c", "<b>", "-x", "a\0b", "a\u200bb"]
        ],
        *[
            ("reserved", name)
            for name in ["guest-4821", "Гость7", "COMPUTER", "Компьютер_2", "easy-bot", "Бот10"]
        ],
        *[("reserved", name) for name in ["Гocть", "Guеst", "g_u_e_s_t", "B0t", "deIeted"]],  # look-alikes
        *[
            ("reserved", name)
            for name in [
                "Bot Fox",
                "Бот\u00a0Лиса",
                "B.o.t Fox",
                "Bot.Fox",
                "Bøt Fox",
                "6от Лиса",
                "Open seat",
            ]
        ],
        *[
            ("reserved", name)
            for name in [
                "Guest 4821",
                "Гость 4821",
                "Gość 7",
                "GoscAnna",
                "guest-anna",
                "Deleted player",
                "Удаленный игрок",
            ]
        ],
    ],
)
def test_other_names_are_refused_with_the_reason(code, name):
    with pytest.raises(ValidationError) as refusal:
        validate_name(name)
    assert refusal.value.code == code


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_nobody_may_take_a_name_that_the_portal_shows_in_any_language(language):
    with translation.override(language):
        shown = [display_name("guest-7"), display_name("deleted-7"), translation.gettext("Open seat")]
        shown += [translation.gettext("Bot %(name)s") % {"name": "Fox"}]
        shown += [translation.pgettext("reserved name", "computer")]

    for name in shown:
        with pytest.raises(ValidationError) as refusal:
            validate_name(name)
        assert refusal.value.code == "reserved", name


def test_only_a_guests_name_is_translated():
    assert display_name("guest-4821") == "Guest 4821"
    with translation.override("ru"):
        assert display_name("guest-4821") == "Гость 4821"
        assert display_name("Anna") == "Anna"


@pytest.mark.parametrize(
    ("name", "double"),
    [
        ("Anna", "\N{CYRILLIC CAPITAL LETTER A}nna"),
        ("Anna", "\N{CYRILLIC SMALL LETTER A}nna"),
        ("Вера", "Bepa"),
        ("Ivan", "lvan"),
        ("Oleg", "0leg"),
        ("Алёна", "Алена"),
        ("Зоя", "3оя"),
        ("Anna", "Anna."),
        ("O'Neil", "O’Neil"),
        ("O'Neil", "ONeil"),
        ("Anna_K", "Anna  K."),
        ("Stefan", "Ștefan"),
    ],
)
def test_names_that_look_alike_have_one_outline(name, double):
    assert name_outline(name) == name_outline(double)


def test_names_that_can_be_told_apart_have_their_own_outlines():
    names = ["Anna", "Анна", "Ilia", "Lila", "p1_10", "p11_0", *(f"p{each}" for each in ascii_lowercase)]
    assert len(set(map(name_outline, names))) == len(names)


def test_a_program_may_be_called_a_bot_but_not_as_the_portals_own_are():
    assert validate_name("bot1", may_be_program=True) is None
    with pytest.raises(ValidationError, match="computer player"):
        validate_name("Bot Fox", may_be_program=True)


@pytest.mark.parametrize(
    ("typed", "stored", "login"),
    [
        (" Анна \u00a0Петровна ", "Анна Петровна", "анна  петровна"),
        ("O’Neil", "O’Neil", "o'neil"),
        ("Мар'яна", "Мар'яна", "МАРʼЯНА"),
        ("Ґалаґан Їжак-Є", "Ґалаґан Їжак-Є", "ґАЛАҐАН їжак-є"),
        ("Ștefan", "Ștefan", "şTEFAN"),
        ("Żaneta Łoś", "Żaneta Łoś", "ŻANETA ŁOŚ"),
        (normalize("NFD", "Nguyễn Thị Minh Khai"), "Nguyễn Thị Minh Khai", "NGUYỄN THỊ MINH KHAI"),
        ("Алёна К.", "Алёна К.", "АЛЕНА к."),
        ("Семен", "Семен", normalize("NFD", "семён")),
    ],
)
@pytest.mark.postgres
def test_a_name_as_people_have_it_signs_up_logs_in_and_has_its_pages(db, client, typed, stored, login):
    sign_up(Client(), typed)
    log_in(client, login)
    call_command("create_token", login, stdout=(output := StringIO()))
    bearer = {"Authorization": f"Bearer {output.getvalue().split()[-1]}"}

    assert logged_in(client).username == stored
    assert client.get(reverse("player", args=[stored])).context["player"].username == stored
    assert client.get(f"/api/v1/players/{quote(login)}", headers=bearer).json()["name"] == stored
