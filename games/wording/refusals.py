"""The engine's reasons for refusing a move, in the reader's language."""

from django.utils.translation import gettext_lazy as _

from games.engine import IllegalMove, InvalidMove, Refusal, Suit
from games.wording.cards import SUITS

REFUSALS = {
    Refusal.NO_DEAL: _("No deal is in progress."),
    Refusal.CHOOSE_DARK: _("First choose: look at your cards, or go dark."),
    Refusal.BID_OR_PASS: _("You must bid or pass."),
    Refusal.TAKE_TALON: _("You must take one of the two talons."),
    Refusal.GIVE_CARDS: _("You must give one card to each opponent."),
    Refusal.LAY_ASIDE: _("You must lay two cards aside."),
    Refusal.NAME_CONTRACT: _("You must name the contract."),
    Refusal.PLAY_CARD: _("You must play a card."),
    Refusal.NEXT_BID: _("The next bid is %(amount)d."),
    Refusal.TOO_LOW: _("It must be at least %(amount)d."),
    Refusal.OFF_STEP: _("It must be a multiple of %(step)d."),
    Refusal.NEEDS_MARRIAGE: _("More than 120 needs a marriage in hand."),
    Refusal.TOO_HIGH: _("It must not be above %(amount)d."),
    Refusal.FIXED_CONTRACT: _("The contract must stay at %(amount)d."),
    Refusal.NOT_HELD: _("That card is not in your hand."),
    Refusal.GIVEN_TWICE: _("The same card cannot be given twice."),
    Refusal.FOLLOW_SUIT: _("You must follow suit: %(suit)s."),
    Refusal.PLAY_TRUMP: _("You must play a trump."),
    Refusal.OVERTAKE: _("You must beat the trick if you can."),
    Refusal.NO_QUIET_LEAD: _("That card cannot be led quietly now."),
    Refusal.NO_CONCESSION: _("You cannot concede now."),
    Refusal.NO_REDEAL: _("You have no right to a redeal now."),
    Refusal.NO_FORFEIT: _("You have no barrel attempt to give up now."),
}


def explain(error: InvalidMove | IllegalMove) -> str:
    if isinstance(error, InvalidMove):
        return str(_("That is not a move."))
    details = {
        key: SUITS[value] if isinstance(value, Suit) else value for key, value in error.details.items()
    }
    return REFUSALS[error.refusal] % details
