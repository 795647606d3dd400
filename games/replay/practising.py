"""The page on which a deal is played off the record, and each of its steps."""

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import render

from accounts.models import Preferences
from core.errors import Refused
from core.htmx import HtmxRequest
from core.limits import Limit
from games.board.regions import regions_of
from games.engine import Game
from games.replay.practice import Practice
from games.tables.domain.speeds import SPEEDS
from games.wording.players import Player

# A step may cost a hard player's move.
PRACTICE_STEPS = Limit("practice-steps", count=300, seconds=60)


def practise(
    request: HtmxRequest, *, start: Game, players: tuple[Player, ...], seat: int, context: dict[str, object]
) -> HttpResponse:
    """`context` has the page's `title`, and its way back: `back_url` and `back_label`."""
    PRACTICE_STEPS.spend(request.user.pk)
    practice = Practice.after(request.GET.get("trail", ""), start=start, players=players, seat=seat)
    refusal = ""
    if "move" in request.GET:
        try:
            practice = practice.answer(request.GET["move"])
        except Refused as error:
            refusal = str(error)
    preferences = Preferences.objects.of(request.user)
    is_forced = practice.forced_card is not None and preferences.forced_cards_play(by_default=True)
    pause = practice.pause(SPEEDS[preferences.speed])
    context = {
        **context,
        **regions_of(practice.scene),
        "practice": practice,
        "refusal": refusal,
        "goes_on": is_forced or (practice.game.in_play is not None and not practice.is_own_turn),
        "pace": settings.THOUSAND_PACE,
        "delay": round(1000 * pause * settings.THOUSAND_PACE),
    }
    is_step = request.htmx.target == "board"
    return render(request, "replay/practice.html#step" if is_step else "replay/practice.html", context)
