from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import clubs, ledger
from core.errors import Refused
from games.seasons import turnover
from games.seasons.company import keep_company
from games.seasons.counting import Finisher, placings_of
from games.seasons.jobs import keep_time
from games.seasons.models import Game, Standing
from games.seasons.standings import head_to_head, standings_of
from games.seasons.web.race import Race
from ratings.models import Career
from tests.games.seasons.builders import played, points, running
from tests.games.tables.tables import client_of, finish, race, table_of
from tests.games.tournaments import builders as tournaments


def test_a_table_counts_by_place_and_leaves_ratings_and_points_alone(club, trio, anna):
    before = ledger.balance(anna)
    played(club, trio)
    finish(table_of(trio))

    assert points(running(club)) == {"Anna": 5, "Boris": 3, "Вера": 1}
    assert not Career.objects.filter(rated_games__gt=0).exists()
    assert ledger.balance(anna) == before


def test_ties_share_visitors_take_a_place_and_one_member_is_not_enough(club, anna, boris, gleb):
    def earned(*finishers):
        return [
            (each.place, each.points) for each in placings_of([Finisher(*each) for each in finishers], club)
        ]

    assert earned((anna.pk, 1), (boris.pk, 1), (None, 3)) == [(1, 4), (1, 4)]
    assert earned((gleb.pk, 1), (anna.pk, 2), (boris.pk, 4)) == [(2, 3), (3, 1)]
    assert earned((anna.pk, 1), (gleb.pk, 2), (None, 3)) == []


def test_a_tournament_counts_once_by_its_ranks(club, trio, anna, classic):
    cup = tournaments.services.create(
        organiser=anna, club=club, preset=classic, name="Cup", rounds=1, deals=1
    )
    for user in trio:
        tournaments.services.join(tournament_id=cup.pk, user=user)
    tournaments.services.start(tournament_id=cup.pk)
    tournaments.play_out(cup)

    assert points(running(club)) == dict(zip(tournaments.places(cup), [5, 3, 1], strict=True))
    assert Game.objects.get().kind == "tournament"


def test_equal_points_go_by_wins_and_then_share_the_rank_and_the_trophy(club, anna, boris, vera):
    played(club, [anna, boris, vera])
    played(club, [vera, boris, anna])
    turnover.end_season(club_id=club.pk, user=anna, number=1)

    podium = [(line.rank, str(line.user), line.points) for line in Standing.objects.on_podium()]
    assert podium == [(1, "Anna", 6), (1, "Вера", 6), (3, "Boris", 6)]
    assert "Friday Aces" in client_of(boris).get("/players/Anna/").text


def test_ending_twice_ends_one_season_and_an_empty_one_cannot_be_ended(club, trio, anna, boris):
    played(club, trio)
    for _twice in range(2):
        turnover.end_season(club_id=club.pk, user=anna, number=1)

    assert (running(club).number, set(points(running(club)).values())) == (2, {0})
    assert boris.notifications.get(kind="club").path == f"/clubs/{club.pk}/seasons/1/"
    with pytest.raises(Refused, match="No game"):
        turnover.end_season(club_id=club.pk, user=anna, number=2)


def test_a_game_across_the_boundary_belongs_to_the_season_in_which_it_ends(club, anna, boris, vera):
    played(club, [anna, boris, vera])
    late = table_of([vera, boris, anna], club_id=club.pk)
    club.seasons.update(ends_at=timezone.now())

    finish(late)

    assert points(club.seasons.get(number=1)) == {"Anna": 5, "Boris": 3, "Вера": 1}
    assert points(running(club)) == {"Вера": 5, "Boris": 3, "Anna": 1}


def test_a_season_ends_on_its_date_unless_nobody_has_played(club, trio):
    def after_its_date():
        club.seasons.update(ends_at=timezone.now() - timedelta(seconds=1))
        keep_time.run("")
        assert running(club).ends_at > timezone.now() + timedelta(weeks=12)
        return running(club).number

    assert after_its_date() == 1
    played(club, trio)
    assert after_its_date() == 2


def test_whoever_leaves_drops_out_of_the_running_table_but_not_a_past_one(club, trio, anna, boris):
    played(club, trio)
    turnover.end_season(club_id=club.pk, user=anna, number=1)
    played(club, trio)
    clubs.leave(club_id=club.pk, user=boris)

    assert ["Boris" in points(season) for season in club.seasons.order_by("number")] == [True, False]


def test_head_to_head_the_race_and_the_file(club, anna, boris, vera):
    for order in ([anna, boris, vera], [boris, anna, vera], [anna, vera, boris]):
        played(club, order)
    season = running(club)
    standings = standings_of(season)

    assert head_to_head(season, boris, standings) == [(anna, 1, 0, 2), (vera, 2, 0, 1)]
    # Anna has 5, 8 and 13 points, on a scale to 16.
    assert Race.of(season, standings).lines[0][1] == "0.0,100.0 33.3,68.8 66.7,50.0 100.0,18.8"
    file = client_of(vera).get(f"{season.get_absolute_url()}standings.csv").content.decode("utf-8-sig")
    assert file.splitlines() == [
        "Place,Player,Points,Games,Wins",
        "1,Anna,13,3,2",
        "2,Boris,9,3,1",
        "3,Вера,5,3,0",
    ]


def test_two_who_keep_the_company_at_once_make_one_club(transactional_db, classic, anna, boris, guest):
    table = finish(table_of([anna, boris, guest], preset_id=classic.pk))

    first, second = race(
        *(lambda user=user: keep_company(table_id=table.pk, user=user) for user in (anna, boris))
    )

    assert first == second
    assert list(points(running(first)).values()) == [5, 3, 1]
    assert guest.notifications.filter(kind="club", path=first.get_absolute_url()).exists()
