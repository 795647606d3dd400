"""Nobody gains by quitting, and nobody who is banned or was never seated is paid."""

import pytest

from accounts import ledger
from games.engine import Game
from games.tournaments import export, services
from games.tournaments.models import Entry, Format, Status
from portal.privacy.deletion import delete_account
from tests.games.api.programs import Program
from tests.games.tables.tables import client_of, set_game, slam
from tests.games.tournaments import builders
from tests.games.tournaments.builders import (
    crowd,
    entry_of,
    matches,
    places,
    planned,
    prizes,
    seated,
    settle_round,
    soon,
    started,
    wait,
    withdraw,
)
from tests.games.tournaments.pages import values_in

pytestmark = pytest.mark.django_db

SCORES = {"Anna": 300, "Boris": 200, "Вера": 100}


def knockout_of_six():
    """In the break before the final, with its two players, the better one first."""
    tournament = started(crowd(6), format=Format.KNOCKOUT, fee=100, prizes="100")
    better, worse = (match.results.first().entry.user for match in matches(tournament))
    return settle_round(tournament, {better.username: 300, worse.username: 100}), better, worse


@pytest.mark.parametrize("way_out", ["withdraws", "is banned", "deletes the account"])
def test_the_finalist_who_stays_wins(mila, way_out):
    tournament, quitter, stayer = knockout_of_six()
    if way_out == "withdraws":
        withdraw(tournament, quitter)
    elif way_out == "is banned":
        mila.sanction(quitter, "ban", "hour")
    else:
        delete_account(user=quitter)

    assert "Final starts" not in client_of(stayer).get(tournament.get_absolute_url()).text
    assert wait(tournament, minutes=1).status == Status.FINISHED
    assert (places(tournament)[0], prizes(tournament)) == (stayer.username, {stayer.username: 600})


def test_nobody_wins_a_final_that_both_its_players_left():
    tournament, *finalists = knockout_of_six()
    settle_round(wait(tournament, minutes=1), {user.username: None for user in finalists})
    wait(tournament, minutes=1)

    assert [result.place for result in matches(tournament)[0].results.all()] == [2, 2]
    assert [entry_of(tournament, user).prize for user in finalists] == [0, 0]
    assert {entry_of(tournament, user).rank for user in finalists} == {2, 3}


@pytest.mark.parametrize("plan", [{"rounds": 3}, {"rounds": 1, "has_final": True}])
def test_leaders_cannot_win_by_leaving_too_few_to_play_on(trio, plan):
    tournament = settle_round(started(trio, fee=10, prizes="100", **plan), SCORES)
    withdraw(tournament, *trio[:2])
    wait(tournament, minutes=1)

    assert (places(tournament), prizes(tournament)) == (["Вера", "Anna", "Boris"], {"Вера": 30})


@pytest.mark.parametrize("plan", [{"rounds": 1}, {"format": Format.KNOCKOUT}])
def test_a_winner_who_goes_home_after_the_last_game_keeps_the_prize(trio, anna, plan):
    tournament = settle_round(started(trio, fee=10, prizes="100", **plan), SCORES)
    withdraw(tournament, anna)
    wait(tournament, minutes=1)

    assert prizes(tournament) == {"Anna": 30}


@pytest.mark.parametrize(
    ("declarers", "deals_stayed", "final", "counted"),
    [([0, 0, 0, 1], 3, 80, -120), ([0, 0, 0], 1, -120, -120), ([1, 1], 1, 400, 0)],
    ids=["score on leaving", "final score", "nought"],
)
@pytest.mark.parametrize("kind", Format.values)
def test_a_forfeit_counts_the_lowest_of_three(trio, kind, declarers, deals_stayed, final, counted):
    """Each deal is a contract of 200 and a bolt for the others. The third bolt costs 120."""
    tournament = started(trio, format=kind, rounds=1, deals=len(declarers))
    [match] = matches(tournament)
    builders.arrive(match)
    game, quitter = Game.new(3, match.table.conventions), match.table.roster[1].user
    for number, seat in enumerate(declarers, start=1):
        game = slam(game, seat, 200, moves_short=number == len(declarers))
        if number == deals_stayed:
            set_game(match.table, game)
            withdraw(tournament, quitter)
    set_game(match.table, game).scored_deals.filter(number__lte=deals_stayed).update(at=soon(-1))
    builders.play_round(tournament)

    entry = entry_of(tournament, quitter)
    assert (entry.results.get().score, entry.score, entry.points) == (final, counted, 0)


