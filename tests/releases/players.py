"""The people in every release's data."""

NAMES = ["Anna", "Boris", "Вера"]
PASSWORD = "two marriages 180"


def token_of(name):
    return f"token-of-player-{NAMES.index(name)}"


def reckless_move(legal, seat):
    """Seat 0 names the most that it may, so a game is soon over at -1000. The others do the least."""
    amounts = [move for move in legal if move.startswith(("bid", "contract"))]
    return amounts[-1] if amounts and seat == 0 else legal[0]
