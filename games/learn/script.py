"""The deal, and what is said at each step of it, under given conventions. The learner sits at seat 0."""

from dataclasses import replace

from django.utils.translation import gettext as _

from games.engine import Conventions, Game, Layout, Standing
from games.engine.rules import Rules
from games.learn.steps import Note, Reply, Step, Task

HANDS = ["AS KS TH KH QH JC 9D", "AH AC AD 9S QS QC KD", "JH 9H JS KC 9C TD QD"]
HIGHEST_OFFER = 165


def opening(conventions: Conventions) -> Game:
    """An ordinary deal: neither dark nor golden, nor the last."""
    ordinary = replace(conventions, dark=False, golden=False, deal_limit=0)
    return Game.resume(replace(Standing.opening(3), hundred=2), ordinary).deal(
        Layout.parse(HANDS, "TS TC JD")
    )


def steps(conventions: Conventions) -> tuple[Step, ...]:
    rules = conventions.rules
    return (*_auction(rules), *_contract(rules), *_play(rules), Note(_summary(conventions)))


def _auction(rules: Rules) -> tuple[Step, ...]:
    first, second, third = (rules.opening_bid + count * rules.bid_step for count in (1, 2, 3))
    bids = {"first": first, "second": second, "third": third, "step": rules.bid_step}
    return (
        Note(
            _(
                "Welcome! Let us play one deal together. You score the cards that you capture. "
                "From high to low: ace 11, ten 10, king 4, queen 3, jack 2, nine 0."
            )
        ),
        Task(
            _(
                "First, the auction: who will promise the most points? Wolf had to open at 100. "
                "Your king and queen of hearts are a marriage, worth 100 by itself. Bid %(first)d."
            )
            % bids,
            moves=(f"bid {first}",),
            advice=_(
                "You may pass, but then you are out of the auction. With a marriage in hand, bid %(first)d."
            )
            % bids,
        ),
        Reply(f"bid {second}"),
        Reply("pass"),
        Task(
            _(
                "Fox bids %(second)d, and Wolf passes. Bids rise by %(step)d, and above 120 they need "
                "a marriage. The highest bidder gets the three hidden cards. Bid %(third)d."
            )
            % bids,
            moves=(f"bid {third}",),
            advice=_(
                "Do not give up yet: the marriage, your ace and the talon will bring enough. Bid %(third)d."
            )
            % bids,
        ),
        Reply("pass"),
        Note(
            _(
                "Fox passes, so you are the declarer. The hidden cards, the talon, are shown to all "
                "and go into your hand. Two tens: a good find!"
            )
        ),
    )


def _contract(rules: Rules) -> tuple[Step, ...]:
    return (
        Task(
            _("Now give each opponent a card. Tap both your diamonds, the nine and the jack, and then Give."),
            moves=("give 9D JD", "give JD 9D"),
            advice=_("That is allowed, but the two diamonds are better: with none left, you can trump them."),
        ),
        Task(
            _("Name your contract. Reach it and you score it; fall short and you lose as much. Try 150."),
            moves=tuple(f"contract {amount}" for amount in range(140, HIGHEST_OFFER + 1, rules.bid_step)),
            advice=_("Safe, but you never score more than your contract. This hand is good for 150."),
            advised="contract 150",
        ),
    )


def _play(rules: Rules) -> tuple[Step, ...]:
    if rules.tricks_before_marriage:
        too_early = _(
            "Too early: a marriage does not count on the first trick. Win one with the ace of spades."
        )
    else:
        too_early = _(
            "That would declare the marriage, but might lose the lead. First cash the ace of spades."
        )
    if rules.must_trump:
        trumping = _("A diamond, and you have none: now you must play a trump. Any heart beats even the ace!")
    else:
        trumping = _("A diamond, and you have none, so you may play a trump. Any heart beats even the ace!")
    if rules.must_overtake:
        following = _(
            "Fox leads a club. You must follow suit, and beat it if you can. "
            "You cannot beat the ace, so give it your cheapest club."
        )
    else:
        following = _(
            "Fox leads a club, and you must follow suit. The ace will win, so give it your cheapest club."
        )
    return (
        Task(
            _(
                "You lead. Everyone plays a card, and the highest of the suit led takes the trick. "
                "Start with the ace of spades."
            ),
            moves=("play AS",),
            advice=_("That is allowed, but nothing can beat an ace yet. Tap the ace of spades."),
            remarks=dict.fromkeys(("play KH", "play QH"), too_early),
        ),
        Reply(),
        Reply(),
        Task(
            _(
                "Your trick, so you lead again. Leading a king or queen while you hold its partner declares "
                "the marriage. Play the queen of hearts."
            ),
            moves=("play QH",),
            advice=_("Declare the marriage while you have the lead: you may not get it back. Tap the queen."),
            remarks={
                "play KH": _("The king declares it too, but the ace is still out. Risk the cheaper queen.")
            },
        ),
        Reply("play AH"),
        Reply(),
        Note(
            _(
                "Fox takes the trick, but the 100 points stay yours, and hearts are now trumps. "
                "Other marriages: diamonds 80, clubs 60, spades 40."
            )
        ),
        Reply("play AC"),
        Reply(),
        Task(
            following,
            moves=("play JC",),
            advice=_("That would hand Fox 10 points. The jack costs only 2."),
            rule=_("While you hold a card of the suit led, you may play no other, not even a trump."),
        ),
        Reply("play AD"),
        Reply(),
        Task(
            trumping,
            moves=("play TH", "play KH"),
            advice=_("Hearts are trumps, since your marriage. Tap one of them."),
            rule=_("Hearts are trumps, since your marriage. Tap one of them."),
        ),
        Task(
            _("The lead is yours again. One trump is still out there: lead your last heart to draw it."),
            moves=("play TH", "play KH"),
            advice=_(
                "That is allowed, but whoever holds the last trump might use it on this card. Lead the heart."
            ),
        ),
        Reply(),
        Reply(),
        Task(
            _(
                "No trumps are left, and your three cards are the highest of their suits. "
                "Play them in any order."
            )
        ),
        Reply(),
        Reply(),
        Task(_("Keep going. Your points are the cards in your tricks, plus the marriage.")),
        Reply(),
        Reply(),
        Task(_("And the last trick.")),
        Reply(),
        Reply(),
    )


def _summary(conventions: Conventions) -> str:
    sentences = [_("You made it! The declarer scores the contract, and the others what they took.")]
    if conventions.rounding > 1:
        sentences.append(_("Theirs is rounded to %(step)d.") % {"step": conventions.rounding})
    if conventions.bolts:
        sentences.append(_("A player with no trick gets a bolt, and three bolts cost 120."))
    if conventions.rules.has_bomb:
        sentences.append(_("After a hopeless talon, the declarer may throw a bomb and lose nothing."))
    return " ".join(sentences)


def farewell(rules: Rules) -> str:
    if rules.lock:
        text = _(
            "Deals go on until someone reaches 1000. From %(lock)d on, you score only as the declarer. "
            "Now you know enough to play!"
        )
    else:
        text = _(
            "Deals go on until someone reaches 880 and sits on the barrel. "
            "From there, a contract of %(contract)d wins the game. Now you know enough to play!"
        )
    return text % {"lock": rules.lock, "contract": rules.barrel_contract}
