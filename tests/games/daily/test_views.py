import re

import pytest

from accounts import clubs, friends
from accounts.models import User
from accounts.terms import FOR_GOOD
from games.daily import boards
from games.daily.models import Attempt, Day
from games.daily.page import DayPage
from tests.games.api.programs import Program
from tests.games.daily.days import begun, days_ago, finished, known_day, scored
from tests.games.tables.tables import client_of, leave, person


def board(user, query=""):
    lines = client_of(user).get(f"/daily/{query}").context["lines"]
    return [(rank, attempt.user.username, attempt.score) for rank, attempt in lines]


def test_a_stranger_plays_as_a_guest_and_a_second_press_finds_the_same_table(client, db):
    assert "Play today’s deals" in client.get("/daily/").text
    assert not Day.objects.exists()

    first, second = client.post("/daily/play/"), client.post("/daily/play/")

    attempt = Attempt.objects.get()
    assert first.url == second.url == attempt.table.get_absolute_url()
    assert attempt.user.is_guest
    assert "ask-hint" not in client.get(first.url).text


def test_the_public_board_shares_ranks_and_leaves_out_guests_the_banned_and_other_days(people, guest):
    for user, score in zip([*people, guest], [120, 200, 120, 300, 400], strict=True):
        scored(user, score)
    scored(person("Late"), 500, ago=1), scored(person("Last"), -100), begun(person("Playing"))
    User.objects.filter(username="Gleb").update(banned_until=FOR_GOOD)

    assert board(None) == [(1, "Boris", 200), (2, "Anna", 120), (2, "Вера", 120), (4, "Last", -100)]


def test_ones_own_line_follows_the_best(people, gleb, monkeypatch):
    monkeypatch.setattr(boards, "LINES_SHOWN", 2)
    for user, score in zip(people, [40, 30, 20, 10], strict=True):
        scored(user, score)

    assert board(gleb) == [(1, "Anna", 40), (2, "Boris", 30), (4, "Gleb", 10)]


def test_those_you_follow_and_your_club_have_boards_of_their_own(people, anna, boris, vera, gleb, guest):
    for user, score in zip([*people, guest], [10, 20, 30, 40, 50], strict=True):
        scored(user, score)
    friends.follow(follower=anna, player=boris)
    club = clubs.found(owner=anna, name="Friday")
    for member in (vera, guest):
        clubs.join(club_id=club.pk, user=member, invite=club.invite)

    assert board(anna, "?board=followed") == [(1, "Boris", 20), (2, "Anna", 10)]
    assert board(anna, f"?board={club.pk}") == [(1, guest.username, 50), (2, "Вера", 30), (3, "Anna", 10)]
    assert board(gleb, f"?board={club.pk}") == board(None)


def test_a_guest_sees_where_they_would_stand(trio, guest):
    for user, score in zip([*trio, guest], [-10, 110, 149, 120], strict=True):
        scored(user, score)

    result = DayPage.of_today(guest.pk).result

    assert (result.rank, result.field, result.is_on_board) == (2, 4, False)
    assert [(band.low, band.players, band.is_own) for band in result.spread] == [
        (100, 3, True),
        (50, 0, False),
        (0, 0, False),
        (-50, 1, False),
    ]


def test_the_result_has_par_the_best_replay_and_a_line_that_gives_no_score_away(anna, boris):
    best, table = scored(boris, 900), finished(begun(anna))
    own = [deal.outcome.change_of(0) for deal in table.scored_deals.all()]
    assert "still playing" in client_of(anna).get("/daily/").text
    Day.objects.update(par_by_deal=[own[0] - 20, own[1], own[2] + 5])

    page = client_of(anna).get("/daily/").text

    assert re.search(r'id="line-to-share">Thousand, the daily of \d+ \w+: 🟩🟨🟥 \+15 against par<', page)
    assert f'id="best-replay" class="button" href="/tables/{best.pk}/replay/"' in page
    assert "A streak of 1 day" in client_of(anna).get("/").text
    assert "play-daily" not in page


def test_giving_up_spends_the_try(anna):
    table = leave(begun(anna), anna)

    assert "ended with no score" in client_of(anna).post("/daily/play/", follow=True).text
    assert "To the daily" in client_of(anna).get(table.get_absolute_url()).text


@pytest.mark.parametrize("day", [str(days_ago(-2)), "2020-01-01", "2026-02-30", "0000-01-01"])
def test_a_day_that_has_no_cards_is_not_found_and_makes_no_guest(client, db, day):
    assert client.get(f"/daily/{day}/").status_code == client.post(f"/daily/{day}/play/").status_code == 404
    assert not User.objects.exists()


def test_a_day_that_was_played_stays_open_for_good(anna):
    path = known_day(ago=400).get_absolute_url()

    assert "Play unranked" in client_of(anna).get(path).text
    assert client_of(anna).post(f"{path}play/").url.startswith("/tables/")


def test_a_program_plays_and_reads_the_standings(anna):
    program, best = Program("Program"), scored(anna, 900)
    before = program.get("/daily").json()
    table_id = program.post("/daily").json()["id"]
    score = finished(Attempt.objects.get(table=table_id).table).game.scores[0]

    after = program.get("/daily").json()

    assert before["standings"] == [{"rank": 1, "name": "Anna", "score": 900, "table": None}]
    assert [tuple(line.values()) for line in after["standings"]] == [
        (1, "Anna", 900, best.pk),
        (2, "Program", score, table_id),
    ]
    assert (after["table"], after["score"], after["streak"]) == (table_id, score, 1)
    assert program.post("/daily").json() == {"id": table_id}


@pytest.mark.parametrize(
    ("language", "day"), [("en", r"\d+ [A-Z][a-z]{2}"), ("pl", r"\d+ [a-zź]{3}"), ("uk", r"\d\d\.\d\d")]
)
def test_past_days_are_dated_as_the_language_does_it(client, db, language, day):
    page = client.get("/daily/", headers={"accept-language": language}).text
    _today, yesterday, *_earlier = re.findall("<small>(.*?)</small>", page.partition('id="past-days"')[2])

    assert re.fullmatch(day, yesterday)
