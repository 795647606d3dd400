"""How the apps are joined: who hears of each event, and which topics a page may ask its socket for."""

from accounts.events import ClubChanged, ClubFounded, GuestRenamed, PlayerBlocked, PreferencesChanged
from accounts.friends.following import unfollow_blocked
from accounts.notifications.services import withdraw_blocked
from accounts.notifications.topic import PersonTopic
from core.events import Handlers
from games.daily.services import note_score
from games.lobby import standing_by
from games.lobby.club_tables import end_call
from games.lobby.topics import LobbyTopic, QuickMatchTopic, listing_changed
from games.puzzles.jobs import mistakes_found
from games.replay.events import MistakesFound, ReviewChanged
from games.replay.topics import ReviewTopic, review_changed
from games.scorepad.events import ScorepadChanged
from games.scorepad.topics import ScorepadTopic, scorepad_changed
from games.seasons import counting, turnover
from games.seasons.scorepads import count_scorepad
from games.seasons.web.topics import ClubTopic, club_changed, club_table_changed, club_tournament_changed
from games.tables.domain import events as table
from games.tables.live import alarms, broadcast
from games.tables.live.topic import TableTopic
from games.tables.services.notices import gathering, playing
from games.tables.services.preferences import pass_on_preferences
from games.tables.services.seating import part_blocked, show_new_name
from games.tournaments.events import TournamentChanged, TournamentFinished
from games.tournaments.jobs import set_timer, table_ended
from games.tournaments.topics import BannerTopic, TournamentTopic, table_progressed, tournament_changed

HANDLERS: Handlers = {
    table.TableChanged: [broadcast.table_changed, alarms.end_pause_on_time],
    table.SeatTaken: [listing_changed, standing_by.seat_taken, end_call, club_table_changed],
    table.SeatFreed: [listing_changed, gathering.seat_freed, club_table_changed],
    table.Invited: [listing_changed, standing_by.seat_taken, gathering.invited],
    table.InvitationEnded: [listing_changed, gathering.invitation_ended],
    table.Called: [gathering.called],
    table.GameStarted: [
        listing_changed,
        standing_by.game_started,
        gathering.game_started,
        end_call,
        club_table_changed,
    ],
    table.TurnStarted: [alarms.ask_hard_bot, playing.turn_started],
    table.WaitChanged: [alarms.ask_hard_bot],
    table.Paused: [playing.paused, club_table_changed],
    table.ResumeAsked: [playing.resume_asked],
    table.ResumeTakenBack: [playing.not_ready],
    table.Resumed: [alarms.ask_hard_bot, playing.resumed, club_table_changed],
    table.DealScored: [table_progressed, club_table_changed],
    table.PresenceChanged: [listing_changed, table_progressed],
    table.SeatLeft: [playing.seat_left, playing.not_ready],
    table.MadeCasual: [listing_changed],
    table.GameFinished: [
        listing_changed,
        table_progressed,
        table_ended,
        playing.game_ended,
        counting.table_finished,
        note_score,
        club_table_changed,
    ],
    table.CalledOff: [
        listing_changed,
        table_progressed,
        table_ended,
        playing.game_ended,
        end_call,
        club_table_changed,
    ],
    table.LineSaid: [broadcast.line_said],
    TournamentChanged: [set_timer, tournament_changed, club_tournament_changed],
    TournamentFinished: [counting.tournament_finished],
    ClubFounded: [turnover.begin_first],
    ClubChanged: [club_changed],
    ScorepadChanged: [scorepad_changed, count_scorepad],
    ReviewChanged: [review_changed],
    MistakesFound: [mistakes_found],
    PreferencesChanged: [pass_on_preferences],
    GuestRenamed: [show_new_name],
    PlayerBlocked: [part_blocked, unfollow_blocked, withdraw_blocked],
}

TOPICS = {
    "person": PersonTopic,
    "table": TableTopic,
    "lobby": LobbyTopic,
    "quick-match": QuickMatchTopic,
    "scorepad": ScorepadTopic,
    "club": ClubTopic,
    "review": ReviewTopic,
    "tournament": TournamentTopic,
    "banner": BannerTopic,
}
