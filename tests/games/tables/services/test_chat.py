import pytest

from core.errors import Refused
from core.limits import LimitExceeded
from games.tables import services
from games.tables.models import ChatLine
from tests.games.tables.tables import open_table

pytestmark = pytest.mark.postgres


def say(table, user, text="", **more):
    return services.say(table_id=table.pk, user_id=user and user.pk, text=text, **more)


def test_players_and_registered_onlookers_may_write(table, boris, gleb, guest):
    assert say(table, boris, "hi").seat == 1
    assert say(table, gleb, "hi").seat is None
    assert say(open_table(guest), guest, "hi").seat == 0


def test_strangers_and_guests_who_watch_may_not(table, guest):
    for user in (None, guest):
        with pytest.raises(Refused, match="take a seat or log in"):
            say(table, user, "hi")


def test_a_line_has_200_characters_at_most(table, anna):
    assert say(table, anna, "я" * 200).text == "я" * 200
    with pytest.raises(Refused, match="over 200 characters"):
        say(table, anna, "я" * 201)


@pytest.mark.parametrize("message", [{"text": " \n"}, {"text": "\u200b \u2060"}, {"phrase": "unknown"}])
def test_a_line_with_nothing_to_read_is_refused(table, anna, message):
    with pytest.raises(Refused, match="Write something first"):
        say(table, anna, **message)


def test_controls_and_direction_marks_go_but_emoji_stay_whole(table, anna):
    assert say(table, anna, " a\x00b\r\nc\u202ed\ud800 👩\u200d🚀 <b>").text == "a b c d 👩\u200d🚀 <b>"


def test_five_lines_in_15_seconds_is_each_persons_limit_over_all_tables(table, anna, boris):
    for _ in range(5):
        say(table, anna, phrase="hello")

    with pytest.raises(LimitExceeded):
        say(open_table(anna), anna, "more")
    say(table, boris, "hi")
    assert ChatLine.objects.count() == 6
