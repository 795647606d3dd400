"""A puzzle's question, its themes, and why its answer is right."""

from typing import NamedTuple

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.bots.puzzles import Fact, Kind, Option, Puzzle, Theme
from games.engine import Verb

KINDS = {
    Kind.BID: pgettext_lazy("kind of puzzle", "Bidding"),
    Kind.GIVE: pgettext_lazy("kind of puzzle", "Giving"),
    Kind.LEAD: pgettext_lazy("kind of puzzle", "Leading"),
}


class Lesson(NamedTuple):
    """The fact's cards are drawn beside `reason`, which therefore names none."""

    name: StrOrPromise
    reason: StrOrPromise


THEMES = {
    Theme.MARRIAGE_AND_ACE: Lesson(
        pgettext_lazy("theme", "A marriage and an ace"),
        _("An ace takes the first trick, and then this marriage brings %(points)d."),
    ),
    Theme.TALON_HOPES: Lesson(
        pgettext_lazy("theme", "Hopes of the talon"),
        _("The hand needs help, but the talon brings an ace or completes a marriage often enough."),
    ),
    Theme.NO_ENTRY: Lesson(
        pgettext_lazy("theme", "No way in"),
        _("This marriage is worth %(points)d, but you have no ace to win a trick and declare it."),
    ),
    Theme.NO_MARRIAGE: Lesson(
        pgettext_lazy("theme", "No marriage"),
        _("You have no marriage, and all the cards of the pack hold only %(points)d points."),
    ),
    Theme.TOO_HIGH: Lesson(
        pgettext_lazy("theme", "Too high"),
        _("The hand is sure of only about %(points)d, which is too far below the bid."),
    ),
    Theme.AMBUSH: Lesson(
        pgettext_lazy("theme", "An ambush"),
        _("You could make the bid, but this hand gains more in defence, where it takes about %(points)d."),
    ),
    Theme.VOID: Lesson(
        pgettext_lazy("theme", "Voiding a suit"),
        _("With this whole suit gone, you can trump it when it is led."),
    ),
    Theme.BARE_TEN: Lesson(
        pgettext_lazy("theme", "A ten without its ace"),
        _("This ten has no ace beside it, and would probably fall to one."),
    ),
    Theme.BREAK_MARRIAGE: Lesson(
        pgettext_lazy("theme", "Breaking a marriage"),
        _("This marriage is worth %(points)d only if you get to declare it. The other cards matter more."),
    ),
    Theme.KEEP_MARRIAGE: Lesson(
        pgettext_lazy("theme", "Keeping a marriage"),
        _("Keep this marriage whole: it is worth %(points)d."),
    ),
    Theme.LONG_SUIT: Lesson(
        pgettext_lazy("theme", "A long suit"),
        _("Keep this suit whole: once the others have run out of it, its small cards take tricks too."),
    ),
    Theme.GUARD: Lesson(
        pgettext_lazy("theme", "Guarding a ten"),
        _("Keep this ten’s guard, to play under the ace."),
    ),
    Theme.DENY_MARRIAGE: Lesson(
        pgettext_lazy("theme", "Denying a marriage"),
        _("Hold on to this: a king or a queen that you give may complete a defender’s marriage."),
    ),
    Theme.WAY_OUT: Lesson(
        pgettext_lazy("theme", "A way out"),
        _("This hand is not worth playing: getting out of the deal costs less."),
    ),
    Theme.SPARE_CARDS: Lesson(
        pgettext_lazy("theme", "Spare cards"),
        _("These are the cards that your hand misses least."),
    ),
    Theme.DECLARE: Lesson(
        pgettext_lazy("theme", "Declaring in time"),
        _("Declare this marriage now, for %(points)d, while the lead is yours."),
    ),
    Theme.KEEP_ENTRY: Lesson(
        pgettext_lazy("theme", "Keeping an entry"),
        _("Hold this back, to win the lead again for your marriage."),
    ),
    Theme.CASH_FIRST: Lesson(
        pgettext_lazy("theme", "A trick before the marriage"),
        _("Take a trick with this card first. The marriage, worth %(points)d, comes after it."),
    ),
    Theme.DRAW_TRUMPS: Lesson(
        pgettext_lazy("theme", "Drawing trumps"),
        _("Lead a trump to draw those that may still be out, before they take your good cards."),
    ),
    Theme.CASH: Lesson(
        pgettext_lazy("theme", "Cashing a winner"),
        _("No higher card of this suit is still out, so take the trick while you can."),
    ),
    Theme.DRIVE_OUT: Lesson(
        pgettext_lazy("theme", "Driving out"),
        _("Lead a lower card to drive this one out. Your next card of the suit is then the highest."),
    ),
    Theme.FORCE_TRUMP: Lesson(
        pgettext_lazy("theme", "Forcing a trump"),
        _("An opponent has none of this suit, and must spend a trump on it if they hold one."),
    ),
    Theme.EXIT: Lesson(
        pgettext_lazy("theme", "Giving up the lead"),
        _("This card will probably lose the trick, but it costs you least."),
    ),
    Theme.DEFENCE: Lesson(
        pgettext_lazy("theme", "Defence"),
        _("The declarer still needs %(points)d."),
    ),
    Theme.BARREL: Lesson(
        pgettext_lazy("theme", "The barrel"),
        _("The player on the barrel is playing for the game."),
    ),
}


def question_of(puzzle: Puzzle) -> str:
    view = puzzle.view
    if puzzle.kind is Kind.BID:
        return gettext("The bid stands at %(bid)d. Do you raise it?") % {"bid": view.auction.bid}
    if puzzle.kind is Kind.GIVE and view.lays_aside:
        return gettext("The talon is yours at %(bid)d. What do you lay aside?") % {"bid": view.auction.bid}
    if puzzle.kind is Kind.GIVE:
        return gettext("The talon is yours at %(bid)d. What do you give?") % {"bid": view.auction.bid}
    if view.declarer == view.seat:
        return gettext("You play for %(contract)d. What do you lead?") % {"contract": view.contract}
    return gettext("You defend against %(contract)d. What do you lead?") % {"contract": view.contract}


def reason_of(fact: Fact) -> str:
    if fact.theme is Theme.DEFENCE and not fact.points:
        return gettext("The declarer has made the contract, so take what you can for yourself.")
    return THEMES[fact.theme].reason % {"points": fact.points}


def prospect_of(option: Option, puzzle: Puzzle) -> str:
    """What comes of a move, over the ways in which the hidden cards might lie."""
    figures = {"contract": option.contract, "share": option.made, "points": option.points}
    if not option.contract:
        return gettext("The deal is then best left unplayed.") if option.move.cards else ""
    if not option.made:
        return gettext("The contract is out of reach, and you average %(points)d.") % figures
    if option.move.verb is Verb.BID or puzzle.view.declarer == puzzle.seat:
        return gettext("You make %(contract)d in %(share)d%% of deals, and average %(points)d.") % figures
    return gettext("The declarer makes it in %(share)d%% of deals, and you average %(points)d.") % figures
