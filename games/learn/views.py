from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from core.errors import Refused
from core.htmx import HtmxRequest
from games.learn.lesson import Lesson
from games.tables.web.agreed import Agreed

# Long enough to see a card land, and to read a finished trick.
REPLY_DELAY_MS = 900


@require_safe
@never_cache
def learn(request: HtmxRequest) -> HttpResponse:
    agreed = Agreed.named_by(request)
    lesson, objection = Lesson.under(agreed.conventions).after(request.GET.get("trail", "")), ""
    if "move" in request.GET:
        try:
            lesson = lesson.answer(request.GET["move"])
        except Refused as error:
            objection = str(error)
    context = {
        **lesson.regions(),
        "lesson": lesson,
        "agreed": agreed,
        "query": "?" + urlencode([agreed.field, ("trail", lesson.trail)], safe=","),
        "objection": objection,
        "pace": settings.THOUSAND_PACE,
        "delay": round(REPLY_DELAY_MS * settings.THOUSAND_PACE),
    }
    is_step = request.htmx.target == "board"
    return render(request, "learn/learn.html#step" if is_step else "learn/learn.html", context)
