"""One position of a replay: the board's regions, the open hands and the controls."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from urllib.parse import urlencode

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.board.controls import in_a_row
from games.board.deal_end import DealEnd
from games.board.felt import Contract, Middle, Taken
from games.board.narration import Narration
from games.board.plates import Plate
from games.board.scene import Scene
from games.engine import Card, Cards, Deal, Phase, points_of
from games.replay.archive import PastGame
from games.replay.positions import Position, Timeline


class Viewpoint(NamedTuple):
    """Who sits at the bottom, and whether the other hands lie open."""

    seat: int
    is_open: bool

    def query(self, at: Position) -> str:
        hands = "open" if self.is_open else "own"
        return "?" + urlencode({"deal": at.deal, "move": at.move, "seat": self.seat, "hands": hands})


class Shown(NamedTuple):
    card: Card
    is_new: bool


class Place(NamedTuple):
    plate: Plate
    cards: list[Shown]


class Step(NamedTuple):
    """A control. At either end of the game it has no `query`."""

    name: str
    label: str
    key: str
    query: str
    unit: str = ""


@dataclass(frozen=True)
class Board:
    past: PastGame
    at: Position
    viewpoint: Viewpoint

    @cached_property
    def timeline(self) -> Timeline:
        return Timeline(self.past.game)

    @cached_property
    def deal(self) -> Deal:
        return self.timeline.deal_at(self.at)

    @cached_property
    def scene(self) -> Scene:
        outcome = self.timeline.outcome_of(self.deal) if self.timeline.is_summary(self.at) else None
        return Scene.of_deal(self.deal, self.past.players, self.viewpoint.seat, outcome)

    @property
    def contract(self) -> Contract:
        return Contract.of(self.scene)

    @property
    def places(self) -> list[Place]:
        plates = (Plate.of(self.scene, seat) for seat in range(len(self.past.players)))
        if not self.viewpoint.is_open:
            return [Place(plate, []) for plate in plates]
        return [
            Place(plate, [] if plate.side == "south" else self._open_hand(plate.seat)) for plate in plates
        ]

    @property
    def hand(self) -> list[Shown]:
        is_blind = self.deal.phase is Phase.DARK and self.deal.turn == self.viewpoint.seat
        return [] if is_blind and not self.viewpoint.is_open else self._open_hand(self.viewpoint.seat)

    @property
    def middle(self) -> Middle:
        middle = Middle.of(self.scene)
        if middle.face_down and self.viewpoint.is_open:
            talons = [self.deal.talon] if self.deal.talon else self.deal.layout.talons
            return Middle(talon=tuple(card for talon in talons for card in talon))
        return middle

    @property
    def taken(self) -> Taken | None:
        """The finished trick stays on the felt until the next lead."""
        return None if self.deal.trick or self.timeline.is_summary(self.at) else Taken.of(self.scene)

    @property
    def deal_end(self) -> DealEnd | None:
        return DealEnd.of(self.scene) if self.timeline.is_summary(self.at) else None

    @property
    def caption(self) -> str:
        if self.timeline.is_summary(self.at):
            is_last = self.at.deal == len(self.past.game.deals) and not self.past.goes_on
            return _("That was the last deal.") if is_last else _("The deal is over.")
        return Narration.of(self.scene)._replace(is_my_turn=False).text

    @property
    def progress(self) -> str:
        """How near the declarer is to the contract."""
        deal = self.deal
        if deal.contract is None:
            return ""
        # The last trick may bring the cards that lay aside.
        points = deal.result.points[deal.declarer] if deal.result else points_of(deal.declarer, deal.tricks)
        return _("%(name)s: %(points)d of %(contract)d") % {
            "name": self.past.players[deal.declarer].label,
            "points": points,
            "contract": deal.contract,
        }

    @property
    def steps(self) -> list[Step]:
        line = self.timeline
        move, trick, deal = (pgettext("step", "move"), pgettext("step", "trick"), pgettext("step", "deal"))
        steps = [
            ("previous-deal", _("Previous deal"), "PageUp", line.previous_deal, deal),
            ("previous-trick", _("Previous trick"), "ArrowUp", line.previous_trick, trick),
            ("previous-move", _("Previous move"), "ArrowLeft", line.previous_move, move),
            ("next-move", _("Next move"), "ArrowRight", line.next_move, move),
            ("next-trick", _("Next trick"), "ArrowDown", line.next_trick, trick),
            ("next-deal", _("Next deal"), "PageDown", line.next_deal, deal),
        ]
        return [
            Step(name, label, key, "" if (to := step(self.at)) == self.at else self.viewpoint.query(to), unit)
            for name, label, key, step, unit in steps
        ]

    @property
    def switches(self) -> list[Step]:
        seat, is_open = self.viewpoint
        turned = Viewpoint((seat + 1) % len(self.past.players), is_open)
        label = _("Hide the other hands") if is_open else _("Open all hands")
        return [
            Step(
                "hide-hands" if is_open else "open-hands",
                label,
                "H",
                Viewpoint(seat, not is_open).query(self.at),
            ),
            Step("next-seat", _("Next seat"), "S", turned.query(self.at)),
        ]

    @property
    def query(self) -> str:
        return self.viewpoint.query(self.at)

    def _open_hand(self, seat: int) -> list[Shown]:
        deal = self.deal
        new = Cards() if deal.tricks else deal.hands[seat] - deal.layout.hands[seat]
        return [Shown(card, card in new) for card in in_a_row(deal.hands[seat])]
