from core.jobs import job
from games.lobby import matching


@job("lobby.match")
def match(_key: str) -> None:
    matching.match_seekers()
