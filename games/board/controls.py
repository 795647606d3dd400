"""What the reader acts with: their hand and the buttons."""

from __future__ import annotations

from itertools import zip_longest
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.board.scene import Scene
from games.engine import Card, Cards, Marriage, Move, Phase, Suit, Verb, View, points_of
from games.wording.players import Player

# Red and black alternate, so that suits do not run together in a fan.
SUIT_ORDER = (Suit.SPADES, Suit.DIAMONDS, Suit.CLUBS, Suit.HEARTS)
NO_CARDS = Cards()

OWN_TURN = {
    Phase.DARK: _("Your turn: look at your cards, or go dark"),
    Phase.AUCTION: _("Your turn: bid or pass"),
    Phase.TAKE: _("Your turn: pick a talon"),
    Phase.GIVE: _("Tap the cards to give away"),
    Phase.CONTRACT: _("Name your contract"),
    Phase.PLAY: _("Your turn: play a card"),
}
OTHERS_TURN = {
    Phase.DARK: _("%(name)s may go dark"),
    Phase.AUCTION: _("%(name)s to bid"),
    Phase.TAKE: _("%(name)s picks a talon"),
    Phase.GIVE: _("%(name)s gives cards away"),
    Phase.CONTRACT: _("%(name)s names the contract"),
    Phase.PLAY: _("%(name)s to play"),
}


class Held(NamedTuple):
    card: Card
    is_givable: bool
    is_legal: bool
    is_new: bool
    declares: Marriage | None
    may_premove: bool
    is_premove: bool


class Hand(NamedTuple):
    cards: Cards = NO_CARDS
    face_down: range = range(0)
    new: Cards = NO_CARDS
    is_giving: bool = False
    is_playing: bool = False
    legal: Cards = NO_CARDS
    # What leading each of the cards would declare.
    declarations: tuple[Marriage | None, ...] = ()
    may_premove: bool = False
    # The card that the server will play: one picked ahead, or a forced one.
    premove: Move | None = None

    @classmethod
    def of(cls, scene: Scene) -> Hand:
        view = scene.live
        if view is None or view.seat is None or view.phase is Phase.OVER:
            return cls()
        face_down, new = range(view.hand_sizes[view.seat] - len(view.hand)), NO_CARDS
        if not view.tricks:
            new = view.talon | Cards.collect(card for receiver, card in view.gifts if receiver == view.seat)
        if scene.may_premove and view.phase is Phase.PLAY:
            return cls(view.hand, face_down, new, may_premove=True, premove=scene.premove)
        if scene.plays_itself:
            return cls(view.hand, face_down, new, premove=view.legal[0])
        if not view.legal:
            return cls(view.hand, face_down, new)
        return cls(
            view.hand,
            face_down,
            new,
            is_giving=view.phase is Phase.GIVE,
            is_playing=view.phase is Phase.PLAY,
            legal=Cards.collect([move.card for move in view.legal if move.verb is Verb.PLAY]),
            declarations=() if view.trick else tuple(map(view.would_declare, view.hand)),
        )

    @property
    def fan(self) -> list[Held]:
        """The cards from left to right."""
        fan = [
            Held(
                card,
                self.is_giving,
                card in self.legal,
                card in self.new,
                declares,
                self.may_premove,
                self.premove == Move.play(card),
            )
            for card, declares in zip_longest(self.cards, self.declarations)
        ]
        return sorted(fan, key=lambda held: SUIT_ORDER.index(held.card.suit))


