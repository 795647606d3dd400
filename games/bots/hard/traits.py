"""What a quick player notices about a card: its place in its suit, and the circumstances of playing it.

Roles count clockwise from the declarer, who is 0. Situations are plain tuples, because a play-out makes one
for every card; `circumstances` puts them into words.
"""

from functools import cache
from typing import Any

from .masks import ACES, CARD, HIGHER, MARRIAGE_OF, QUEENS, SUIT_OF, married_queens

Situation = tuple[Any, ...]

DECLARER = 0
RICH_TRICK = 10


def giving(hand: int) -> Situation:
    return "give", hand & hand >> 1 & QUEENS != 0, min((hand & ACES).bit_count(), 2)


def leading(role: int, hand: int, out: int, trump: int, may_declare: bool) -> Situation:
    marriages = (hand & hand >> 1 & QUEENS).bit_count()
    return "lead", role, trump, out & trump != 0, marriages, may_declare, marriages and hand & ACES != 0


def following(
    role: int, hand: int, out: int, trump: int, led: int, leader: int, winner: int, beaters: int, pot: int
) -> Situation:
    married = hand & hand >> 1 & QUEENS != 0
    if hand & led:
        may_be_ruffed = led != trump and out & trump != 0
        return "follow", role, leader, winner, married, beaters & led, pot >= RICH_TRICK, may_be_ruffed
    if hand & trump:
        return "ruff", role, leader, winner, married, beaters & trump, pot >= RICH_TRICK, out & trump != 0
    return "discard", role, leader, winner, married, 0, out & beaters & led == 0, trump != 0


def circumstances(situation: Situation, card: int, players: int) -> tuple[str, ...]:
    """The situation in words, as it bears on one card. `players` counts those who play the deal."""
    match situation:
        case "give", married, aces:
            return "give", f"give to {players - 1}", f"give with {aces} aces{_if(married, 'married')}"
        case "lead", role, trump, trumps_out, marriages, may_declare, has_ace:
            act = "lead trump" if card & trump else "lead side suit" if trumps_out else "lead"
            holding = f"with {min(marriages, 2)} marriages{_if(not may_declare, 'too early')}"
            return (
                "any lead",
                f"{act}{_if(trumps_out, 'trumps out')}{_if(trump, 'trumps made')}",
                f"{act} as {role} of {players}{_if(not may_declare, 'first')}",
                f"{act} {holding}{_if(has_ace, 'ace in hand')}",
            )
    verb, role, leader, winner, married, beaters, is_tempting, trumps_matter = situation
    act = f"{verb} {'over' if card & beaters else 'under'}"
    whom = "partner" if DECLARER not in (role, winner) else "defender" if role == DECLARER else "declarer"
    following_role = (role + 1) % players
    is_last = following_role == leader
    place = f"last of {players}" if is_last else "before declarer" if following_role == DECLARER else "second"
    return (
        f"{act}{_if(married, 'married')}",
        f"{act} {whom}, {place}",
        f"{act} {whom}{_if(is_tempting, 'master led' if verb == 'discard' else 'rich trick')}",
        f"{act}{_if(is_last, 'last')}{_if(trumps_matter, 'trumps about')}",
    )


@cache
def traits(card: int, held: int, out: int) -> tuple[str, ...]:
    """A card's place in its suit, of which `held` are in hand and `out` are yet to be seen."""
    top = 1 << held.bit_length() - 1
    above, above_top = (min((out & HIGHER[each]).bit_count(), 2) for each in (card, top))
    length, below = min(held.bit_count(), 4), min((held & card - 1).bit_count(), 2)
    status = "loser" if above else "master"
    found = [
        f"rank {CARD[card].rank}",
        f"{above} above, {below} below",
        f"{status} of {min(length, 3)}, {min(out.bit_count(), 4)} out",
    ]
    if card != top:
        found.append(f"one of {length} under a card with {above_top} above")
    pair, points = MARRIAGE_OF[SUIT_OF[card] & QUEENS]
    if married_queens(held) and card & pair:
        found += [f"married {CARD[card].rank}, {status}", f"marriage of {points}"]
    elif married_queens(held):
        found.append(f"{status} beside a marriage")
    elif card & pair and out & pair:
        found.append("half a marriage")
    elif out & pair == pair:
        found.append(f"{status} against a marriage")
    return tuple(found)


def _if(condition: object, words: str) -> str:
    return f", {words}" if condition else ""
