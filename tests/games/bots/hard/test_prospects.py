from dataclasses import replace

from games.bots.hard.prospects import chance_to_win, lead
from games.bots.hard.settling import Standings
from games.engine import Barrel, Conventions, Standing


def chance(scores, *, is_over=False, deal_limit=0, lock=0, bomb=False, **standing):
    standings = Standings.repeating(replace(Standing.opening(3), scores=scores, **standing), 1)
    standings.is_over[:] = is_over
    return chance_to_win(standings, 0, Conventions(deal_limit=deal_limit, lock=lock, bomb=bomb)).item()


def test_points_of_the_leader_matter_more_than_those_of_the_last():
    assert (
        chance((500, 750, 100)) < chance((500, 700, 150)) < chance((500, 700, 100)) < chance((550, 700, 100))
    )


def test_a_lead_counts_for_more_near_the_end():
    assert chance((600, 800, 600)) < chance((0, 200, 0))
    assert chance((200, 0, 0)) < chance((200, 0, 0), deal_limit=2)


def test_bolts_and_failed_attempts_count_against_a_player():
    assert chance((0, 0, 0), bolts=(2, 0, 0)) < chance((0, 0, 0), bolts=(1, 0, 0)) < chance((0, 0, 0))
    fresh, tired = (chance((880, 700, 700), barrel=Barrel(0, failed)) for failed in (0, 2))
    assert chance((760, 700, 700)) < tired < fresh


def test_a_finished_game_is_won_or_lost():
    assert chance((300, 300, 0), is_over=True) == 1
    assert chance((300, 305, 0), is_over=True) == 0


def test_the_lead_is_over_the_average_of_the_others():
    assert lead((500, 300, 100), 0) == 300


def test_a_declarer_who_reaches_1000_wins_whatever_the_others_have():
    standings = Standings.repeating(replace(Standing.opening(3), scores=(1000, 1050, 0)), 1)
    standings.is_over[:] = standings.has_won[0] = True
    assert [chance_to_win(standings, seat, Conventions(lock=900)).item() for seat in range(3)] == [1, 0, 0]


def test_under_a_lock_points_matter_most_while_they_shrink_the_contract_that_wins():
    at_800, at_890, at_980 = (chance((score, 800, 800), lock=800) for score in (800, 890, 980))
    assert at_890 - at_800 > at_980 - at_890 > 0


def test_a_free_bomb_is_worth_keeping():
    assert chance((0, 0, 0), bomb=True, conceded=(True, False, False)) < chance((0, 0, 0), bomb=True)
