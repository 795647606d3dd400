from collections.abc import Mapping

from django.conf import settings
from django.contrib import messages
from django.db.models import Count, Min, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests import ensure_player
from core.errors import Refused
from core.htmx import HtmxRequest
from core.views import form_page
from games.bots.puzzles import Puzzle
from games.engine import Move
from games.puzzles import services, stock
from games.puzzles.models import Answer, Mistake, Problem, Solver
from games.puzzles.page import Verdict, board_of, players_at
from games.replay.practising import practise
from games.tables.web.guards import COSTLY_PAGES
from games.wording.players import Player
from games.wording.puzzles import KINDS, THEMES, question_of

ANSWERS_SHOWN = 20


@require_safe
@never_cache
@COSTLY_PAGES.guard
def index(request: HttpRequest) -> HttpResponse:
    stock.load_shipped()
    user_id = request.user.pk
    left, mistakes = stock.left_by_tag(user_id), Mistake.objects.of(user_id)
    themes = [(theme, lesson.name, left[theme]) for theme, lesson in THEMES.items() if theme in stock.TAGS]
    context = {
        "solver": Solver.objects.of(user_id),
        "kinds": [(kind, name, left[kind]) for kind, name in KINDS.items() if left[kind]],
        "themes": [(theme, name, count) for theme, name, count in themes if count],
        "answers": Answer.objects.filter(user=user_id or 0).order_by("-pk")[:ANSWERS_SHOWN],
        "mistakes": mistakes.aggregate(
            all=Count("pk"),
            due=Count("pk", filter=Q(due_at__lte=timezone.now())),
            learnt=Count("pk", filter=Q(due_at=None)),
            next_at=Min("due_at"),
        ),
    }
    return render(request, "puzzles/index.html", context)


@require_safe
@never_cache
@COSTLY_PAGES.guard
def next_puzzle(request: HttpRequest) -> HttpResponse:
    stock.load_shipped()
    if problem := stock.next_for(request.user.pk, _tag(request)):
        return redirect(problem.get_absolute_url() + _query(request))
    messages.info(request, _("You have tried all of these puzzles. New ones come from public games."))
    return redirect("puzzles:index")


@form_page
@never_cache
def puzzle(request: HttpRequest, key: str) -> HttpResponse:
    problem = get_object_or_404(Problem, pk=key)
    if request.method == "POST":
        if move := _move_in(request, problem.puzzle):
            services.answer(user=ensure_player(request), key=key, move=move)
        return redirect(problem.get_absolute_url() + _query(request))
    answer = Answer.objects.filter(user=request.user.pk or 0, problem=key).first()
    context = {
        "problem": problem,
        "answer": answer,
        "solver": Solver.objects.of(request.user.pk),
        "next_url": reverse("puzzles:next") + _query(request),
    }
    return _board(request, problem.puzzle, context, move=answer.move if answer else "")


@require_safe
@never_cache
def play_puzzle(request: HtmxRequest, key: str) -> HttpResponse:
    """It shows where the cards lie, so the answer comes first."""
    problem = get_object_or_404(Problem, pk=key)
    if not Answer.objects.filter(user=request.user.pk or 0, problem=key).exists():
        return redirect(problem)
    return _play_out(request, problem)


@require_safe
@never_cache
def next_mistake(request: HttpRequest) -> HttpResponse:
    if due := Mistake.objects.of(request.user.pk).due().first():
        return redirect(due)
    messages.info(request, _("None of your mistakes is waiting for you now."))
    return redirect("puzzles:index")


@form_page
@never_cache
def mistake(request: HttpRequest, key: str) -> HttpResponse:
    own = get_object_or_404(Mistake.objects.of(request.user.pk), key=key)
    if request.method == "POST":
        if move := _move_in(request, own.puzzle):
            services.answer_mistake(user=own.user, key=key, move=move)
        return redirect(own)
    context = {"mistake": own, "next_url": reverse("puzzles:next_mistake")}
    return _board(request, own.puzzle, context, move="" if own.is_due else own.move, played=own.played)


@require_safe
@never_cache
def play_mistake(request: HtmxRequest, key: str) -> HttpResponse:
    return _play_out(request, get_object_or_404(Mistake.objects.of(request.user.pk), key=key))


def _board(
    request: HttpRequest, puzzle: Puzzle, context: Mapping[str, object], *, move: str, played: str = ""
) -> HttpResponse:
    """The question or, once there is a `move`, the verdict on it."""
    players = _players(request, puzzle)
    context = {
        **context,
        **board_of(puzzle.view, players, is_answered=bool(move)),
        "question": question_of(puzzle),
        "verdict": move
        and Verdict(puzzle, players, Move.parse(move), Move.parse(played) if played else None),
        "pace": settings.THOUSAND_PACE,
    }
    return render(request, "puzzles/puzzle.html", context)


def _play_out(request: HtmxRequest, stored: Problem | Mistake) -> HttpResponse:
    puzzle = stored.puzzle
    context: dict[str, object] = {
        "title": _("Puzzle"),
        "back_url": stored.get_absolute_url(),
        "back_label": _("Back to the puzzle"),
    }
    players = _players(request, puzzle)
    return practise(request, start=puzzle.game, players=players, seat=puzzle.seat, context=context)


def _players(request: HttpRequest, puzzle: Puzzle) -> tuple[Player, ...]:
    return players_at(puzzle, request.user.get_username() or _("Player"))


def _move_in(request: HttpRequest, puzzle: Puzzle) -> Move | None:
    try:
        return services.legal_move(puzzle, request.POST.get("move", ""))
    except Refused as refusal:
        messages.error(request, str(refusal))
        return None


def _tag(request: HttpRequest) -> str:
    return tag if (tag := request.GET.get("theme", "")) in stock.TAGS else ""


def _query(request: HttpRequest) -> str:
    """A chosen theme is kept from one puzzle to the next."""
    return f"?theme={tag}" if (tag := _tag(request)) else ""
