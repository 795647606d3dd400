"""Where the seats stand in the race to win, under a lock or an open barrel."""

from collections.abc import Sequence

from games.engine import Rules, View


def finish_line(rules: Rules) -> int:
    """The score beyond which a contract gains nothing."""
    return rules.barrel if rules.has_barrel else rules.winning_score


def is_on_open_barrel(seat: int, view: View) -> bool:
    return view.rules.has_open_barrel and seat == view.standing.barrel_seat


def scores_only_as_declarer(seat: int, view: View) -> bool:
    return view.rules.is_locked(view.standing.scores[seat]) or is_on_open_barrel(seat, view)


def reaches_a_thousand(seat: int, points: int, view: View) -> bool:
    """Whether these deal points would end a game that has no barrel."""
    score = view.standing.scores[seat] + points * (2 if view.is_golden else 1)
    return not view.rules.has_barrel and score >= view.rules.winning_score


def would_win(seat: int, contract: int, view: View) -> bool:
    """Whether making a contract of the seat's own choosing would win the game."""
    if is_on_open_barrel(seat, view):
        return contract >= view.rules.barrel_contract
    return reaches_a_thousand(seat, contract, view)


def worth_naming(contracts: Sequence[int], view: View) -> list[int]:
    """The declarer's contracts, as far as the first that wins the game."""
    winning = [each for each in contracts if would_win(view.auction.bidder, each, view)]
    return [each for each in contracts if each not in winning[1:]]


def is_last_attempt(seat: int, view: View) -> bool:
    """Whether the seat falls from an open barrel unless it wins in this deal."""
    barrel = view.standing.barrel
    return is_on_open_barrel(seat, view) and barrel is not None and barrel.failed == view.rules.strikes - 1
