"""`thousand verify`: whether a record's cards are the ones that its table had committed to."""

import json
import sys
from collections.abc import Iterator

from games.commands.record_files import contents, printable
from games.engine import Game, InvalidRecord, Layout, Record
from games.engine.shuffle import Proof


def verify(name: str, *, commitment: str | None = None, word: str | None = None) -> int:
    """Print the findings, and return the exit status: 1 for a mismatch, 2 if nothing could be checked.

    `commitment` and `word` are what the player noted before the game.
    """
    try:
        data = contents(name)
        game = Record.loads(data).game
        proof = Proof.read(json.loads(data).get("shuffle"), game.start.players)
    except InvalidRecord as error:
        print(f"{printable(name)}: {error.located()}", file=sys.stderr)
        return 2
    shuffle, faults = proof.shuffle, list(mismatches(game, proof))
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


def mismatches(game: Game, proof: Proof) -> Iterator[str]:
    if not proof.keeps_commitment:
        yield "the secret does not match the record's commitment"
    for check in proof.shuffle.check(game):
        if not check.matches:
            deal = f"deal {check.deal}" + (f", redeal {check.redeals}" if check.redeals else "")
            yield f"{deal} has {spelled(check.dealt)}, but the shuffle gives {spelled(check.derived)}"


def spelled(layout: Layout) -> str:
    return " / ".join(map(str, (*layout.hands, *layout.talons)))
