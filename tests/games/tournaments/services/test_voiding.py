"""A voided table counts for nobody, and its game is played again."""

import pytest
from django.contrib.auth.models import Permission

from games.tables import services as tables
from games.tables.models import Table
from games.tournaments import services
from games.tournaments.models import Format, Result, Status
from games.tournaments.pages.banner import Banner
from ratings.models import Game
from tests.games.tables.tables import client_of
from tests.games.tournaments import builders
from tests.games.tournaments.builders import advance, entry_of, matches, started, time_left, wait, withdraw
from tests.portal.moderation.moderators import Moderator

pytestmark = pytest.mark.django_db


def void(*voided):
    for match in voided:
        tables.void_table(table_id=match.table_id)


def names(match):
    return list(map(str, match.table.roster))


@pytest.mark.parametrize("kind", Format.values)
def test_tables_that_are_all_voided_are_dealt_afresh_with_a_whole_rounds_time(trio, kind):
    tournament = wait(started(trio, bots=3, format=kind, deals=2, round_minutes=20, fee=10), minutes=20)
    before = matches(tournament)
    void(*before)

    tournament, after = advance(tournament), matches(tournament)

    assert (tournament.status, tournament.round, tournament.scored_round, time_left(tournament)) == (
        Status.PLAYING,
        1,
        0,
        20,
    )
    assert list(map(names, after)) == list(map(names, before))
    assert {(match.table.status, match.table.conventions.deal_limit) for match in after} == {("playing", 2)}
    secrets = {match.table.secret for match in after}
    assert secrets.isdisjoint(match.table.secret for match in before)
    assert len(secrets) == (1 if kind == Format.DUPLICATE else 2)
    assert builders.play_round(tournament).scored_round == 1
    assert set(Game.objects.values_list("key", flat=True)) == {match.table_id for match in after}


@pytest.mark.parametrize("count", [2, 3])
def test_a_voided_duplicate_table_stays_sealed_and_spoils_no_comparison(count):
    tournament = started(bots=3 * count, format=Format.DUPLICATE)
    voided, *sound = matches(tournament)
    for match in sound:
        builders.play(match)
    void(voided)

    advance(tournament)
    assert Table.objects.filter(is_sealed=True).count() == count + 1
    builders.play_round(tournament)

    assert not Table.objects.filter(is_sealed=True).exists()
    assert sum(result.points for result in voided.results.all()) == 9
    assert sum(result.points for result in Result.objects.filter(match__in=sound)) == 9 * len(sound)


def test_whoever_left_before_or_after_the_voiding_still_forfeits(people, anna, boris):
    tournament = started(people)
    [match] = matches(tournament)
    tables.leave_table(table_id=match.table_id, user_id=anna.pk)
    void(match)
    withdraw(tournament, boris)

    builders.play_round(advance(tournament))

    assert [entry_of(tournament, user).results.get().is_forfeit for user in people] == [
        True,
        True,
        False,
        False,
    ]


def test_the_form_and_both_logs_say_so_and_the_banner_leads_to_the_new_table(mila, trio, anna):
    tournament = started(trio)
    path, banner = f"tables/{matches(tournament)[0].table_id}/", Banner.of(anna.pk, "/")
    assert "play it again with fresh cards" in mila.get(path).text

    mila.post(path)

    assert "plays it again with fresh cards" in mila.get("log/").text
    log = client_of(None).get(tournament.get_absolute_url(), {"tab": "log"}).text
    assert "Round 1, table 1: the game was voided, and is played again" in log
    assert Banner.of(anna.pk, "/").version != banner.version
    assert Banner.of(anna.pk, "/").calls[0].match.table.status == "playing"


def test_a_tournament_that_is_called_off_replays_nothing_and_opens_every_table(trio):
    tournament = started(trio, bots=3, format=Format.DUPLICATE)
    void(matches(tournament)[0])
    advance(tournament)

    services.cancel(tournament_id=tournament.pk, author=tournament.organiser, reason="Flood")

    assert list(Table.objects.values_list("status", "is_sealed")) == [("cancelled", False)] * 3


def test_a_moderator_who_has_entered_voids_none_of_its_tables_even_in_the_admin(trio):
    rival = Moderator("Rival", is_staff=True)
    rival.user.user_permissions.add(Permission.objects.get(codename="change_table"))
    tournament = started(trio)
    services.join(tournament_id=tournament.pk, user=rival.user)
    key = matches(tournament)[0].table_id

    assert "This concerns you" in rival.post(f"tables/{key}/").text
    action = {"action": "call_off", "_selected_action": key}
    assert "This concerns you" in rival.client.post("/admin/tables/table/", action, follow=True).text
    assert Table.objects.get().status == "playing"
