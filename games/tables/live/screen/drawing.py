"""Regions as HTML: whole, or as the few edits that turn the ones shown into the new ones.

A card, a fan or a prompt has few values, and is rendered once for each. So a usual move renders nothing.
"""

from functools import cache, lru_cache
from typing import Any

from django.template import Context, Engine, Template
from django.utils.text import camel_case_to_spaces

from core.realtime import edits
from games.board.controls import Actions, Hand, Prompt
from games.board.felt import Middle, Taken
from games.board.narration import Narration
from games.board.plates import Plate

from .notes import Leave, Remark, Tempo, Turn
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
NO_PROMPT, NO_CARDS = Prompt(), Middle()


def name_of(kind: type) -> str:
    """That of a region's partial, which knows the region by the same name."""
    return camel_case_to_spaces(kind.__name__).replace(" ", "_")


def whole(region: Any, language: str) -> str:
    """`language` must be the active one."""
    return region.html if type(region) is Turn else _rendered(region, language)


@lru_cache(maxsize=8192, typed=True)
def _rendered(region: Any, language: str) -> str:
    if type(region) is Narration:
        return region.html
    name = name_of(type(region))
    partial = _partial(f"{TEMPLATES.get(type(region), BOARD)}#{name}")
    return " ".join(
        partial.render(Context({name: region, "LANGUAGE_CODE": language}, use_l10n=False)).split()
    )


@cache
def _partial(name: str) -> Template:
    return Engine.get_default().get_template(name)


def felt(old: tuple[Middle, Taken], new: tuple[Middle, Taken], language: str) -> str:
    """A card joins the trick. If it is the last, they are all moved to the taken trick."""
    (old_middle, old_taken), (middle, taken) = old, new
    is_taken = taken != old_taken
    trick = taken.trick if is_taken else middle.trick
    plays, shown = trick.plays if trick else [], old_middle.trick.plays if old_middle.trick else []
    is_next_card = bool(plays) and plays[:-1] == shown and not (old_middle.talon or old_middle.face_down)
    if not is_next_card or (is_taken and middle != NO_CARDS):
        return "".join(
            [whole(region, language) for region, was in zip(new, old, strict=True) if region != was]
        )
    card = edits.append("middle", _rendered(plays[-1], language))
    if not is_taken:
        return card
    return card + _rendered(taken._replace(trick=None), language) + edits.take("taken", source="middle")


def hand(old: Hand, new: Hand, language: str) -> str:
    if old.face_down or new.face_down:
        return _rendered(new, language)
    parts = [edits.assign("hand", f'class="{new.classes}" data-count="{len(new.cards)}"')]
    if new.cards - old.cards:
        return parts[0] + edits.fill("hand", "".join([_rendered(held, language) for held in new.fan]))
    if new.may_premove != old.may_premove:
        parts.append(edits.toggle("hand", 'name="move"', to=not new.may_premove, of_children=True))
    shown = {held.card: held for held in old.fan}
    for held in new.fan:
        was = shown.pop(held.card)
        if held[:-2] != was[:-2] or (held != was and (held.is_premove or held.is_givable)):
            parts.append(_rendered(held, language))
        elif held.is_enabled != was.is_enabled:
            parts.append(edits.toggle(f"held-{held.card}", "disabled", to=not held.is_enabled))
    return "".join([*parts, *[edits.remove(f"held-{card}") for card in shown]])


def actions(old: Actions, new: Actions, language: str) -> str:
    """The prompt names a player, so it is kept out of the buttons, which all tables share."""
    buttons = "" if old[1:] == new[1:] else _rendered(new._replace(prompt=NO_PROMPT), language)
    return buttons + _rendered(new.prompt, language)


def plate(old: Plate, new: Plate, language: str) -> str:
    if (old.side, old.badge.sitter.is_vacant) != (new.side, new.badge.sitter.is_vacant):
        return _rendered(new, language)
    parts = (new.badge, old.badge), (new.fan, old.fan), (new.marks, old.marks)
    html = "".join([_rendered(part, language) for part, was in parts if part != was])
    if old.is_on_turn != new.is_on_turn:
        html += edits.toggle(f"plate-{new.side}", "data-turn", to=new.is_on_turn)
    return html
