"""Whether a deal with real cards can have gone as somebody says. It reads no database."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, product

from django.utils.translation import gettext as _

from core.errors import Refused
from games.engine import PACK, Cards, Conventions, Marriage, Standing, Verb
from games.engine.deal import opening_of
from games.engine.rules import Rules
from games.engine.scoring import DealResult

Owners = dict[Marriage, int]

# What the talon that two players leave untaken may hold.
TWO_CARDS = frozenset(first.points + second.points for first, second in combinations(PACK, 2))
# No card is worth 1.
NO_SUCH_POINTS = frozenset({1, PACK.points - 1})


def check(result: DealResult, standing: Standing, conventions: Conventions, names: Sequence[str]) -> None:
    """Raises Refused, whose `field` is the part of the result that is at fault."""
    seats = range(standing.players)
    if result.declarer not in seats:
        raise Refused(_("Choose the declarer."), field="declarer")
    if len(result.points) != len(seats) or min(result.points) < 0:
        raise Refused(_("Give each player's points, from 0 up."), field="points")
    if result.declarer == standing.resting:
        message = _("%(name)s deals this time, and so cannot be the declarer.")
        raise Refused(message % {"name": names[result.declarer]}, field="declarer")
    _check_contract(result, standing, conventions, names)
    _check_ending(result, standing, conventions)
    _check_talon(result, standing, conventions.rules)
    if result.ended_by is Verb.PLAY:
        _check_points(result, standing, conventions, names)


def _check_contract(
    result: DealResult, standing: Standing, conventions: Conventions, names: Sequence[str]
) -> None:
    (auction, is_settled), rules = opening_of(standing, conventions), conventions.rules
    is_opening = result.contract == auction.bid
    if (is_settled and not is_opening) or (
        is_opening and auction.bid != rules.opening_bid and result.declarer != auction.bidder
    ):
        message = _("In this deal %(name)s has to play %(contract)d.")
        raise Refused(message % {"name": names[auction.bidder], "contract": auction.bid}, field="contract")
    if result.contract not in contracts(auction.bid, rules):
        message = _("The contract must be from %(low)d to %(high)d, in steps of %(step)d.")
        details = {"low": auction.bid, "high": rules.highest_bid, "step": rules.bid_step}
        raise Refused(message % details, field="contract")
    may_go_dark = conventions.dark and not (standing.barrel or standing.is_golden(conventions))
    is_below_zero = standing.scores[result.declarer] < 0
    if result.is_dark and (is_below_zero or not may_go_dark or result.contract != rules.dark_bid):
        raise Refused(_("Only a contract of 120 can be dark, and not in every deal."), field="dark")


def contracts(opening: int, rules: Rules) -> list[int]:
    return [opening, *range(rules.next_bid(opening), rules.highest_bid + 1, rules.bid_step)]


def _check_ending(result: DealResult, standing: Standing, conventions: Conventions) -> None:
    on_barrel, (_auction, is_settled) = (
        result.declarer == standing.barrel_seat,
        opening_of(standing, conventions),
    )
    if result.ended_by is Verb.CONCEDE and (
        not conventions.concession or on_barrel or is_settled or result.is_dark
    ):
        raise Refused(_("This deal cannot be conceded."), field="ended_by")
    may_forfeit = conventions.barrel_forfeit and conventions.rules.stands_still(
        result.contract, on_barrel=on_barrel
    )
    if result.ended_by is Verb.FORFEIT and not may_forfeit:
        raise Refused(_("There is no barrel attempt that may be given up in this deal."), field="ended_by")


def _check_talon(result: DealResult, standing: Standing, rules: Rules) -> None:
    is_bomb = rules.has_bomb and result.ended_by is Verb.CONCEDE
    if standing.resting is not None and not is_bomb and result.points[standing.resting] not in _talons(rules):
        message = _("No talon gives the dealer %(points)d.")
        raise Refused(message % {"points": result.points[standing.resting]}, field="points")


@cache
def _talons(rules: Rules) -> frozenset[int]:
    return frozenset(rules.dealers_points(Cards.collect(cards)) for cards in combinations(PACK, 3))


def _check_points(
    result: DealResult, standing: Standing, conventions: Conventions, names: Sequence[str]
) -> None:
    playing = {result.declarer, *standing.after(result.declarer)}
    if not result.no_trick < playing:
        raise Refused(_("Only a player can go without a trick, and somebody takes one."), field="no_trick")
    if next(ways_to_make(result, standing, conventions), None) is not None:
        return
    with_tricks = result._replace(no_trick=frozenset())
    if next(ways_to_make(with_tricks, standing, conventions), None) is not None:
        seat = max(result.no_trick, key=lambda each: result.points[each])
        message = _("%(name)s cannot have %(points)d without taking a trick.")
        raise Refused(message % {"name": names[seat], "points": result.points[seat]}, field="no_trick")
    message = _(
        "These points cannot be. They come to %(total)d, but the cards hold 120, "
        "none of them is worth 1, and each marriage counts once."
    )
    raise Refused(message % {"total": sum(result.points[seat] for seat in playing)}, field="points")


def ways_to_make(result: DealResult, standing: Standing, conventions: Conventions) -> Iterator[Owners]:
    """Each way to share the marriages out that leaves possible card points, the fewest marriages first."""
    rules, playing = conventions.rules, (result.declarer, *standing.after(result.declarer))
    total = sum(result.points[seat] for seat in playing)
    for count in range(len(rules.marriages) + 1):
        for declared in combinations(rules.marriages, count):
            if rules.card_points - total + sum(each.points for each in declared) in out_of_play(
                standing, conventions
            ):
                for seats in product(playing, repeat=count):
                    owners = dict(zip(declared, seats, strict=True))
                    if all(_is_possible(result, owners, seat, rules) for seat in playing):
                        yield owners


def out_of_play(standing: Standing, conventions: Conventions) -> frozenset[int]:
    """The card points that may be left with nobody."""
    return TWO_CARDS if standing.players == 2 and not conventions.discard else frozenset({0})


def card_points(result: DealResult, owners: Owners, seat: int) -> int:
    return result.points[seat] - sum(marriage.points for marriage, owner in owners.items() if owner == seat)


def _is_possible(result: DealResult, owners: Owners, seat: int, rules: Rules) -> bool:
    cards = card_points(result, owners, seat)
    if seat not in result.no_trick:
        return cards >= 0 and cards not in NO_SUCH_POINTS
    # A marriage needs a lead, and only the declarer has one without taking a trick.
    leads = int(seat == result.declarer and not rules.tricks_before_marriage)
    return cards == 0 and list(owners.values()).count(seat) <= leads
