import pytest

from accounts.models import User
from games.puzzles.models import Answer
from tests.games.puzzles.puzzles import BID, GIVE, LEAD, RIGHT, answered, mistaken
from tests.games.replay.games import cards_on
from tests.games.tables.tables import client_of


def path_of(puzzle):
    return f"/puzzles/{puzzle.key}/"


@pytest.mark.parametrize(
    ("puzzle", "question", "seen"),
    [
        (BID, "The bid stands at 100", "KS 9S JH AC KC QC TD"),
        (GIVE, "What do you give?", "AS TS AH KH QH 9C 9D TH JC JD"),
        (LEAD, "You play for 150", "AS TS AH KH QH 9C 9D TH JC JD 9S JS"),
    ],
    ids=["bid", "give", "lead"],
)
def test_a_question_shows_what_the_seat_knows_and_nothing_of_the_answer(client, lead, puzzle, question, seen):
    page = client.get(path_of(puzzle))

    assert question in page.text
    assert cards_on(page) == set(seen.split())
    assert 'data-advised=""' in page.text
    assert client.get(f"{path_of(puzzle)}play/").url == path_of(puzzle)


def test_a_strangers_wrong_answer_is_explained_and_a_reload_earns_nothing(client, lead):
    wrong = client.post(path_of(LEAD), {"move": "play JC"}, follow=True)
    again = client.post(path_of(LEAD), {"move": "play QH"}, follow=True)

    for page in (wrong.text, again.text):
        assert "There is a better move" in page
        assert "Declare this marriage now, for 100" in page
        assert "You make 150 in 60% of deals" in page
        assert "≈ −30" in page
        assert "Just as good: king of hearts." in page
    assert Answer.objects.get().user.is_guest


def test_an_equally_good_answer_is_right(lead, anna):
    page = client_of(anna).post(path_of(LEAD), {"move": "play KH"}, follow=True)

    assert "Right!" in page.text
    assert [(each.name, each.is_right, each.is_own) for each in page.context["verdict"].choices[:2]] == [
        ("queen of hearts", True, False),
        ("king of hearts", True, True),
    ]


@pytest.mark.parametrize(
    ("move", "reason"), [("play AD", "not in your hand"), ("", "not a move"), ("\0", "not a move")]
)
def test_an_illegal_answer_is_refused_and_costs_nothing(client, lead, move, reason):
    page = client.post(path_of(LEAD), {"move": move}, follow=True)

    assert reason in page.text
    assert 'id="question"' in page.text
    assert not User.objects.exists()


def test_a_theme_is_kept_until_it_runs_out(lead, anna):
    browser = client_of(anna)
    first = browser.get("/puzzles/next/?theme=void").url
    verdict = browser.post(first, {"move": "give 9C JC"}, follow=True)

    assert first == f"{path_of(GIVE)}?theme=void"
    assert "tried all of these" in browser.get(verdict.context["next_url"], follow=True).text


def test_a_theme_that_would_tell_the_answer_cannot_be_asked_for(client, lead):
    assert client.get("/puzzles/next/?theme=marriage_and_ace").url == path_of(LEAD)
    assert [theme for theme, _name, _count in client.get("/puzzles/").context["themes"]] == [
        "void",
        "declare",
    ]


def test_the_deal_is_played_out_from_the_puzzles_position(lead, anna):
    answered(anna, LEAD, RIGHT)
    browser, path = client_of(anna), f"{path_of(LEAD)}play/"

    start = browser.get(path).context["practice"]
    led = browser.get(path, {"move": "play QH"}).context["practice"]
    followed = browser.get(path, {"trail": led.trail, "move": "next"}).context["practice"]

    assert (start.game, start.trail) == (LEAD.game, "")
    assert followed.trail == "play QH,play JH"


def test_a_mistake_is_its_owners_alone_and_recalls_what_they_played(lead, anna, boris):
    path, browser = mistaken(anna).get_absolute_url(), client_of(anna)

    assert "My mistakes: 1" in browser.get("/").text
    assert browser.get("/puzzles/mistakes/").url == path
    assert {
        client_of(user).get(each).status_code for user in (None, boris) for each in (path, f"{path}play/")
    } == {404}
    page = browser.post(path, {"move": "play QH"}, follow=True).text
    assert "put right" in page
    assert "Played in your game." in page
    assert "None of your mistakes" in browser.get("/puzzles/mistakes/", follow=True).text
