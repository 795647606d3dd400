"""Whole games, in which everything that each reader receives is searched for cards that they may not know."""

import json
import re
from dataclasses import replace
from itertools import product

import pytest
from django.conf import settings
from django.utils import translation

from games.bots import stand_in_move
from games.engine import PACK, Ending, Game, Phase, Record, Verb
from games.tables.domain import snapshots
from games.tables.models import Status, history
from games.wording.cards import LETTERS as CARD_LETTERS
from games.wording.cards import card_name
from tests.extent import extent
from tests.games.tables.tables import client_of, fresh, move, near_the_end, person, step, table_of

LANGUAGES = list(dict(settings.LANGUAGES))
CODE = re.compile(r"\b(9|J|Q|K|T|10|A)([SCDH]\b|[♠♣♦♥])")
# A signature and the push key are random base64, in which "-JH-" turns up now and then.
RANDOM = re.compile(r'(?<=\w:)[\w-]{43}"|data-push-key="[\w-]{87}"')
LETTERS = str.maketrans("♠♣♦♥", "SCDH")


def names_of_cards():
    names = {}
    for language in LANGUAGES:
        with translation.override(language):
            names |= {card_name(card).lower(): str(card) for card in PACK}
            courts = product(CARD_LETTERS.items(), "♠♣♦♥")
            names |= {f"{own}{pip}".lower(): rank + pip.translate(LETTERS) for (rank, own), pip in courts}
    return names


NAMES = names_of_cards()


def cards_in(text):
    text = RANDOM.sub("", text)
    lowered = text.lower()
    codes = {rank.replace("10", "T") + suit.translate(LETTERS) for rank, suit in CODE.findall(text)}
    # From a word's start: the Polish "as pik" is also the end of "pas pik".
    return codes | {
        code for name, code in NAMES.items() if name in lowered and re.search(rf"\b{name}", lowered)
    }


def test_a_card_is_found_beside_a_signature_but_not_in_it():
    assert cards_in(f'<input value="5e:1xj7eV:JH-{"x" * 40}" data-card="9S">') == {"9S"}


def is_talon_hidden(deal):
    verbs = {turn.move.verb for turn in deal.history}
    at_the_hundred = deal.conventions.hidden_talon and not deal.declarer_on_barrel
    return Verb.BID not in verbs and (Verb.DARK in verbs or at_the_hundred)


def may_know(deal, seat):
    """Worked out from the rules and the whole deal, not from the engine's view, which is under test."""
    if deal.phase is Phase.OVER:
        return set(map(str, PACK))
    known = [play.card for trick in (*deal.tricks[-1:], deal.trick) for play in trick.plays]
    if seat is not None and not (deal.phase is Phase.DARK and seat == deal.turn):
        known += deal.hands[seat]
    if seat == deal.declarer or not is_talon_hidden(deal):
        known += deal.talon
    known += [gift.card for gift in deal.gifts if seat in (deal.declarer, gift.receiver)]
    known += deal.aside if seat == deal.declarer else []
    return set(map(str, known))


class Reader:
    def __init__(self, connect, table, user, seat, language):
        self.seat, self.client = seat, client_of(user)
        self.client.cookies["django_language"] = language
        self.connect = lambda: connect(table, user, query=f"language={language}")
        self.socket = self.connect()
        self.seen = set()

    def scan(self, table, source, text):
        found = cards_in(text)
        leaked = found - may_know(table.game.deals[-1], self.seat)
        assert not leaked, f"{source} shows {sorted(leaked)} to seat {self.seat}"
        assert table.status != Status.PLAYING or table.secret not in text
        self.seen |= found

    def hear(self, table):
        self.scan(table, "a push", "".join(self.socket.until_seq(table.seq)))

    def look_around(self, table):
        self.socket.close()
        self.socket = self.connect()
        self.scan(table, "the first state", "".join(self.socket.until_seq(table.seq)))
        for path in [table.get_absolute_url(), f"{table.get_absolute_url()}score/"]:
            self.scan(table, path, self.get(path))

    def get(self, path):
        response = self.client.get(path)
        assert response.status_code == 200
        return response.text


def scan_public_pages(table, staff):
    for path in ["/lobby/", "/admin/tables/table/", f"/admin/tables/table/{table.pk}/change/"]:
        text = staff.get(path)
        assert table.pk in text or table.status == Status.FINISHED
        assert not cards_in(text)
        assert table.secret not in text
    game, text = history.whole_game(table), staff.get(f"{table.get_absolute_url()}record.json")
    assert Record.loads(text).game.deals == tuple(deal for deal in game.deals if deal.phase is Phase.OVER)
    if game.in_play:
        assert not cards_in(json.dumps(json.loads(text) | {"deals": []}, ensure_ascii=False))
        assert table.secret not in text


