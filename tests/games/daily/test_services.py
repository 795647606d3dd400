import pytest

from core.errors import Refused
from core.jobs.queue import run_next
from games.bots import Level
from games.daily import deals, services
from games.daily.days import PAST_DAYS, streak_of
from games.daily.models import Attempt, Day, today
from games.tables import services as tables
from games.tables.models import Status, Table
from games.tables.models.leavers import wait_before_rated
from portal.succession import move_guest
from ratings.models import Game
from tests.games.daily.days import SECRET, begun, days_ago, finished, played_on, scored
from tests.games.tables.tables import after_one_deal, fresh, leave, race


def test_everybody_gets_the_same_cards_in_the_same_seat_and_another_day_has_others(anna, guest):
    own, others = (services.play(user=user, when=today()) for user in (anna, guest))
    older = services.play(user=anna, when=days_ago(1))

    assert own.game.deals == others.game.deals != older.game.deals
    assert [seat.user or seat.bot for seat in others.roster] == [guest, "medium", "medium"]


def test_there_is_one_try_whether_it_is_in_play_finished_or_given_up(anna, boris):
    table, given_up = begun(anna), leave(after_one_deal(begun(boris)), boris)

    assert begun(anna) == table == finished(table) == begun(anna)
    assert (begun(boris), given_up.status) == (given_up, Status.CANCELLED)
    assert list(Attempt.objects.order_by("pk").values_list("score", flat=True)) == [
        fresh(table).game.scores[0],
        None,
    ]
    assert not Game.objects.exists()
    assert not wait_before_rated(boris.pk)


def test_two_tabs_and_two_people_at_once_get_a_table_each_with_one_days_cards(transactional_db, anna, boris):
    found = race(*[lambda user=user: services.play(user=user, when=today()) for user in (anna, anna, boris)])

    assert found[0] == found[1] != found[2]
    assert {table.secret for table in Table.objects.all()} == {Day.objects.get().secret}


def test_it_allows_no_hint_no_pause_and_no_rematch(anna):
    table = begun(anna)
    for refused in (tables.hint, tables.ask_to_pause):
        with pytest.raises(Refused):
            refused(table_id=table.pk, user_id=anna.pk)
    with pytest.raises(Refused):
        tables.rematch(table_id=finished(table).pk, user=anna)


def test_a_game_begun_before_midnight_counts_for_its_own_day(anna, monkeypatch):
    with monkeypatch.context() as yesterday:
        when = days_ago(1)
        yesterday.setattr(services, "today", lambda: when)
        late = begun(anna, ago=1)

    assert begun(anna, ago=1) == late
    finished(late)
    next_days = begun(anna)

    assert list(Attempt.objects.counted().values_list("day", "table")) == [(when, late.pk)]
    assert Attempt.objects.get(table=next_days).is_ranked


def test_a_past_day_is_unranked_and_can_be_played_again(anna):
    first = finished(begun(anna, ago=3))

    assert first != begun(anna, ago=3) == begun(anna, ago=3)
    assert not Attempt.objects.filter(is_ranked=True).exists()


@pytest.mark.parametrize("ago", [-1, PAST_DAYS])
def test_tomorrow_and_a_distant_day_that_nobody_played_have_no_cards(anna, ago):
    with pytest.raises(Day.DoesNotExist):
        services.play(user=anna, when=days_ago(ago))


@pytest.mark.long
def test_par_is_what_the_hard_player_scores_in_that_seat(anna, settings, monkeypatch):
    settings.JOBS_COMPUTE_IN_POOL = False
    monkeypatch.setattr(deals, "new_secret", lambda: SECRET)
    table = services.play(user=anna, when=today())

    assert run_next("default")
    assert Day.objects.get().par == played_on(table, Level.HARD).game.scores[0]


def test_an_attempt_that_was_in_play_at_a_restore_is_not_ranked_and_is_still_the_only_one(anna):
    table = begun(anna)
    tables.after_restore()

    assert finished(table) == begun(anna)
    assert not Attempt.objects.counted().exists()


@pytest.mark.parametrize(
    ("days", "streak"), [([], 0), ([0], 1), ([1, 2], 2), ([0, 1, 2, 4], 3), ([2, 3], 0)], ids=str
)
def test_a_streak_lasts_until_a_whole_day_is_missed(anna, days, streak):
    for ago in days:
        scored(anna, 100, ago)

    assert streak_of(anna.pk) == streak


def test_a_guest_who_logs_in_brings_their_days_but_no_second_try(guest, anna):
    scored(guest, 50, ago=1), scored(guest, 300), scored(anna, 100)

    move_guest(guest=guest, account=anna)

    assert sorted(anna.daily_attempts.counted().values_list("score", flat=True)) == [50, 100]
    assert streak_of(anna.pk) == 2


def test_a_guests_day_keeps_its_rank_beside_the_accounts_late_try(guest, anna):
    scored(guest, 50, ago=1), begun(anna, ago=1)

    move_guest(guest=guest, account=anna)

    assert [attempt.score for attempt in anna.daily_attempts.counted()] == [50]


def test_a_guests_day_stays_in_the_streak_though_the_account_gave_its_own_try_up(guest, anna):
    scored(guest, 300), leave(begun(anna), anna)
    Attempt.objects.filter(table=begun(anna, ago=1)).update(score=50)

    move_guest(guest=guest, account=anna)

    assert (streak_of(anna.pk), anna.daily_attempts.counted().count()) == (1, 0)
