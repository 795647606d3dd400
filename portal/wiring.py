"""How the apps are joined: who hears of each event, and which topics a page may ask its socket for."""

from accounts.events import PlayerBlocked
from core.events import Handlers
from games.lobby.topics import LobbyTopic, QuickMatchTopic, listing_changed
from games.tables.domain import events as table
from games.tables.live import alarms, broadcast
from games.tables.live.topic import TableTopic
from games.tables.services.seating import part_blocked

HANDLERS: Handlers = {
    table.TableChanged: [broadcast.table_changed, alarms.end_pause_on_time],
    table.SeatTaken: [listing_changed],
    table.SeatFreed: [listing_changed],
    table.GameStarted: [listing_changed],
    table.TurnStarted: [alarms.ask_hard_bot],
    table.PresenceChanged: [listing_changed],
    table.MadeCasual: [listing_changed],
    table.GameFinished: [listing_changed],
    table.CalledOff: [listing_changed],
    table.LineSaid: [broadcast.line_said],
    PlayerBlocked: [part_blocked],
}

TOPICS = {"table": TableTopic, "lobby": LobbyTopic, "quick-match": QuickMatchTopic}
