"""The options of `thousand arena`, its progress bar and its report."""

import argparse
import json
import sys
from collections.abc import Callable, Iterator

from games.engine import Conventions, InvalidConventions

from .matches import Match
from .players import ArenaError, enter
from .standings import CONFIDENCE, Standings, confidence_interval

BAR_WIDTH = 30
MAX_GAMES, MAX_JOBS, MAX_TIMEOUT = 100_000, 256, 3600
INTERRUPTED = 130


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "players",
        nargs="+",
        metavar="PLAYER",
        help="2 to 4 of: a level, or a program's command line in quotes",
    )
    for name, default, highest, meaning in (
        ("--games", 120, MAX_GAMES, "how many games to play"),
        ("--jobs", 1, MAX_JOBS, "how many processes play them"),
        ("--timeout", 10, MAX_TIMEOUT, "the seconds that a program has for an answer"),
    ):
        parser.add_argument(
            name, type=_up_to(highest), default=default, metavar="N", help=f"{meaning} (default: {default})"
        )
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="chooses the deals (default: 0)")
    parser.add_argument(
        "--conventions",
        type=_conventions,
        default="{}",
        metavar="JSON",
        help="as in a record: '{\"dark\": true}'",
    )


def arena(options: argparse.Namespace) -> int:
    try:
        if not 2 <= len(options.players) <= 4:
            raise ArenaError(f"a table has 2, 3 or 4 players, not {len(options.players)}")
        players = tuple(enter(name, timeout=options.timeout) for name in options.players)
        return run(Match(players, options.conventions, options.seed), games=options.games, jobs=options.jobs)
    except ArenaError as error:
        print(f"thousand arena: {error}", file=sys.stderr)
        return 1


def run(match: Match, *, games: int, jobs: int) -> int:
    """Play, report and return the exit status. An interrupted match reports the games that it finished."""
    standings = Standings([player.name for player in match.players])
    try:
        _show_progress(standings, games)
        for result in match.results(games, jobs=jobs):
            standings.add(result)
            _show_progress(standings, games)
    except KeyboardInterrupt:
        pass
    finally:
        if sys.stderr.isatty():
            print(file=sys.stderr)
    if standings.games:
        print(*_report(standings), sep="\n")
    return 0 if standings.games == games else INTERRUPTED


def _show_progress(standings: Standings, games: int) -> None:
    """A terminal's bar is redrawn in place; a log gets a line whenever the bar grows."""
    done = standings.games
    filled = BAR_WIDTH * done // games
    bar = f"[{'#' * filled:.<{BAR_WIDTH}}] {done}/{games} games, {standings.wins(0)} won by the first player"
    if sys.stderr.isatty():
        print(f"\r{bar}", end="", file=sys.stderr, flush=True)
    elif filled > BAR_WIDTH * (done - 1) // games:
        print(bar, file=sys.stderr, flush=True)


def _report(standings: Standings) -> Iterator[str]:
    games, ratings = standings.games, standings.ratings()
    width = max(map(len, ["player", *standings.names]))
    yield f"Games: {games}. Deals in a game: {standings.deals / games:.1f}."
    yield f"{'player':{width}}   wins  win rate    {CONFIDENCE:.0%} interval  rating  mean ms   p99 ms"
    for index, name in enumerate(standings.names):
        wins, (mean, p99) = standings.wins(index), standings.cost(index)
        interval = "{:.1%} to {:.1%}".format(*confidence_interval(wins, games))
        yield (
            f"{name:{width}} {wins:6} {wins / games:9.1%} {interval:>15} {ratings[name]:7}"
            f" {mean * 1000:8.2f} {p99 * 1000:8.2f}"
        )


def _up_to(highest: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not text.isdecimal() or not 1 <= int(text) <= highest:
            raise argparse.ArgumentTypeError(f"must be a whole number from 1 to {highest}, not {text!r}")
        return int(text)

    return number


def _conventions(text: str) -> Conventions:
    try:
        values = json.loads(text)
        if not isinstance(values, dict):
            raise argparse.ArgumentTypeError('must be a JSON object, such as {"dark": true}')
        return Conventions.from_dict(values)
    except json.JSONDecodeError as error:
        raise argparse.ArgumentTypeError(f"not JSON: {error}") from error
    except InvalidConventions as error:
        raise argparse.ArgumentTypeError(str(error)) from error
