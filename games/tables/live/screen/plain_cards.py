"""Four moves in five are a card that declares nothing, in a deal that goes on.

Such a card changes a few fields of a reader's regions, which costs far less than making them anew.
A test holds the two ways equal.
"""

from __future__ import annotations

from typing import NamedTuple

from games.board.controls import NO_CARDS, Actions, Hand, Prompt
from games.board.felt import Middle, Spread, Taken
from games.board.narration import Narration
from games.board.plates import Fan, Plate
from games.engine import Cards, Deal, Move, Phase, Trick, Verb, points_of, premoves
from games.tables.domain import wishes
from games.tables.domain.state import SeatState, TableState

from .notes import Turn, countdown
from .regions import Regions


class PlainCard(NamedTuple):
    """It holds the whole deal, of which a reader must get only their own hand and what lies open."""

    table: TableState
    deal: Deal
    mover: int
    # The trick that the card went to.
    trick: Trick
    is_taken: bool
    countdown: tuple[str, str]

    @classmethod
    def of(cls, table: TableState) -> PlainCard | None:
        deal = table.game.deals[-1]
        (mover, move), is_taken = deal.history[-1], not deal.trick.plays
        if move.verb is not Verb.PLAY or table.paused_at or table.clock.is_slow:
            return None
        trick = deal.tricks[-1] if is_taken else deal.trick
        if trick.marriage and len(trick.plays) == 1:
            return None
        return cls(table, deal, mover, trick, is_taken, countdown(table, table.seats[deal.turn]))

    def added_to(self, old: Regions, own: SeatState | None) -> Regions | None:
        """`own` is the reader's seat, if they have one. None for a reader whose controls are not plain."""
        if own and (own.premove or own.left_at):
            return None
        table, deal, plates = self.table, self.deal, old.plates
        seat, meaning = own and own.number, ""
        next_player = plates[deal.turn].badge.sitter.player
        if own and seat == deal.turn:
            hand, actions = self._on_turn(old)
        else:
            if own and not own.is_automatic:
                meaning = premoves.meaning_in_play(deal, own.number, deal.hands[own.number])
            hand = old.hand if own is None else self._held(old, own.number, may_premove=bool(meaning))
            prompt = Prompt(Phase.PLAY, next_player, old.actions.is_away, deal.lays_aside)
            actions = self._offering(old, seat, prompt)
        is_mine, may_skip = actions.prompt.is_mine, bool(own) and table.people == [own]
        mover, winner = plates[self.mover].badge.sitter.player, next_player if self.is_taken else None
        card, spread = self.trick.plays[-1].card, Spread(self.trick, tuple([plate.side for plate in plates]))
        return Regions(
            old.frame,
            old.facts,
            Turn(table.seq, is_mine, old.turn.sheet, *self.countdown, meaning, may_skip and not is_mine),
            Narration(verb=Verb.PLAY, mover=mover, card=card, trick_winner=winner, is_my_turn=is_mine),
            (Middle(), Taken(spread, plates[deal.turn].side))
            if self.is_taken
            else (Middle(trick=spread), old.felt[1]),
            hand,
            actions,
            tuple([self._plate(plate, seat) for plate in plates]),
        )

    def _held(
        self, old: Regions, seat: int, *, may_premove: bool = False, premove: Move | None = None
    ) -> Hand:
        new = NO_CARDS if self.deal.tricks else old.hand.new
        return Hand(self.deal.hands[seat], new=new, may_premove=may_premove, premove=premove)

    def _on_turn(self, old: Regions) -> tuple[Hand, Actions]:
        table, deal = self.table, self.deal
        legal, forced = table.game.legal_moves, wishes.wished_move(table)
        hand = self._held(old, deal.turn, premove=forced)
        leads, tricks_done = deal.hand if self.is_taken else (), len(deal.tricks)
        declares = tuple([deal.rules.declared_by(card, deal.hand, tricks_done=tricks_done) for card in leads])
        if not forced:
            cards = Cards.collect([move.card for move in legal if move.verb is Verb.PLAY])
            hand = Hand(hand.cards, new=hand.new, is_playing=True, legal=cards, declarations=declares)
        prompt = Prompt(
            Phase.PLAY,
            is_away=old.actions.is_away,
            lays_aside=deal.lays_aside,
            may_declare=any(declares),
            may_finish=self.is_taken and len(wishes.claim_of(table)) > 1,
            plays_itself=forced is not None,
        )
        return hand, self._offering(old, deal.turn, prompt, legal)

    def _offering(
        self, old: Regions, seat: int | None, prompt: Prompt, legal: tuple[Move, ...] = ()
    ) -> Actions:
        deal, shown = self.deal, old.actions
        if seat is None:
            return shown._replace(prompt=prompt)
        if prompt.may_finish or seat == deal.standing.resting:
            points = None
        elif shown.points is None or (self.is_taken and seat in (deal.turn, self.trick.leader)):
            points = points_of(seat, deal.tricks)
        else:
            points = shown.points
        return Actions(
            prompt,
            tuple([move for move in legal if not move.cards]) if legal else (),
            quiet_leads=tuple([move for move in legal if move.verb is Verb.QUIET]) if legal else (),
            points=points,
            may_finish=prompt.may_finish,
            is_away=shown.is_away,
            kept_until=shown.kept_until,
        )

    def _plate(self, old: Plate, reader: int | None) -> Plate:
        seat, side, badge, fan, marks, _was_on_turn = old
        is_on_turn = seat == self.deal.turn
        if seat != self.mover and not is_on_turn:
            return old
        if seat == self.mover and seat != reader:
            fan = Fan(side, fan.cards[:-1])
        if is_on_turn and self.is_taken:
            marks = marks._replace(tricks=(marks.tricks or 0) + 1)
        return Plate(seat, side, badge, fan, marks, is_on_turn)
