"""Where the seats stand in the race to win, under a lock or an open barrel."""

from games.engine import View
from games.engine.rules import Rules


def finish_line(rules: Rules) -> int:
    """The score beyond which a contract gains nothing."""
    return rules.barrel if rules.has_barrel else rules.winning_score


def is_on_open_barrel(seat: int, view: View) -> bool:
    return view.rules.has_open_barrel and seat == view.standing.barrel_seat


def scores_only_as_declarer(seat: int, view: View) -> bool:
    return view.rules.is_locked(view.standing.scores[seat]) or is_on_open_barrel(seat, view)


def contract_to_win(seat: int, view: View) -> int | None:
    """The smallest contract that would win the game, where a seat may bid or raise to one."""
    rules = view.rules
    if is_on_open_barrel(seat, view):
        return rules.barrel_contract
    if rules.has_barrel:
        return None
    return (rules.winning_score - view.standing.scores[seat]) // (2 if view.is_golden else 1)


def would_win(seat: int, contract: int, view: View) -> bool:
    needed = contract_to_win(seat, view)
    return needed is not None and contract >= needed


def is_last_attempt(seat: int, view: View) -> bool:
    """Whether the seat falls from an open barrel unless it wins in this deal."""
    barrel = view.standing.barrel
    return is_on_open_barrel(seat, view) and barrel is not None and barrel.failed == view.rules.strikes - 1