def play_on(table):
    """Where talons can be hidden, the first deal goes at 100 and the second is dark."""
    game = table.game
    if game.turn is None or not game.conventions.hidden_talon:
        return step(table)
    if game.in_play.phase is Phase.DARK and game.standing.deal == 2:
        return move(table, "dark")
    return move(table, str(stand_in_move(game.view(game.turn))))


def scan_game(connect, table, people, play=play_on):
    """Play to the end, scanning. Gives the readers: the seats, an onlooker and an admin."""
    users = [*enumerate(people), (None, None), (None, person("Admin", is_staff=True, is_superuser=True))]
    readers = [
        Reader(connect, table, user, seat, LANGUAGES[index % len(LANGUAGES)])
        for index, (seat, user) in enumerate(users)
    ]
    looked_at = set()
    while True:
        for reader in readers:
            reader.hear(table)
        deal = table.game.deals[-1]
        kind = (is_talon_hidden(deal), deal.is_dark, deal.declarer_on_barrel, deal.ended_by)
        moment = (deal.phase, *kind, len(deal.tricks) > 2, table.status)
        if moment not in looked_at:
            looked_at.add(moment)
            for reader in readers:
                reader.look_around(table)
            scan_public_pages(table, readers[-1])
        if table.status != Status.PLAYING:
            return readers
        table = play(table)


@pytest.mark.parametrize(
    ("size", "secretive"), extent(usual=[(2, False), (4, True)], full=[*product([2, 3, 4], [False, True])])
)
def test_nobody_receives_a_hidden_card(connect, people, size, secretive):
    conventions = {"deal_limit": 2, "hidden_talon": secretive, "dark": secretive, "discard": not secretive}
    table = table_of(people[:size], conventions, is_public=True)

    readers = scan_game(connect, table, people[:size])

    deals = history.whole_game(fresh(table)).deals
    assert any(deal.is_dark for deal in deals) == is_talon_hidden(deals[0]) == secretive
    played = {str(play.card) for deal in deals for trick in deal.tricks for play in trick.plays}
    assert played
    assert all(reader.seen >= played for reader in readers)


@pytest.mark.long
def test_nobody_receives_a_hidden_card_in_a_whole_game_with_every_rare_move(connect, people):
    rare = ["dark", "hidden_talon", "talon_redeal", "barrel_forfeit", "ace_marriage", "golden"]
    table = table_of(people[:3], dict.fromkeys(rare, True), is_public=True)
    untried = {Verb.DARK, Verb.CONCEDE, Verb.REDEAL, Verb.FORFEIT}

    def try_each_once(table):
        for choice in table.game.legal_moves:
            if choice.verb in untried:
                untried.remove(choice.verb)
                return move(table, str(choice))
        return step(table)

    scan_game(connect, table, people[:3], try_each_once)

    assert (untried, fresh(table).game.ending) == (set(), Ending.BARREL)


def test_nobody_receives_a_hidden_card_in_a_staked_win_from_the_barrel(connect, people):
    table = near_the_end(table_of(people[:3], stake=100, is_rated=True, is_public=True), moves_short=26)

    def win_at_once(table):
        """The medium player would give the wrong cards, and need ten more deals."""
        return move(table, "give AS TS" if table.game.in_play.phase is Phase.GIVE else None)

    scan_game(connect, table, people[:3], extent(usual=win_at_once, full=play_on))

    assert fresh(table).game.scores[0] == 1001


@pytest.mark.parametrize(
    "leak",
    [
        lambda view, deal: replace(view, hand=deal.hands[0]) if view.seat == 1 else view,
        lambda view, deal: replace(view, talon=deal.talon),
    ],
    ids=["another hand", "a hidden talon"],
)
def test_the_scan_catches_a_leaking_view(connect, people, monkeypatch, leak):
    honest = Game.view
    monkeypatch.setattr(Game, "view", lambda game, seat: leak(honest(game, seat), game.deals[-1]))
    table = table_of(people[:3], {"deal_limit": 1, "hidden_talon": True}, is_public=True)

    with pytest.raises(AssertionError, match=r"shows \[.+\] to seat 1"):
        scan_game(connect, table, people[:3])


def test_the_scan_catches_the_live_deal_in_the_record(connect, people, monkeypatch):
    monkeypatch.setattr(history, "finished_deals", history.whole_game)

    with pytest.raises(AssertionError, match="Deal"):
        scan_game(connect, table_of(people[:3], is_public=True), people[:3])


def test_the_scan_reads_codes_and_names_in_both_languages(table):
    assert cards_in('<i id="held-QH">10♠ Ace of clubs, валет бубен, HAS TCP') == {"QH", "TS", "AC", "JD"}
    assert len(cards_in(snapshots.dump(table.game))) == 24
