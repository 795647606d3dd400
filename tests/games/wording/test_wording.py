import re

import pytest
from django.conf import settings
from django.utils import translation

from games.board.controls import OTHERS_TURN, OWN_TURN
from games.board.narration import DEEDS
from games.board.templatetags.cards import card
from games.bots import Level
from games.engine import (
    CONVENTIONS,
    PACK,
    Conventions,
    Ending,
    IllegalMove,
    Move,
    PayoutMethod,
    Phase,
    Rank,
    Reason,
    Refusal,
    Suit,
    Verb,
)
from games.wording.cards import LETTERS, SUITS, card_name
from games.wording.conventions import TEXTS
from games.wording.moves import move_name
from games.wording.payouts import METHODS
from games.wording.players import LEVELS
from games.wording.refusals import REFUSALS, explain
from games.wording.results import why_over
from games.wording.scoring import REASONS

CATALOGUES = {
    "refusals": (REFUSALS, {*Refusal}),
    "reasons": (REASONS, {*Reason}),
    "payout methods": (METHODS, {*PayoutMethod}),
    "levels": (LEVELS, {*Level}),
    "moves": (DEEDS, {*Verb, None} - {Verb.QUIET}),
    "own turn": (OWN_TURN, {*Phase} - {Phase.OVER}),
    "another's turn": (OTHERS_TURN, {*Phase} - {Phase.OVER}),
    "titles": ({key: texts[0] for key, texts in TEXTS.items()}, {*CONVENTIONS}),
    "explanations": ({key: texts[1] for key, texts in TEXTS.items()}, {*CONVENTIONS}),
}


@pytest.mark.parametrize(("texts", "keys"), CATALOGUES.values(), ids=CATALOGUES)
def test_everything_that_the_engine_names_has_words_in_both_languages(texts, keys):
    assert set(texts) == keys
    with translation.override("ru"):
        # A bid or a played card is announced with no verb.
        assert {key for key, text in texts.items() if not re.search("[а-я]", str(text))} <= {
            Verb.BID,
            Verb.PLAY,
        }


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_a_refusal_keeps_the_engines_details(language):
    with translation.override(language):
        for refusal in Refusal:
            text = explain(IllegalMove(refusal, amount=125, step=10, suit=Suit.HEARTS))

            assert ("125" in text) == ("{amount}" in refusal.value)
            assert (str(SUITS[Suit.HEARTS])[:3] in text) == ("{suit}" in refusal.value)


@pytest.mark.parametrize("ending", [*Ending, None])
@pytest.mark.parametrize("has_left", [False, True])
def test_every_ending_has_words_in_both_languages(ending, has_left):
    assert re.fullmatch("[A-Z][^а-я]+", why_over(ending, "Anna", has_left=has_left))
    with translation.override("ru"):
        assert re.search("[а-я]", why_over(ending, "Anna", has_left=has_left))


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_every_card_has_a_name_of_its_own_and_a_drawing_in_every_language(language):
    deck = (settings.STATICFILES_DIRS[0] / "cards" / "deck.svg").read_text("utf-8")
    with translation.override(language):
        faces = "".join(map(card, PACK))

        assert len(set(map(card_name, PACK))) == 24
    drawings = set(re.findall(r'#([\w-]+)"', faces))
    assert len(drawings | set(re.findall(r">(\w+)</text>", faces))) == 24 + 6
    assert drawings <= set(re.findall(r' id="([\w-]+)"', deck))


def test_polish_cards_show_their_own_letters():
    with translation.override("pl"):
        codes = re.findall(r"#letter-(\w+)", "".join(map(card, ["JS", "QS", "KS", "AS"])))

    assert [chr(int(code, 16)) for code in codes] == list("WDKA")


def test_a_letter_that_the_deck_lacks_is_set_in_type(monkeypatch):
    monkeypatch.setitem(LETTERS, Rank.JACK, "B")
    with translation.override("de"):
        assert card("JS").count(">B</text>") == 2


def test_advice_names_a_talon_as_its_button_does():
    names = [move_name(Move.parse(f"take {number}"), ["Boris"], Conventions().rules) for number in (1, 2)]

    assert names == ["take the left talon", "take the right talon"]
