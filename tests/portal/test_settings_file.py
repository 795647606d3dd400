import os

import pytest
from django.core.exceptions import ImproperlyConfigured

from portal import environment, settings_file

MEANT = {"THOUSAND_HOSTS": "тысяча.рф", "THOUSAND_SMTP_URL": "smtp://a:$x y\\=@mail.example"}
CLEAN = "".join(f"{name}={value}\n" for name, value in MEANT.items())


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", " \r\n\r\n"),
        "# A comment\n" + CLEAN.replace("THOUSAND", "  export THOUSAND").strip(),
        "".join(f'{name} = "{value}"\n' for name, value in MEANT.items()),
    ],
)
def test_it_is_read_as_people_save_it(tmp_path, text):
    (file := tmp_path / "settings.env").write_bytes(text.encode())

    assert settings_file.read(file) == MEANT


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"A=1\nsmtp://a:sesame@b\n", "Line 2 of"),
        (CLEAN.encode("cp1251"), "UTF-8"),
        (CLEAN.encode("utf-16"), "UTF-8"),
    ],
)
def test_what_cannot_be_read_is_named_and_not_quoted(tmp_path, content, complaint):
    (file := tmp_path / "settings.env").write_bytes(content)

    with pytest.raises(ImproperlyConfigured, match=complaint) as refusal:
        settings_file.read(file)

    assert "sesame" not in str(refusal.value)


def test_the_environment_wins(tmp_path, monkeypatch):
    (file := tmp_path / "settings.env").write_text("A=file\nB=file\n")
    monkeypatch.setattr(os, "environ", {"THOUSAND_SETTINGS": str(file), "A": "shell"})

    environment.read_settings_file()

    assert (os.environ["A"], os.environ["B"]) == ("shell", "file")
