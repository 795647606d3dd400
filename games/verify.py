"""`thousand verify`: whether a record's cards are the ones that its table had committed to."""

import json
import sys
from collections.abc import Iterator

from games.engine import Game, InvalidRecord, Layout, Record, Shuffle
from games.engine.shuffle import WORD
from games.record_files import contents, printable


def verify(name: str, *, commitment: str | None = None, word: str | None = None) -> int:
    """Print the findings, and return the exit status: 1 for a mismatch, 2 if nothing could be checked.

    `commitment` and `word` are what the player noted before the game.
    """
    try:
        data = contents(name)
        game = Record.loads(data).game
        shuffle, stated = read_shuffle(json.loads(data).get("shuffle"), game.start.players)
    except InvalidRecord as error:
        print(f"{printable(name)}: {error.located()}", file=sys.stderr)
        return 2
    faults = list(mismatches(game, shuffle, stated))
    if commitment is not None and commitment.strip().lower() != shuffle.commitment:
        faults.append("the secret does not match the commitment that you noted")
    if word is not None and word not in shuffle.words:
        faults.append("your word is not among the record's words")
    for fault in faults:
        print(f"MISMATCH: {fault}")
    if faults:
        return 1
    print(f"Commitment: {shuffle.commitment}")
    print(f"Words: {', '.join(word or '(none)' for word in shuffle.words)}")
    print(f"OK: the secret matches the commitment, and every deal ({len(game.deals)}) follows from it.")
    return 0


def read_shuffle(data: object, players: int) -> tuple[Shuffle, str]:
    """A record's `shuffle`, and the commitment that it states."""
    if not isinstance(data, dict):
        raise InvalidRecord('the record has no "shuffle": only records from a table have one')
    secret, commitment, words = data.get("secret"), data.get("commitment"), data.get("words")
    if secret is None:
        raise InvalidRecord("the record has no secret yet: download it again once the game is over")
    if not (isinstance(secret, str) and secret.isprintable() and isinstance(commitment, str)):
        raise InvalidRecord("shuffle.secret and shuffle.commitment must be text")
    if not isinstance(words, list) or len(words) != players:
        raise InvalidRecord(f"shuffle.words must have a word for each of the {players} players")
    if not all(isinstance(word, str) and WORD.fullmatch(word) for word in words):
        raise InvalidRecord("each of shuffle.words must be up to 32 Latin letters and digits")
    return Shuffle(secret, tuple(words)), commitment


def mismatches(game: Game, shuffle: Shuffle, commitment: str) -> Iterator[str]:
    if shuffle.commitment != commitment.lower():
        yield "the secret does not match the record's commitment"
    for check in shuffle.check(game):
        if not check.matches:
            deal = f"deal {check.deal}" + (f", redeal {check.redeals}" if check.redeals else "")
            yield f"{deal} has {spelled(check.dealt)}, but the shuffle gives {spelled(check.derived)}"


def spelled(layout: Layout) -> str:
    return " / ".join(map(str, (*layout.hands, *layout.talons)))
