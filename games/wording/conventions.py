"""Each convention's title and explanation. Its key, values and default are the engine's."""

from typing import NamedTuple

from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.engine import CONVENTIONS, Conventions

TEXTS = {
    "redeal": (
        _("Redeal"),
        _("After the give, a hand with all four nines or under 14 points may ask for a new deal."),
    ),
    "barrel_bidding": (
        _("Bidding over the barrel"),
        _("The others may outbid the barrel player's 121, from 125 up, if they hold a marriage."),
    ),
    "ace_marriage": (
        _("Ace marriage"),
        _("Four aces make a marriage worth 200. It leaves the trump as it is."),
    ),
    "minus_limit": (
        _("Lowest score that may bid"),
        _("A player whose score is below this passes automatically."),
    ),
    "hidden_talon": (_("Hidden talon"), _("A talon taken at the forced 100 is not shown to the others.")),
    "concession": (
        _("Concession"),
        _("The declarer may give up before play starts. Each opponent then scores half the bid."),
    ),
    "concession_penalty": (
        _("Penalty for conceding"),
        _("Conceding costs the bid. Without this convention it costs a bolt."),
    ),
    "dump_truck": (_("Dump truck"), _("A score of exactly 555 or −555 turns into 0.")),
    "golden": (_("Golden deals"), _("The opening deals, one for each player, count double.")),
    "deal_limit": (_("Deal limit"), _("The game ends after this many deals at the latest. 0 sets no limit.")),
    "talon_redeal": (
        _("Redeal on a poor talon"),
        _("The declarer may ask for a new deal if the talon has two nines or under 5 points."),
    ),
    "jump_bids": (_("Jump bids"), _("A bid may go up by any multiple of 5.")),
    "marriage_cap": (
        _("Bids capped by marriages"),
        _("Nobody may name more than 120 plus the marriages in hand."),
    ),
    "first_lead_marriage": (
        _("Marriage on the first lead"),
        _("A marriage counts on the very first trick too."),
    ),
    "must_overtake": (_("Must overtake"), _("A player who can beat the trick so far has to.")),
    "rounding": (_("Rounding"), _("The step to which defenders' points are rounded. 1 keeps them exact.")),
    "round_declarer": (
        _("Rounding for the declarer"),
        _("The declarer's points are rounded before they meet the contract, except on the barrel."),
    ),
    "bolts_in_a_row": (_("Bolts only in a row"), _("Taking a trick wipes out a player's bolts.")),
    "flat_concession": (_("Flat concession"), _("A concession gives each opponent 60, whatever the bid.")),
    "third_concession": (_("Third concession"), _("Every third concession costs a further 120.")),
    "barrel_every_deal": (
        _("Every deal uses an attempt"),
        _("The barrel player loses an attempt even when someone else declares."),
    ),
    "barrel_forfeit": (
        _("Giving up an attempt"),
        _("After seeing the talon, the barrel player may give up a hopeless 121 without playing it."),
    ),
    "three_falls": (_("Three falls"), _("Every third fall from the barrel goes all the way to 0.")),
    "dark": (
        _("Dark game"),
        _("The player on the hundred may open at 120 unseen. If nobody overbids, their result is doubled."),
    ),
}


class Setting(NamedTuple):
    """A convention with a value, for people to read."""

    key: str
    value: bool | int

    @property
    def title(self) -> StrOrPromise:
        return TEXTS[self.key][0]

    @property
    def explanation(self) -> StrOrPromise:
        return TEXTS[self.key][1]

    @property
    def is_classic(self) -> bool:
        return CONVENTIONS[self.key].classic

    @property
    def differs(self) -> bool:
        return self.value != CONVENTIONS[self.key].default

    @property
    def label(self) -> str:
        if isinstance(self.value, bool):
            return pgettext("convention", "on") if self.value else pgettext("convention", "off")
        if self.key == "deal_limit" and not self.value:
            return gettext("none")
        return str(self.value).replace("-", "\N{MINUS SIGN}")

    @property
    def default_label(self) -> str:
        return Setting(self.key, CONVENTIONS[self.key].default).label

    def __str__(self) -> str:
        return str(self.title) if self.value is True else f"{self.title}: {self.label}"


def settings_of(conventions: Conventions) -> list[Setting]:
    return [Setting(key, value) for key, value in conventions.as_dict().items()]


def differences_of(conventions: Conventions) -> list[Setting]:
    return [Setting(key, value) for key, value in conventions.differences().items()]
