"""The deal, and what is said at each step of it. The learner sits at seat 0."""

from dataclasses import replace

from django.utils.translation import gettext_lazy as _

from games.engine import Game, Layout, Standing
from games.learn.steps import Note, Reply, Step, Task

HANDS = ["AS KS TH KH QH JC 9D", "AH AC AD 9S QS QC KD", "JH 9H JS KC 9C TD QD"]
OPENING = Game.resume(replace(Standing.opening(3), hundred=2)).deal(Layout.parse(HANDS, "TS TC JD"))
HIGHEST_OFFER = 165

STEPS: tuple[Step, ...] = (
    Note(
        _(
            "Welcome! Let us play one deal together. You score the cards that you capture. "
            "From high to low: ace 11, ten 10, king 4, queen 3, jack 2, nine 0."
        )
    ),
    Task(
        _(
            "First, the auction: who will promise the most points? Wolf had to open at 100. "
            "Your king and queen of hearts are a marriage, worth 100 by itself. Bid 105."
        ),
        moves=("bid 105",),
        advice=_("You may pass, but then you are out of the auction. With a marriage in hand, bid 105."),
    ),
    Reply("bid 110"),
    Reply("pass"),
    Task(
        _(
            "Fox bids 110, and Wolf passes. Bids rise by 5, and above 120 they need a marriage. "
            "The highest bidder gets the three hidden cards. Bid 115."
        ),
        moves=("bid 115",),
        advice=_("Do not give up yet: the marriage and your ace alone bring over 110. Bid 115."),
    ),
    Reply("pass"),
    Note(
        _(
            "Fox passes, so you are the declarer. The hidden cards, the talon, are shown to all "
            "and go into your hand. Two tens: a good find!"
        )
    ),
    Task(
        _("Now give each opponent a card. Tap both your diamonds, the nine and the jack, and then Give."),
        moves=("give 9D JD", "give JD 9D"),
        advice=_("That is allowed, but the two diamonds are better: with none left, you can trump them."),
    ),
    Task(
        _("Name your contract. Reach it and you score it; fall short and you lose as much. Try 150."),
        moves=tuple(f"contract {amount}" for amount in range(140, HIGHEST_OFFER + 1, 5)),
        advice=_("Safe, but you never score more than your contract. This hand is good for 150."),
        advised="contract 150",
    ),
    Task(
        _(
            "You lead. Everyone plays a card, and the highest of the suit led takes the trick. "
            "Start with the ace of spades."
        ),
        moves=("play AS",),
        advice=_("That is allowed, but nothing can beat an ace yet. Tap the ace of spades."),
        remarks=dict.fromkeys(
            ("play KH", "play QH"),
            _("Too early: a marriage does not count on the first trick. Win one with the ace of spades."),
        ),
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
        remarks={"play KH": _("The king declares it too, but the ace is still out. Risk the cheaper queen.")},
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
        _("Fox leads a club, and you must follow suit. The ace will win, so give it your cheapest club."),
        moves=("play JC",),
        advice=_("That would hand Fox 10 points. The jack costs only 2."),
        rule=_("While you hold a card of the suit led, you may play no other, not even a trump."),
    ),
    Reply("play AD"),
    Reply(),
    Task(
        _("A diamond, and you have none: now you must play a trump. Any heart beats even the ace!"),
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
        _("No trumps are left, and your three cards are the highest of their suits. Play them in any order.")
    ),
    Reply(),
    Reply(),
    Task(_("Keep going. Your points are the cards in your tricks, plus the marriage.")),
    Reply(),
    Reply(),
    Task(_("And the last trick.")),
    Reply(),
    Reply(),
    Note(
        _(
            "You made it! The declarer scores the contract, and the others what they took, rounded to 5. "
            "A player with no trick gets a bolt, and three bolts cost 120."
        )
    ),
)
FAREWELL = _(
    "Deals go on until someone reaches 880 and sits on the barrel. "
    "From there, a contract of 121 wins the game. Now you know enough to play!"
)
