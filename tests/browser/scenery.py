"""Runs inside a portal, to fill it: the access table's world, and every look of a table."""

from django.db import transaction

from accounts.models import User
from accounts.terms import FOR_GOOD
from games.bots import Level
from games.daily.models import Day
from games.engine import Game, Layout
from games.tables import services
from games.tables.models import LIVE, Health, Preset, Seat, Table
from portal.moderation.services import set_ban
from tests.browser.table import LAYOUT, TO_DECLARE, TO_GIVE, TO_NAME_CONTRACT
from tests.games.daily import days
from tests.games.puzzles import puzzles
from tests.games.tables import tables
from tests.games.tournaments import builders
from tests.safety import world as worlds

# As long and as wide as names may be.
WIDE_NAMES = ["Шишкина_Александра_Ю", "WolfgangWilhelmMeyer", "Всеволод-Щедрин-1984", "Maximiliana_Woodward"]
POSITIONS = {
    "give": TO_GIVE,
    "contract": TO_NAME_CONTRACT,
    "marriage": TO_DECLARE,
    "trick": [*TO_DECLARE, "play QH", "play JH"],
}


@transaction.atomic
def build():
    """The names that addresses need, and each role's session key."""
    # No server is beating, and a tournament's break would wait for one.
    Health.objects.all().delete()
    world = worlds.build()
    people = [tables.person(name) for name in WIDE_NAMES]
    users = {**world.users, "wide": people[0], "banned": tables.person("Banned")}
    set_ban(moderator=users["staff"], player=users["banned"], until=FOR_GOOD, reason="Spam")
    names = world.names | _tables(people) | _tournaments(people)
    days.finished(days.begun(people[0]))
    Day.objects.update(par_by_deal=[120, -100, 0])
    names["give_puzzle"] = puzzles.stocked(puzzles.GIVE)[0].key
    _stop_the_clocks()
    sessions = {role: tables.client_of(user).session.session_key for role, user in users.items() if user}
    return {"names": names, "sessions": sessions}


def _tables(people):
    """The first of the people is on turn wherever the position allows."""
    first, second, third, _fourth = people
    found = {
        name: _after(moves, tables.table_of([first, second, third])) for name, moves in POSITIONS.items()
    }
    found["summary"] = tables.set_game(tables.table_of(people[:3]), tables.slam(Game.new(), 0, 300))
    found["result"] = tables.finish(tables.table_of(people[:3], stake=50, is_rated=True))
    found["four"] = tables.table_of(people, is_public=True)
    found["open"] = tables.open_table(first, is_public=True, is_rated=True, stake=100)
    found["solo"] = _after(
        [], services.play_computers(user=first, preset=Preset.objects.default(), level=Level.EASY)
    )
    for name in ("give", "contract"):
        found[f"solo_{name}"] = _after(POSITIONS[name], tables.open_table(first, ["me", "easy", "easy"]))
    last_to_play = [*TO_DECLARE, "play JD", "play TD", "play 9D", "play AC", "play TC"]
    found["solo_trick"] = _after(last_to_play, tables.open_table(first, ["me", "easy", "easy"]))
    found["solo_later"] = tables.after_one_deal(tables.open_table(first, ["me", "easy", "easy"]))
    pair = Game.new(2).shuffle_and_deal("for two").apply("pass").apply("take 1")
    found["pair"] = tables.set_game(tables.open_table(first, ["me", "easy"]), pair)
    for author in (first, second):
        services.say(table_id=found["trick"].pk, user_id=author.pk, text="Well played! " * 4)
    return {name: table.pk for name, table in found.items()}


def _after(moves, table):
    *hands, talon = LAYOUT.split("/")
    game = Game.new().deal(Layout.parse(hands, talon))
    for move in moves:
        game = game.apply(move)
    return tables.set_game(table, game)


def _tournaments(people):
    name = "Открытый зимний чемпионат клуба любителей Тысячи"
    past = builders.started(people, bots=2, rounds=1, name=name, fee=20)
    builders.play_out(past)
    field = list(User.objects.filter(username__in=WIDE_NAMES[1:]))
    midway = builders.play_round(builders.started(field, rounds=3))
    knockout = builders.started(field, bots=6, format="knockout", name=name)
    return {"past": past.pk, "midway": midway.pk, "knockout": knockout.pk}


def _stop_the_clocks():
    Table.objects.filter(status__in=LIVE).update(due_at=builders.soon(24 * 60))
    Seat.objects.update(has_arrived=True)
