from string import ascii_lowercase

import pytest
from django.core.exceptions import ValidationError
from django.utils import translation

from accounts.names import display_name, name_outline, validate_name


@pytest.mark.parametrize(
    "name", ["Ян", "Ёжик_7", "Олексій", "Łukasz", "a-b", "x" * 20, "Botvinnik", "Работяга"]
)
def test_ordinary_names_are_allowed(name):
    assert validate_name(name) is None


@pytest.mark.parametrize(
    ("code", "name"),
    [
        *[("length", name) for name in ["Я", "x" * 21]],
        *[("characters", name) for name in ["a b", "a/b", "..", "a@b.c", "<b>", "-x", "ab\n", "a\u200bb"]],
        *[
            ("reserved", name)
            for name in ["guest-4821", "Гость7", "COMPUTER", "Компьютер_2", "easy-bot", "Бот10"]
        ],
        *[("reserved", name) for name in ["Гocть", "Guеst", "g_u_e_s_t", "B0t", "deIeted"]],  # look-alikes
    ],
)
def test_other_names_are_refused_with_the_reason(code, name):
    with pytest.raises(ValidationError) as refusal:
        validate_name(name)
    assert refusal.value.code == code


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
    ],
)
def test_names_that_look_alike_have_one_outline(name, double):
    assert name_outline(name) == name_outline(double)


def test_names_that_can_be_told_apart_have_their_own_outlines():
    names = ["Anna", "Анна", "Ilia", "Lila", "p1_10", "p11_0", *(f"p{each}" for each in ascii_lowercase)]
    assert len(set(map(name_outline, names))) == len(names)
