"""Each convention's title and explanation. Its key, values and default are the engine's."""

from typing import NamedTuple

from django.utils.translation import gettext, ngettext, pgettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.engine import CONVENTIONS, Conventions
from games.engine.conventions import Family

FAMILIES = {
    Family.CLASSIC: _("The nine classic conventions"),
    Family.FURTHER: _("Further conventions"),
    Family.REGIONAL: _("Regional conventions"),
}
DEFINING = {"deal_limit", "lock", "bid_step", "bomb", "open_barrel", "barrel_contract"}
MOST_NAMED = 4
TEXTS = {
    "redeal": (
        _("Redeal"),
        _("After the give, a hand with all four nines or too few points may ask for a new deal."),
    ),
    "barrel_bidding": (
        _("Bidding over the barrel"),
        _("The others may outbid the barrel player's contract, if they hold a marriage."),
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
        _("The declarer may give up before play starts. As a rule, each opponent then scores half the bid."),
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
    "jump_bids": (_("Jump bids"), _("A bid may go up by several steps at once.")),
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
        _("After seeing the talon, the barrel player may give up a hopeless contract without playing it."),
    ),
    "three_falls": (_("Three falls"), _("Every third fall from the barrel goes all the way to 0.")),
    "dark": (
        _("Dark game"),
        _("The player on the hundred may open at 120 unseen. If nobody overbids, their result is doubled."),
    ),
    "lock": (
        _("Lock"),
        _("There is no barrel. From this score on, a player scores only as the declarer, and 1000 wins."),
    ),
    "bid_step": (_("Bidding step"), _("Bids and contracts go up by this much.")),
    "bolts": (_("Bolts"), _("A deal without a trick earns a bolt, and the third costs 120.")),
    "must_trump": (_("Must trump"), _("A player who cannot follow suit has to play a trump.")),
    "redeal_below": (
        _("Points for a redeal"),
        _("A hand with fewer points than this may ask for a new deal. With 0, only four nines may."),
    ),
    "bomb": (
        _("Bomb"),
        _(
            "A concession comes before the give and costs nothing. A player's first gives nobody anything; "
            "each later one gives the others 60, or 40 at a table of four."
        ),
    ),
    "free_concession": (_("Free first concession"), _("A player's first concession costs them nothing.")),
    "discard": (
        _("Cards laid aside"),
        _(
            "With two players, the declarer lays two cards aside and gives none. "
            "The last trick wins them, and the other talon."
        ),
    ),
    "dealer_aces": (
        _("Aces for the dealer"),
        _("With four players, the dealer scores 50 for each ace in the talon in place of its card points."),
    ),
    "barrel_contract": (
        _("Contract on the barrel"),
        _("What a player on the barrel must make to win. 120 is the game to 1000."),
    ),
    "standstill": (_("Standstill"), _("Nobody else scores while the barrel's forced contract is played.")),
    "open_barrel": (
        _("Open barrel"),
        _(
            "The barrel player bids like anyone else, has three deals in which to win, "
            "and falls at once by losing a contract."
        ),
    ),
    "golden_120": (
        _("Golden deals at 120"),
        _("A golden deal has no auction: the player on the hundred plays 120."),
    ),
    "quiet_lead": (
        _("Quiet lead"),
        _("A card of a marriage may be led without declaring it, and nobody can tell."),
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
        if self.key in ("deal_limit", "lock") and not self.value:
            return gettext("none")
        return str(self.value).replace("-", "\N{MINUS SIGN}")

    def __str__(self) -> str:
        return str(self.title) if self.value is True else f"{self.title}: {self.label}"


def settings_of(conventions: Conventions, players: int | None = None) -> list[Setting]:
    """Those that bear on this game: under a lock, say, none about the barrel."""
    idle = conventions.without_effect(players)
    return [Setting(key, value) for key, value in conventions.as_dict().items() if key not in idle]


def differences_of(conventions: Conventions) -> list[Setting]:
    """Those that say most about the game come first."""
    settings = [Setting(key, value) for key, value in conventions.differences().items()]
    return sorted(settings, key=lambda each: each.key not in DEFINING)


def in_short(conventions: Conventions) -> str:
    named = list(map(str, differences_of(conventions)))
    if len(named) <= MOST_NAMED:
        return ", ".join(named) or gettext("The classic conventions")
    more = len(named) - MOST_NAMED + 1
    text = ngettext("%(first)s and %(count)d more", "%(first)s and %(count)d more", more)
    return text % {"first": ", ".join(named[:-more]), "count": more}


def keys_of(family: Family) -> list[str]:
    return [key for key, convention in CONVENTIONS.items() if convention.family is family]
