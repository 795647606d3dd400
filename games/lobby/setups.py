"""The table that one tap opens: as the person last set it up, for as long as the portal offers that."""

from collections.abc import Collection, Iterator, Sequence
from copy import copy
from dataclasses import replace

from django.contrib.auth.models import AnonymousUser
from django.db import transaction

from accounts.models import User
from games.bots import Level
from games.lobby.models import Company, Setup, changes_from
from games.tables import services
from games.tables.domain.combinations import usual_size
from games.tables.models import Preset, Table
from games.tables.models.terms import ME, OPEN, Terms, unreserved
from games.tables.services.seating import terms_for

SHORT_GAME_DEALS = 6


def short_game_deals(size: int) -> int:
    """Everyone is on the hundred equally often, so four play eight."""
    return SHORT_GAME_DEALS + -SHORT_GAME_DEALS % size


def setup_of(user: User | AnonymousUser, company: Company, languages: Collection[str]) -> Setup:
    """Their last, or else the preset that is offered first to a browser with these languages."""
    last = Setup.objects.select_related("preset").filter(user=user.pk, company=company).first()
    if last and last.is_offered:
        return last
    preset, is_alone = Preset.objects.offered_to(languages)[0], company == Company.COMPUTERS
    others = [Level.MEDIUM if is_alone else OPEN] * (usual_size(preset.conventions) - 1)
    is_rated = is_alone and preset.may_be_rated and user.is_authenticated and not user.is_guest
    return Setup(company=company, preset=preset, seats=[ME, *others], is_rated=is_rated)


def shortened(setup: Setup) -> Setup | None:
    """A casual short game, as like the setup as the presets allow."""
    return next((each for each in _short_games(setup) if each.is_offered), None)


def _short_games(setup: Setup) -> Iterator[Setup]:
    default, limit = Preset.objects.default(), {"deal_limit": short_game_deals(len(setup.seats))}
    for preset, changes in [
        (setup.preset, setup.changes),
        (default, changes_from(default, setup.conventions)),
        (default, {}),
    ]:
        yield Setup(company=setup.company, preset=preset, changes=changes | limit, seats=setup.seats)


def against(setup: Setup, level: Level) -> Setup:
    changed = copy(setup)
    changed.seats = [seat if seat == ME else level for seat in setup.seats]
    return changed


def remember(*, user: User, preset: Preset, seats: Sequence[str], terms: Terms) -> None:
    """A stake is never remembered. Nor is a public table's rating, which would shut guests out."""
    Setup.objects.update_or_create(
        user=user,
        company=Company.FRIENDS if OPEN in seats else Company.COMPUTERS,
        defaults={
            "preset": preset,
            "changes": changes_from(preset, terms.conventions),
            "seats": list(seats),
            "clock": str(terms.clock),
            "is_rated": terms.is_rated and not (terms.is_public and OPEN in seats),
        },
    )


@transaction.atomic
def open_and_remember(
    *, host: User, preset: Preset, seats: Sequence[str], terms: Terms, word: str = "", token: str = ""
) -> Table:
    table = services.open_table(host=host, seats=seats, terms=terms, word=word, token=token, in_browser=True)
    remember(user=host, preset=preset, seats=unreserved(seats), terms=terms)
    return table


def open_setup(*, host: User, setup: Setup, is_rated: bool, word: str = "", token: str = "") -> Table:
    terms = terms_for([host], setup.terms) if is_rated else replace(setup.terms, is_rated=False)
    return services.open_table(
        host=host, seats=setup.seats, terms=terms, word=word, token=token, in_browser=True
    )


@transaction.atomic
def move_setups(*, guest: User, account: User) -> None:
    """The guest's are the later ones."""
    own = Setup.objects.filter(user=guest)
    Setup.objects.filter(user=account, company__in=own.values("company")).delete()
    own.update(user=account)
