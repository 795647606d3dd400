import os
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured

from portal import environment
from tests.cluster import succeed
from tests.server import THOUSAND

POSTGRES, REDIS = "postgres://ann:hunter2@127.0.0.1/club", "redis://:hunter2@127.0.0.1/0"


@pytest.mark.parametrize(
    ("database", "redis", "complaint"),
    [
        (POSTGRES, "", "REDIS_URL is not set"),
        ("", REDIS, "DATABASE_URL is not set"),
        ("mysql://ann:hunter2@127.0.0.1/club", REDIS, "DATABASE_URL must look like"),
        (POSTGRES, ":hunter2@127.0.0.1", "REDIS_URL must look like"),
        (POSTGRES, "redis://:hunter2@127.0.0.1/cards", "REDIS_URL must look like"),
        (POSTGRES, "redis://:hunter2#@127.0.0.1/0", "REDIS_URL must look like"),
        ("postgres://ann:hunter2@127.0.0.1:x/club", REDIS, "DATABASE_URL cannot be read"),
        ("postgres://ann:hunter2@127.0.0.1", REDIS, "the name of a database"),
    ],
)
def test_a_bad_pair_of_servers_is_named_without_its_password(monkeypatch, database, redis, complaint):
    monkeypatch.setenv("DATABASE_URL", database)
    monkeypatch.setenv("REDIS_URL", redis)

    with pytest.raises(ImproperlyConfigured, match=complaint) as refusal:
        environment.postgres(environment.server_urls()[0])

    assert "hunter2" not in str(refusal.value)


def test_settings_may_come_with_quotes_spaces_and_capitals(monkeypatch):
    typed = {
        "DATABASE_URL": f'"{POSTGRES}"',
        "REDIS_URL": " 'Redis://:hunter2@127.0.0.1/0'\r",
        "THOUSAND_PROXY": '"On"',
        "THOUSAND_PACE": "0,5",
        "THOUSAND_LOG_FORMAT": "'JSON' ",
        "THOUSAND_MAIL_FROM": '"Cards, Inc" <club@example.com>',
    }
    for name, value in typed.items():
        monkeypatch.setenv(name, value)

    assert environment.server_urls() == (POSTGRES, REDIS)
    assert environment.flag("THOUSAND_PROXY") is True
    assert environment.number("THOUSAND_PACE", 1) == 0.5
    assert environment.choice("THOUSAND_LOG_FORMAT", "plain", "json") == "json"
    assert environment.text("THOUSAND_MAIL_FROM") == typed["THOUSAND_MAIL_FROM"]


def test_an_empty_key_is_named_with_the_way_on(tmp_path):
    (tmp_path / "secret-key").touch()

    with pytest.raises(ImproperlyConfigured, match=r"secret-key is empty\. Delete it"):
        environment.secret_key(tmp_path)


def test_an_unknown_choice_is_refused_with_the_known_ones(monkeypatch):
    monkeypatch.setenv("THOUSAND_LOG_FORMAT", "xml")

    with pytest.raises(ImproperlyConfigured, match="one of plain, json, not 'xml'"):
        environment.choice("THOUSAND_LOG_FORMAT", "plain", "json")


def test_a_data_folder_that_is_a_file_is_refused(monkeypatch, tmp_path):
    (tmp_path / "club.zip").touch()
    monkeypatch.setenv("THOUSAND_DATA", str(tmp_path / "club.zip"))

    with pytest.raises(ImproperlyConfigured, match="as the data folder: It is a file"):
        environment.data_folder()


def test_a_key_that_cannot_be_read_is_named(tmp_path):
    (tmp_path / "secret-key").mkdir()

    with pytest.raises(ImproperlyConfigured, match=r"Cannot use .*secret-key: Is a directory"):
        environment.secret_key(tmp_path)


def test_those_who_start_together_make_one_private_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        keys = set(pool.map(environment.secret_key, [tmp_path] * 8))

    assert [len(key) >= 50 for key in keys] == [True]
    assert (tmp_path / "secret-key").stat().st_mode & 0o077 == 0


@pytest.mark.long
def test_behind_a_proxy_the_deployment_checks_are_clean():
    variables = {**os.environ, "DJANGO_SETTINGS_MODULE": "portal.settings", "THOUSAND_PROXY": "1"}

    assert "no issues" in succeed([THOUSAND, "manage", "check", "--deploy"], variables)
