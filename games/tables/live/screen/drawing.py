"""Regions as HTML: whole, or as the few edits that turn the ones shown into the new ones.

A card, a fan or a prompt has few values, and is rendered once for each. So a usual move renders nothing.
"""

from functools import cache, lru_cache
from typing import Any

from django.template import Context, Engine, Template
from django.utils import translation
from django.utils.text import camel_case_to_spaces

from core.realtime import edits
from games.board.controls import Actions, Hand, Held, Prompt
from games.board.felt import Middle, Spread, Taken
from games.board.plates import Plate

from .notes import Leave, Remark, Tempo
from .pauses import PauseButton, PauseRequest
from .stage import Stage
from .waiting import Gathering

BOARD = "board/regions.html"
# Any other region's is in BOARD.
TEMPLATES = {
    **dict.fromkeys([Leave, Remark, Tempo], "tables/table.html"),
    **dict.fromkeys([PauseButton, PauseRequest], "tables/pauses.html"),
    Stage: "tables/stage.html",
    Gathering: "tables/waiting.html",
}
NO_PROMPT, EMPTY_MIDDLE = Prompt(), Middle()


def name_of(kind: type) -> str:
    """That of a region's partial, which knows the region by the same name."""
    return camel_case_to_spaces(kind.__name__).replace(" ", "_")


@lru_cache(maxsize=8192, typed=True)
def whole(region: Any, language: str) -> str:
    name = name_of(type(region))
    partial = _partial(f"{TEMPLATES.get(type(region), BOARD)}#{name}")
    with translation.override(language):
        html = partial.render(Context({name: region, "LANGUAGE_CODE": language}, use_l10n=False))
    return " ".join(html.split())


@cache
def _partial(name: str) -> Template:
    return Engine.get_default().get_template(name)


def felt(old: tuple[Middle, Taken], new: tuple[Middle, Taken], language: str) -> str:
    """A card joins the trick. If it is the last, they are all moved to the taken trick."""
    (old_middle, old_taken), (middle, taken) = old, new
    is_taken = taken is not old_taken and taken != old_taken
    spread = taken.trick if is_taken else middle.trick
    if spread is None or not _is_one_card_on(old_middle, spread) or (is_taken and middle != EMPTY_MIDDLE):
        return "".join([whole(each, language) for each, was in zip(new, old, strict=True) if each != was])
    card = edits.append("middle", whole(spread.played(-1), language))
    if not is_taken:
        return card
    return card + whole(Taken(None, taken.winning_side), language) + edits.take("taken", source="middle")


def _is_one_card_on(shown: Middle, spread: Spread) -> bool:
    if shown.trick:
        return spread.trick.plays[:-1] == shown.trick.trick.plays and spread.sides == shown.trick.sides
    return len(spread.trick.plays) == 1 and shown == EMPTY_MIDDLE


def hand(old: Hand, new: Hand, language: str) -> str:
    if old.face_down or new.face_down:
        return whole(new, language)
    held = new.cards.mask
    parts = [edits.assign("hand", f'class="{new.classes}" data-count="{held.bit_count()}"')]
    if held & ~old.cards.mask:
        return parts[0] + edits.fill("hand", "".join([whole(each, language) for each in new.fan]))
    if new.may_premove != old.may_premove:
        parts.append(edits.toggle("hand", 'name="move"', to=not new.may_premove, of_children=True))
        parts.append(edits.toggle("hand", 'aria-pressed="false"', to=new.may_premove, of_children=True))
    # Only a card with a mark needs drawing. For any other, an attribute or two are enough.
    enabled, marked = new.enabled.mask, old.marked.mask | new.marked.mask
    switched = enabled ^ old.enabled.mask
    for card in old.cards:
        if not (bit := 1 << card.index) & held:
            parts.append(edits.remove(f"held-{card.code}"))
        elif bit & marked and _looks_different(old.held(card), now := new.held(card)):
            parts.append(whole(now, language))
        elif bit & switched:
            parts.append(edits.toggle(f"held-{card.code}", "disabled", to=not bit & enabled))
    return "".join(parts)


def _looks_different(was: Held, now: Held) -> bool:
    if now.is_premove or now.is_givable:
        return now != was
    return now._replace(is_ahead=was.is_ahead, is_enabled=was.is_enabled) != was


def actions(old: Actions, new: Actions, language: str) -> str:
    """The prompt names a player, so it is kept out of the buttons, which all tables share."""
    (_prompt, *shown), (prompt, *buttons) = old, new
    html = "" if buttons == shown else whole(Actions._make([NO_PROMPT, *buttons]), language)
    return html + whole(prompt, language)


def plate(old: Plate, new: Plate, language: str) -> str:
    if old.side != new.side or old.badge.sitter.is_vacant != new.badge.sitter.is_vacant:
        return whole(new, language)
    html = ""
    for part, was in (new.badge, old.badge), (new.fan, old.fan), (new.marks, old.marks):
        if part is not was and part != was:
            html += whole(part, language)
    if old.is_on_turn != new.is_on_turn:
        html += edits.toggle(f"plate-{new.side}", "data-turn", to=new.is_on_turn)
    return html
