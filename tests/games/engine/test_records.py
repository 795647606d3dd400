import json

import pytest

from games.engine import CONVENTIONS, Game, IllegalMove, InvalidRecord, Record
from games.engine.errors import Fault

from .positions import USUAL, game_at, play_out

NAMES = ("Анна", "Boris", "Vera")


def record(**keys):
    return {"format": "thousand/1", "players": list(NAMES), "deals": []} | keys


def entry(*moves, **keys):
    return {"hands": list(USUAL[:3]), "talon": USUAL.talon, "moves": list(moves)} | keys


def error_in(text):
    with pytest.raises(InvalidRecord) as caught:
        Record.loads(text)
    return caught.value


CONCEDED = entry("pass", "pass", "concede")


def test_the_least_record_is_a_new_classic_game():
    assert Record.from_dict(record()) == Record(NAMES, Game.new(3))


def test_a_writer_spells_out_every_convention():
    assert list(Record(NAMES, Game.new(3)).as_dict()["conventions"]) == list(CONVENTIONS)


def test_other_keys_change_nothing():
    annotated = record(rated=True, deals=[CONCEDED | {"seed": "abc"}])
    assert Record.from_dict(annotated) == Record.from_dict(record(deals=[CONCEDED]))


def test_redealt_deals_are_kept_in_order_and_not_scored():
    hands = ["AS TS AH KH QH TH JC", USUAL.left, USUAL.right]
    redealt = entry("pass", "pass", "redeal", hands=hands, talon="9C 9D JD")
    game = Record.from_dict(record(conventions={"talon_redeal": True}, deals=[redealt] * 3 + [CONCEDED])).game
    assert [deal.ended_by for deal in game.deals] == ["redeal", "redeal", "redeal", "concede"]
    assert [outcome.number for outcome in game.sheet] == [1]


def test_moves_may_be_missing():
    assert Record.from_dict(record(deals=[{"hands": list(USUAL[:3]), "talon": USUAL.talon}])).game.turn == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_record_is_read_as_editors_save_it(encoding):
    written = Record(NAMES, play_out(game_at()))
    assert Record.loads(written.dumps().encode(encoding)) == written


def test_text_may_begin_with_a_byte_order_mark():
    assert Record.loads("\ufeff" + json.dumps(record())).players == NAMES


def test_the_size_limit_counts_bytes_and_not_letters():
    text = json.dumps(record(note="я" * 3_000_000), ensure_ascii=False)
    assert str(error_in(text)) == "the record is over 5 MB"


@pytest.mark.parametrize(
    ("text", "message", "fault"),
    [
        (b" \n", "the record is empty", Fault.SHAPE),
        (b"\xef\xbb\xbf", "the record is empty", Fault.SHAPE),
        (b'{"format": ', "not JSON: Expecting value: line 1 column 12", Fault.SYNTAX),
        ('["Анна"]'.encode("cp1251"), "not in UTF-8", Fault.ENCODING),
        pytest.param(b"[" * 100_000, "nested too deeply", Fault.SIZE, id="deep"),
        pytest.param(b"9" * 5000, "too long a number", Fault.SIZE, id="long"),
        (b"[]", "a record must be an object", Fault.SHAPE),
    ],
)
def test_a_file_that_is_no_record_is_refused(text, message, fault):
    error = error_in(text)
    assert (message in str(error), error.fault) == (True, fault)


def test_a_fault_against_the_rules_is_the_engines_own_error():
    assert isinstance(error_in(json.dumps(record(deals=[entry("bid 110")]))).fault, IllegalMove)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"format": "thousand/2"}, 'format must be "thousand/1"'),
        ({"players": ["Anna"]}, "players must have 2, 3 or 4 names, not 1"),
        ({"players": ["Anna", 2]}, "each of players must be text, not 2"),
        ({"conventions": {"gold": True}}, "unknown convention 'gold'"),
        ({"deals": None}, "deals must be a list"),
        ({"start": {"score": [0, 0, 0]}}, "unknown key 'score' in start"),
        ({"start": {"scores": [0, 0]}}, "a number for each of the 3 players"),
        ({"start": {"scores": [0, True, 0]}}, "must be a whole number, not True"),
        ({"start": {"scores": [0, -1000, 0]}}, "seat 1 must have -999 to 880"),
        ({"start": {"scores": [0, 885, 0]}}, "seat 1 must have -999 to 880"),
        ({"start": {"scores": [0, 880, 0]}}, "seat 1 must have 880 exactly when it is on the barrel"),
        ({"start": {"barrel": {"seat": 2}}}, "seat 2 must have 880 exactly when it is on the barrel"),
        ({"start": {"scores": [880, 0, 0], "barrel": {"seat": 0, "failed": 3}}}, "0 to 2 failed attempts"),
        ({"start": {"falls": [0, 3, 0]}}, "falls must hold a count from 0 to 2"),
        ({"start": {"hundred": 3}}, "hundred must be a seat from 0 to 2"),
        ({"start": {"deal": 7}, "conventions": {"deal_limit": 6}}, "deal must be from 1 to 6"),
    ],
)
def test_a_fault_in_the_heading_has_no_deal_or_move(keys, message):
    error = error_in(json.dumps(record(**keys)))
    assert (error.deal, error.move) == (None, None)
    assert message in error.located()


@pytest.mark.parametrize(
    ("deals", "located"),
    [
        (["AS"], "deal 1: a deal must be an object, not 'AS'"),
        ([entry(talon="TH JC JC")], "deal 1: JC appears twice"),
        ([entry(moves="pass")], "deal 1: moves must be a list, not 'pass'"),
        ([entry("pass"), entry()], "deal 2: the deal before this one is unfinished"),
        ([entry("pass", 105)], "deal 1, move 2: a move must be text, not 105"),
        ([entry("pass", "pass", "concede", "pass")], "deal 1, move 4: no deal is in progress"),
        ([CONCEDED, entry("fold")], "deal 2, move 1: unknown move 'fold'"),
        ([CONCEDED, entry("bid 110")], "deal 2, move 1: the next bid is 105"),
    ],
)
def test_a_fault_in_a_deal_says_where_it_is(deals, located):
    assert error_in(json.dumps(record(deals=deals))).located() == located