class Actions(NamedTuple):
    """What is being waited for and, on the reader's turn, every legal move that is not a card."""

    phase: Phase | None = None
    waiting_for: Player | None = None
    moves: tuple[Move, ...] = ()
    receivers: tuple[Player, ...] = ()
    lays_aside: bool = False
    quiet_leads: tuple[Move, ...] = ()
    # What the others would get for the reader's bomb, if a concession is one.
    bomb_share: int | None = None
    is_concession_free: bool = False
    is_locked: bool = False
    points: int | None = None
    may_declare: bool = False
    may_finish: bool = False
    plays_itself: bool = False
    may_pass_ahead: bool = False
    will_pass: bool = False
    next_game: str = ""
    is_away: bool = False
    kept_until: str = ""
    is_watching: bool = False
    why_watching: StrOrPromise = ""

    @classmethod
    def of(cls, scene: Scene) -> Actions:
        view = scene.live
        if view is None:
            return cls()
        if scene.is_paused:
            return cls()
        if scene.seat is None:
            reader = cls(is_watching=True, why_watching=scene.why_watching)
        else:
            reader = cls(
                is_away=scene.sitters[scene.seat].is_away, kept_until=scene.sitters[scene.seat].kept_until
            )
        if view.turn is None:
            return reader
        may_pass_ahead = scene.may_premove and view.phase is Phase.AUCTION
        seat, giving = view.seat, view.phase is Phase.GIVE and bool(view.legal)
        counting = view.phase is Phase.PLAY and seat != view.standing.resting and not scene.may_finish
        if view.legal and view.phase is not Phase.PLAY:
            reader = reader._with_own_standing(view, view.turn)
        return reader._replace(
            lays_aside=view.lays_aside,
            quiet_leads=tuple([move for move in view.legal if move.verb is Verb.QUIET]),
            phase=view.phase,
            waiting_for=None if view.legal else scene.players[view.turn],
            moves=tuple([move for move in view.legal if not move.cards]),
            receivers=tuple(scene.players[each] for each in view.standing.after(view.turn)) if giving else (),
            points=cls._points(view, seat) if counting and seat is not None else None,
            may_declare=bool(view.legal) and not view.trick and any(map(view.would_declare, view.hand)),
            may_finish=scene.may_finish,
            plays_itself=scene.plays_itself,
            may_pass_ahead=may_pass_ahead,
            will_pass=may_pass_ahead and scene.premove is not None,
            next_game="" if view.legal else scene.next_game,
        )

    def _with_own_standing(self, view: View, seat: int) -> Actions:
        rules, standing = view.rules, view.standing
        is_first = not standing.conceded[seat]
        return self._replace(
            bomb_share=(0 if is_first else rules.bomb_share(standing.players)) if rules.has_bomb else None,
            is_concession_free=is_first and view.conventions.free_concession,
            is_locked=view.phase is Phase.AUCTION and rules.is_locked(standing.scores[seat]),
        )

    @staticmethod
    def _points(view: View, seat: int) -> int:
        """A marriage counts from its lead, before the trick is over."""
        declared = view.trick.marriage if view.trick and view.trick.leader == seat else None
        return points_of(seat, view.tricks) + (declared.points if declared else 0)

    @property
    def prompt(self) -> str:
        if self.phase is None:
            return ""
        if self.lays_aside and self.phase is Phase.GIVE:
            if self.waiting_for:
                return _("%(name)s lays two cards aside") % {"name": self.waiting_for.label}
            return str(_("Tap two cards to lay aside"))
        if self.is_locked:
            return str(_("You are locked: bid to score"))
        if self.waiting_for:
            return OTHERS_TURN[self.phase] % {"name": self.waiting_for.label}
        if self.plays_itself:
            return str(_("Your only card plays itself"))
        if self.may_finish:
            return str(_("Your lead: you cannot lose a trick"))
        if self.may_declare:
            return str(_("Your lead: a marked card is a marriage"))
        return str(OWN_TURN[self.phase])

    @property
    def amounts(self) -> tuple[Move, ...]:
        """Bids or contracts, lowest first."""
        return tuple(move for move in self.moves if move.verb in (Verb.BID, Verb.CONTRACT))

    @property
    def offers(self) -> frozenset[str]:
        return frozenset(map(str, self.moves))
