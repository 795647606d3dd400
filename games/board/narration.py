"""The last move in words, for screen readers; and its kind, for the sounds."""

from __future__ import annotations

from functools import cache
from html import escape
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import get_language, override
from django.utils.translation import gettext_lazy as _

from games.board.scene import Scene
from games.engine import Card, Marriage, Phase, Verb
from games.wording.cards import CARDS, card_name, marriage_name
from games.wording.players import Player

DEEDS = {
    None: _("The cards are dealt."),
    Verb.LOOK: _("%(name)s looks at the cards."),
    Verb.DARK: _("%(name)s goes dark."),
    Verb.BID: _("%(name)s bids %(amount)d."),
    Verb.PASS: _("%(name)s passes."),
    Verb.TAKE: _("%(name)s takes a talon."),
    Verb.GIVE: _("%(name)s has given cards away."),
    Verb.CONTRACT: _("%(name)s plays for %(amount)d."),
    Verb.PLAY: _("%(name)s: %(card)s."),
    Verb.CONCEDE: _("%(name)s concedes."),
    Verb.REDEAL: _("%(name)s asks for a redeal."),
    Verb.FORFEIT: _("%(name)s gives up the attempt."),
}
REMARKS = {
    "aside": _("%(name)s has laid two cards aside."),
    "bomb": _("%(name)s throws a bomb."),
    "trick": _("%(name)s takes the trick."),
    "talon": _("The talon: %(cards)s."),
    "gift": _("You receive: %(card)s."),
    "turn": _("Your turn."),
}


class Narration(NamedTuple):
    is_silent: bool = False
    verb: Verb | None = None
    mover: Player | None = None
    amount: int = 0
    card: Card | None = None
    marriage: Marriage | None = None
    trick_winner: Player | None = None
    talon: tuple[Card, ...] = ()
    received: tuple[Card, ...] = ()
    is_my_turn: bool = False
    lays_aside: bool = False
    is_bomb: bool = False

    @classmethod
    def of(cls, scene: Scene) -> Narration:
        if (view := scene.view) is None:
            return cls(is_silent=True)
        trick = (view.trick or view.last_trick) if view.last_verb is Verb.PLAY else None
        gifts = view.gifts if view.last_verb is Verb.GIVE else ()
        return cls(
            verb=view.last_verb,
            mover=None if view.last_mover is None else scene.players[view.last_mover],
            amount=0 if trick else view.contract or view.auction.bid,
            card=trick.plays[-1].card if trick else None,
            marriage=trick.marriage if trick and len(trick) == 1 else None,
            trick_winner=scene.players[trick.winner] if trick and not view.trick else None,
            talon=tuple(view.talon) if view.phase is Phase.GIVE else (),
            received=tuple([gift.card for gift in gifts if gift.receiver == view.seat]),
            lays_aside=view.lays_aside and view.last_verb is Verb.GIVE,
            is_bomb=view.rules.has_bomb and view.last_verb is Verb.CONCEDE,
            is_my_turn=bool(view.legal and scene.live) and not scene.plays_itself,
        )

    @property
    def sound(self) -> str:
        if self.is_silent:
            return ""
        if self.marriage:
            return "marriage"
        return "card" if self.card else "call" if self.verb else "deal"

    @property
    def html(self) -> SafeString:
        return self.html_in(get_language())

    def html_in(self, language: str | None) -> SafeString:
        """No template: it is new at every move. `language` must be the active one."""
        return SafeString(f'<p id="narration" data-sound="{self.sound}">{escape(self._text(language))}</p>')

    @property
    def text(self) -> str:
        return self._text(get_language())

    def _text(self, language: str | None) -> str:
        if self.is_silent:
            return ""
        phrases = _phrases(language)
        name, card = self.mover and self.mover.label, self.card and phrases[self.card.code]
        deed = phrases["aside" if self.lays_aside else "bomb" if self.is_bomb else self.verb]
        sentences = [deed % {"name": name, "amount": self.amount, "card": card}]
        if self.marriage:
            sentences.append(f"{marriage_name(self.marriage).capitalize()}, {self.marriage.points}.")
        if self.trick_winner:
            sentences.append(phrases["trick"] % {"name": self.trick_winner.label})
        if self.talon:
            sentences.append(phrases["talon"] % {"cards": ", ".join(map(card_name, self.talon))})
        for card_received in self.received:
            sentences.append(phrases["gift"] % {"card": card_name(card_received)})
        if self.is_my_turn:
            sentences.append(phrases["turn"])
        return " ".join(sentences)


@cache
def _phrases(language: str | None) -> dict[str | None, str]:
    """Looking a translation up costs more than the rest of a narration."""
    with override(language):
        return {key: str(phrase) for table in (DEEDS, REMARKS, CARDS) for key, phrase in table.items()}
