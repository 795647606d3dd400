import pytest

from ratings.skill import NEWCOMER, Skill, after_game


def changes(places):
    return [skill.rating - NEWCOMER.rating for skill in after_game([NEWCOMER] * len(places), places)]


def test_newcomers_who_tie_share_what_their_places_are_worth():
    assert changes([1, 2, 3]) == [10, 3, -13]
    assert changes([1, 1, 3]) == [6, 6, -13]
    assert changes([2, 1, 2]) == [-5, 10, -5]
    assert changes([1, 1, 1, 1]) == [0, 0, 0, 0]


def test_a_tie_between_unequal_players_is_the_mean_of_each_ones_two_places():
    skills = [Skill(40, 3), NEWCOMER, Skill(10, 6), NEWCOMER]
    above, below = after_game(skills, [2, 3, 1, 4]), after_game(skills, [3, 2, 1, 4])

    tied = after_game(skills, [2, 2, 1, 4])

    assert [each.mu for each in tied] == pytest.approx(
        [(a.mu + b.mu) / 2 for a, b in zip(above, below, strict=True)]
    )
