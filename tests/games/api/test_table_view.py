import re
from random import Random

import pytest

from games.engine import Phase, Verb
from games.tables import services
from games.tables.models import Status, Table
from tests.extent import extent
from tests.games.api.programs import Program, stored


def known_to(seat, deal):
    """The rules' "Who sees what", from the whole deal and without the engine's view."""
    cards = [*deal.trick.cards, *(deal.tricks[-1].cards if deal.tricks else [])]
    if seat is not None and not (deal.phase is Phase.DARK and deal.turn == seat):
        cards += deal.hands[seat]
    if deal.talon_is_shown or seat == deal.declarer:
        cards += deal.talon
    cards += [card for receiver, card in deal.gifts if seat in (receiver, deal.declarer)]
    if deal.ended_by is Verb.REDEAL:
        cards += deal.hand
    return set(map(str, cards))


def cards_in(reply):
    return set(re.findall(r"\b[9JQKTA][SCDH]\b", reply.text))


@pytest.mark.parametrize("size", extent(usual=[3], full=[2, 3, 4]))
def test_no_reply_holds_a_hidden_card_during_a_whole_game(vera, settings, size):
    settings.THOUSAND_PACE = 0
    programs, random = [Program(f"player{seat}") for seat in range(size)], Random(size)
    conventions = {"deal_limit": size, "hidden_talon": True, "dark": True, "concession": False}
    path = programs[0].open_table("me", *["open"] * (size - 1), conventions=conventions)
    Table.objects.update(secret="the same cards in every run")
    for seat, program in enumerate(programs[1:], 1):
        assert cards_in(program.post(f"{path}/seat")) <= set(program.get(path).json()["hand"]), seat

    while (table := stored(path)).status == Status.PLAYING:
        deal, turn = table.game.deals[-1], table.game.turn
        replies = {seat: program.get(path) for seat, program in [*enumerate(programs), (None, vera)]}
        for seat, reply in replies.items():
            assert cards_in(reply) == known_to(seat, deal)
            assert bool(reply.json()["legal"]) == (seat is not None and seat == turn)
            assert table.secret not in reply.text
        if turn is None:
            services.act_when_due(table_id=table.id, seq=table.seq)
            continue
        move = {"seq": table.seq, "move": random.choice(replies[turn].json()["legal"])}
        reply = programs[turn].post(f"{path}/moves", move)
        assert cards_in(reply) == known_to(turn, stored(path).game.deals[-1])

    view = vera.get(path).json()
    assert (view["status"], view["scores"]) == ("finished", [seat.score for seat in table.roster])
    assert view["places"] == [1 + sum(other > own for other in view["scores"]) for own in view["scores"]]
