"""What the reader acts with: their hand and the buttons."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import compress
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


def in_a_row(cards: Iterable[Card]) -> list[Card]:
    return sorted(cards, key=lambda card: (SUIT_ORDER.index(card.suit), card.index))


class Held(NamedTuple):
    card: Card
    is_givable: bool
    is_new: bool
    declares: Marriage | None
    is_premove: bool
    is_ahead: bool
    is_enabled: bool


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
    def classes(self) -> str:
        if self.is_playing:
            return "hand hand--playing"
        if self.is_giving:
            return "hand hand--giving"
        return "hand hand--ahead" if self.may_premove else "hand"

    @property
    def enabled(self) -> Cards:
        return self.cards if self.is_giving or self.may_premove else self.legal

    @property
    def marked(self) -> Cards:
        """The cards that show more than their faces."""
        if self.is_giving:
            return self.cards
        if not (self.premove or any(self.declarations)):
            return self.new
        declaring = compress(self.cards, self.declarations)
        return self.new | Cards.collect([*declaring, *(self.premove.cards if self.premove else ())])

    def held(self, card: Card) -> Held:
        declares = dict(zip(self.cards, self.declarations, strict=False)).get(card)
        is_premove = self.premove is not None and card in self.premove.cards
        return Held(
            card,
            self.is_giving,
            card in self.new,
            declares,
            is_premove,
            self.may_premove,
            card in self.enabled,
        )

    @property
    def fan(self) -> list[Held]:
        """The cards from left to right."""
        return [self.held(card) for card in in_a_row(self.cards)]


class Prompt(NamedTuple):
    """What is being waited for."""

    phase: Phase | None = None
    waiting_for: Player | None = None
    is_away: bool = False
    lays_aside: bool = False
    is_locked: bool = False
    may_declare: bool = False
    may_finish: bool = False
    plays_itself: bool = False

    @classmethod
    def of(cls, scene: Scene, view: View, *, is_away: bool) -> Prompt:
        if view.turn is None:
            return cls(is_away=is_away)
        if not view.legal:
            return cls(view.phase, scene.players[view.turn], is_away, view.lays_aside)
        return cls(
            view.phase,
            is_away=is_away,
            lays_aside=view.lays_aside,
            is_locked=view.phase is Phase.AUCTION and view.rules.is_locked(view.standing.scores[view.turn]),
            may_declare=not view.trick and any(map(view.would_declare, view.hand)),
            may_finish=scene.may_finish,
            plays_itself=scene.plays_itself,
        )

    @property
    def is_mine(self) -> bool:
        return self.phase is not None and not (self.waiting_for or self.plays_itself)

    @property
    def text(self) -> StrOrPromise:
        if self.is_away:
            return _("You are away: a computer plays for you")
        if self.phase is None:
            return ""
        if self.lays_aside and self.phase is Phase.GIVE:
            if self.waiting_for:
                return _("%(name)s lays two cards aside") % {"name": self.waiting_for.label}
            return _("Tap two cards to lay aside")
        if self.is_locked:
            return _("You are locked: bid to score")
        if self.waiting_for:
            return OTHERS_TURN[self.phase] % {"name": self.waiting_for.label}
        if self.plays_itself:
            return _("Your only card plays itself")
        if self.may_finish:
            return _("Your lead: you cannot lose a trick")
        if self.may_declare:
            return _("Your lead: a marked card is a marriage")
        return OWN_TURN[self.phase]


class Actions(NamedTuple):
    """The prompt and, on the reader's turn, every legal move that is not a card."""

    prompt: Prompt = Prompt()
    moves: tuple[Move, ...] = ()
    receivers: tuple[Player, ...] = ()
    lays_aside: bool = False
    quiet_leads: tuple[Move, ...] = ()
    # What the others would get for the reader's bomb, if a concession is one.
    bomb_share: int | None = None
    is_concession_free: bool = False
    points: int | None = None
    may_finish: bool = False
    may_pass_ahead: bool = False
    will_pass: bool = False
    next_game: str = ""
    is_away: bool = False
    kept_until: str = ""
    is_watching: bool = False
    why_watching: StrOrPromise = ""

    @classmethod
    def of(cls, scene: Scene) -> Actions:
        view, seat = scene.live, scene.seat
        if view is None or scene.is_paused:
            return cls()
        if seat is None:
            return cls(
                Prompt.of(scene, view, is_away=False), is_watching=True, why_watching=scene.why_watching
            )
        sitter, may_pass_ahead = scene.sitters[seat], scene.may_premove and view.phase is Phase.AUCTION
        is_counting = view.phase is Phase.PLAY and seat != view.standing.resting and not scene.may_finish
        actions = cls(
            Prompt.of(scene, view, is_away=sitter.is_away),
            quiet_leads=tuple([move for move in view.legal if move.verb is Verb.QUIET]),
            moves=tuple([move for move in view.legal if not move.cards]),
            points=cls._points(view, seat) if is_counting else None,
            may_finish=scene.may_finish,
            may_pass_ahead=may_pass_ahead,
            will_pass=may_pass_ahead and scene.premove is not None,
            next_game="" if view.legal or view.turn is None else scene.next_game,
            is_away=sitter.is_away,
            kept_until=sitter.kept_until,
        )
        return (
            actions._before_play(scene, view, seat)
            if view.legal and view.phase is not Phase.PLAY
            else actions
        )

    def _before_play(self, scene: Scene, view: View, seat: int) -> Actions:
        rules, standing = view.rules, view.standing
        is_first, receivers = (
            not standing.conceded[seat],
            standing.after(seat) if view.phase is Phase.GIVE else (),
        )
        return self._replace(
            receivers=tuple(scene.players[each] for each in receivers),
            lays_aside=view.lays_aside,
            bomb_share=(0 if is_first else rules.bomb_share(standing.players)) if rules.has_bomb else None,
            is_concession_free=is_first and view.conventions.free_concession,
        )

    @staticmethod
    def _points(view: View, seat: int) -> int:
        """A marriage counts from its lead, before the trick is over."""
        declared = view.trick.marriage if view.trick and view.trick.leader == seat else None
        return points_of(seat, view.tricks) + (declared.points if declared else 0)

    @property
    def amounts(self) -> tuple[Move, ...]:
        """Bids or contracts, lowest first."""
        return tuple(move for move in self.moves if move.verb in (Verb.BID, Verb.CONTRACT))

    @property
    def offers(self) -> frozenset[str]:
        return frozenset(map(str, self.moves))
