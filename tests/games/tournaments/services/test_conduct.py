"""Moderators and organisers who have entered, and organisers under a sanction."""

import pytest

from accounts import ledger
from accounts.models import Action
from core.errors import Refused
from games.tournaments import services
from games.tournaments.models import Status
from tests.games.api.programs import Program
from tests.games.tables.tables import client_of
from tests.games.tournaments.builders import (
    entry_of,
    fresh,
    matches,
    organiser,
    planned,
    settle_round,
    started,
)

pytestmark = pytest.mark.django_db


def call_off(client, tournament):
    return client.post(f"{tournament.get_absolute_url()}cancel/", {"reason": "A swindle"}, follow=True)


def test_a_moderator_who_has_entered_bans_no_rival_and_leaves_the_tournament_alone(mila, anna, gleb, olga):
    tournament = planned([anna, mila.user], fee=10)

    assert "This concerns you" in mila.sanction(anna, "ban").text
    assert "This concerns you" in mila.sanction(olga, "ban").text
    assert "This concerns you" in mila.sanction(olga, "mute").text
    assert "You have entered" in call_off(mila.client, tournament).text
    assert not Action.objects.exists()
    mila.sanction(anna, "mute")
    mila.sanction(gleb, "ban")
    assert (anna.is_muted, gleb.is_banned) == (True, True)


def test_a_moderator_calls_a_tournament_off_and_it_is_logged(mila, trio, olga):
    tournament = started(trio, fee=100)
    for page in (mila.client.get(tournament.get_absolute_url()), mila.get("players/Olga/")):
        assert f"{tournament.get_absolute_url()}cancel/" in page.text

    call_off(mila.client, tournament)
    call_off(mila.client, tournament)

    assert (fresh(tournament).status, list(map(ledger.balance, trio))) == (Status.CANCELLED, [1000] * 3)
    assert list(Action.objects.values_list("kind", "player", "tournament_key")) == [
        ("cancel", olga.pk, tournament.pk)
    ]
    assert "Tournament called off" in mila.get("log/").text


@pytest.mark.parametrize("sanction", ["mute", "ban"])
def test_a_sanctioned_organiser_says_nothing_and_takes_no_fee(mila, olga, anna, sanction):
    paid, free = planned(fee=10), planned()
    mila.sanction(olga, sanction)

    with pytest.raises(Refused, match="A moderator has"):
        services.announce(tournament_id=free.pk, author=olga, text="Buy now")
    with pytest.raises(Refused, match="A moderator has"):
        services.edit(tournament_id=free.pk, author=olga, name="Buy now")
    with pytest.raises(Refused, match="A moderator has"):
        planned(name="Buy now")
    with pytest.raises(Refused, match="no new entries"):
        services.join(tournament_id=paid.pk, user=anna)
    assert "no new entries" in client_of(anna).get(paid.get_absolute_url()).text
    services.join(tournament_id=free.pk, user=anna)

    mila.sanction(olga, f"un{sanction}")
    services.join(tournament_id=paid.pk, user=anna)
    assert ledger.balance(anna) == 990


def test_a_muted_organiser_may_call_off_without_words_and_creates_nothing_by_the_api(mila):
    program, host = Program("Olga"), organiser()
    tournament = planned()
    mila.sanction(host, "mute")

    assert program.post("/tournaments", {"name": "Cup"}).status_code == 409
    assert "A swindle" not in call_off(client_of(host), tournament).text
    assert fresh(tournament).status == Status.CANCELLED


def test_an_organiser_who_plays_for_prizes_cannot_tilt_them(olga, anna, boris):
    tournament = settle_round(started([olga, anna, boris], fee=100), {"Anna": 100})
    by_olga = {"tournament_id": tournament.pk, "author": olga, "reason": "I am losing"}

    with pytest.raises(Refused, match="You have entered"):
        services.correct(match_id=matches(tournament)[0].pk, scores=[1, 2, 3], **by_olga)
    with pytest.raises(Refused, match="You have entered"):
        services.remove(entry_id=entry_of(tournament, anna).pk, **by_olga)
    with pytest.raises(Refused, match="You have entered"):
        services.cancel(**by_olga)


def test_an_organiser_who_plays_for_nothing_corrects_every_table_but_their_own(olga):
    tournament = settle_round(started([olga], bots=5), {})
    by_olga = {"tournament_id": tournament.pk, "author": olga, "reason": "A slip", "scores": [1, 2, 3]}

    services.correct(match_id=tournament.matches.exclude(results__entry__user=olga).get().pk, **by_olga)
    with pytest.raises(Refused, match="You have entered"):
        services.correct(match_id=tournament.matches.get(results__entry__user=olga).pk, **by_olga)