def test_a_banned_leader_is_placed_last_with_no_prize_or_trophy(mila, trio, anna):
    tournament = settle_round(started(trio, rounds=1, fee=100), SCORES)
    mila.sanction(anna, "ban", "for-good")
    wait(tournament, minutes=1)

    assert (places(tournament), prizes(tournament)) == (
        ["Boris", "Вера", "Anna"],
        {"Boris": 188, "Вера": 112},
    )
    assert not Entry.objects.trophies_of(anna)
    assert "disqualified" in client_of(None).get(tournament.get_absolute_url()).text


@pytest.mark.parametrize("actions", [["ban", "unban"], ["mute"]])
def test_a_mute_or_a_lifted_ban_costs_no_prize(mila, trio, anna, actions):
    tournament = settle_round(started(trio, rounds=1, fee=100, prizes="100"), SCORES)
    for action in actions:
        mila.sanction(anna, action)
    wait(tournament, minutes=1)

    assert prizes(tournament) == {"Anna": 300}


def test_a_start_that_is_brought_into_a_ban_leaves_the_banned_out_and_refunds_them(mila, people, anna):
    tournament = planned(people, starts_at=soon(7 * 24 * 60), fee=10)
    mila.sanction(anna, "ban", "day")
    services.start(tournament_id=tournament.pk)

    assert (seated(*matches(tournament)), ledger.balance(anna)) == ({"Boris", "Вера", "Gleb"}, 1000)


def test_a_latecomer_whose_round_never_comes_gets_the_fee_back_and_no_prize(trio, gleb):
    tournament = settle_round(started(trio, fee=100, prizes="100"), SCORES)
    services.join(tournament_id=tournament.pk, user=gleb)
    withdraw(tournament, *trio)
    wait(tournament, minutes=1)

    assert (ledger.balance(gleb), prizes(tournament)) == (1000, {"Anna": 300})


@pytest.mark.parametrize(
    ("kind", "cells"), [("swiss", ["6", "3", "forfeit"]), ("knockout", ["1", "2", "forfeit"])]
)
def test_a_forfeit_is_never_shown_as_a_place_or_as_points(trio, kind, cells):
    tournament = settle_round(started(trio, format=kind, rounds=1), SCORES | {"Anna": None})

    _heading, *lines = export.standings(tournament)
    assert [line[-1] for line in lines] == cells
    assert (
        client_of(None).get(tournament.get_absolute_url(), {"tab": "tables"}).text.count("match__earned") == 2
    )
    standings = Program("reader").get(f"/tournaments/{tournament.pk}").json()["standings"]
    assert [line["forfeits"] for line in standings] == [[], [], [1]]


def test_withdrawing_says_what_it_costs_and_a_stale_promise_of_a_refund_costs_nothing(trio, anna):
    tournament = planned(trio, fee=100, format=Format.KNOCKOUT, bots=3)
    client, path = client_of(anna), f"{tournament.get_absolute_url()}withdraw/"
    stale = client.get(path).text
    assert "Your entry fee of 100 comes back" in stale

    services.start(tournament_id=tournament.pk)

    assert "You are still in" in client.post(path, values_in(stale), follow=True).text
    assert entry_of(tournament, anna).is_playing
    page = client.get(path).text
    assert all(each in page for each in ("You lose your entry fee of 100", "You forfeit", "first place"))


def test_a_stale_page_never_takes_a_higher_fee_than_it_showed(anna):
    tournament, client = planned(fee=10), client_of(anna)
    stale = client.get(tournament.get_absolute_url()).text
    assert "Entering takes 10 from your points" in stale
    services.edit(tournament_id=tournament.pk, fee=500)

    reply = client.post(f"{tournament.get_absolute_url()}join/", values_in(stale), follow=True)

    assert "fee has changed to 500" in reply.text
    assert ledger.balance(anna) == 1000
