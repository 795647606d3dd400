import pytest

from accounts import ledger
from core.errors import Refused
from games.engine import Conventions, Game
from games.tables import services
from games.tables.models import Status, history
from games.tables.models.terms import Terms
from games.wording.players import Player
from tests.games.tables.tables import (
    after_one_deal,
    client_of,
    finish,
    fresh,
    leave,
    near_the_end,
    play_out,
    set_game,
    slam,
    table_of,
    tournament_table,
    wait,
)

BOTS = [Player(bot="medium", bot_number=number) for number in (3, 8)]


def start(players, *, deals=6, rated=False, **options):
    terms = Terms(conventions=Conventions(deal_limit=deals), is_rated=rated)
    return fresh(tournament_table(players=players, terms=terms, owner_path="/events/1/", **options))


def arrive(table, *people):
    for user in people:
        services.come_back(table_id=table.pk, user_id=user.pk)
    return fresh(table)


def test_an_event_table_starts_at_once_with_a_clock_and_unrated_with_computers(anna):
    table = start([anna, *BOTS], rated=True)

    assert (table.status, table.has_clock, table.is_rated) == (Status.PLAYING, True, False)
    assert [str(seat) for seat in table.roster] == ["Anna", "Bot Owl", "Bot Bear 2"]


def test_a_no_show_gets_one_moves_time_and_an_arrival_gets_the_bank(people, boris):
    assert wait(start(people[:3]), seconds=30).roster[1].away_since
    assert not wait(arrive(start(people[:3]), boris), seconds=140).roster[1].away_since


def test_a_player_who_never_came_is_placed_last(people, boris, vera):
    table = play_out(near_the_end(arrive(start(people[:3]), boris, vera)))

    assert [seat.place for seat in table.roster] == [3, 1, 2]


def test_an_event_table_plays_to_the_end_when_everyone_has_left(anna):
    table = leave(start([anna, *BOTS], deals=1), anna)
    assert table.status == Status.PLAYING

    table = play_out(table)

    assert (table.status, table.roster[0].place) == (Status.FINISHED, 3)


def test_sealed_tables_get_the_same_cards(anna, boris):
    one, other = (start([user, *BOTS], sealed_secret="round 1") for user in (anna, boris))

    assert one.game.deals[0].layout == other.game.deals[0].layout
    assert start([anna, *BOTS], sealed_secret="round 2").game.deals[0].layout != one.game.deals[0].layout


def test_a_sealed_table_is_closed_to_outsiders_and_its_record_to_all(anna, boris):
    table = start([anna, *BOTS], sealed_secret="round 1")

    def statuses(user):
        client = client_of(user)
        return [
            client.get(table.get_absolute_url() + end).status_code for end in ("", "score/", "record.json")
        ]

    assert statuses(anna) == [200, 200, 403]
    assert statuses(boris) == statuses(None) == [403, 403, 403]
    with pytest.raises(Refused):
        services.say(table_id=table.pk, user_id=boris.pk, text="I had the ace")

    services.unseal(table_id=table.pk)
    assert statuses(None) == [200, 200, 200]


def test_a_sealed_game_reaches_profiles_and_ratings_only_when_it_is_unsealed(people, anna):
    table = finish(arrive(start(people[:3], rated=True, sealed_secret="round 1"), *people))

    def shown():
        profile = client_of(None).get("/players/Anna/").context
        page = client_of(anna).get(table.get_absolute_url()).text
        assert "only three games a day" not in page
        scores = [game.own.score for game in profile["history"]]
        return (
            scores,
            profile["career"].wins,
            fresh(table).roster[0].state.shown_rating,
            'id="replay"' in page,
        )

    assert shown() == ([], 0, "1500?", False)
    for _twice in range(2):
        services.unseal(table_id=table.pk)
        assert shown() == ([1001], 1, "1510?", True)


@pytest.mark.parametrize("is_between_deals", [False, True])
def test_the_deal_in_play_or_the_next_can_be_made_the_last(people, is_between_deals):
    table = arrive(start(people[:3]), *people)
    table = (
        set_game(table, slam(Game.new(3, table.conventions), 0, 300))
        if is_between_deals
        else after_one_deal(table)
    )

    services.make_this_deal_last(table_id=table.pk)
    table = play_out(table)

    game = history.whole_game(table)
    assert (len(game.sheet), game.ending, game.scores) == (2, table.game.ending, table.game.scores)


def test_an_event_table_has_no_rematch(people, anna):
    table = finish(arrive(start(people[:3]), *people))

    with pytest.raises(Refused, match="outside a tournament"):
        services.rematch(table_id=table.pk, user=anna)


def test_an_event_table_that_is_called_off_leads_back_to_its_event(anna):
    table = start([anna, *BOTS])
    services.void_table(table_id=table.pk)

    page = client_of(anna).get(table.get_absolute_url()).text

    assert 'href="/events/1/"' in page
    assert "plays again with fresh cards" in page


def test_a_live_table_is_voided_once_and_a_finished_one_never(people, table, anna):
    staked = after_one_deal(table_of(people[:3], stake=100))

    assert [services.void_table(table_id=staked.pk) for _ in range(2)] == [True, False]
    assert (fresh(staked).status, ledger.balance(anna)) == (Status.CANCELLED, 1000)
    assert not services.void_table(table_id=finish(table).pk)
