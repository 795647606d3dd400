from celery import shared_task

from games.tables import bot_moves
from games.tables.live.alarms import Due, alarms
from games.tables.models import Table


@shared_task
def choose_bot_move(table_id: str, seq: int, at: float, deadline: float, sweeps: str) -> None:
    snapshot = Table.objects.filter(pk=table_id, seq=seq).values_list("snapshot", flat=True).first()
    if snapshot and (move := bot_moves.choose(snapshot, deadline)):
        alarms.set(Due(table_id, seq, move), at, sweeps)
