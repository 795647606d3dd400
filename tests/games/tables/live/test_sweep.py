import asyncio

import pytest
from channels.db import database_sync_to_async

from games.tables.live import sweep
from games.tables.live.alarms import Due
from games.tables.models import Status, Table
from games.tables.models.terms import ME
from tests.games.tables.tables import age, fresh, go_down, move, open_table
from tests.sockets import PATIENCE

pytestmark = pytest.mark.django_db(transaction=True)


def sweep_until(condition, *, meanwhile=lambda: None):
    async def run():
        task = asyncio.create_task(sweep.run())
        try:
            async with asyncio.timeout(PATIENCE):
                # Let the sweep have its first look, which finds nothing of what happens meanwhile.
                await asyncio.sleep(0.05)
                await database_sync_to_async(meanwhile)()
                while not await database_sync_to_async(condition)():  # noqa: ASYNC110
                    await asyncio.sleep(0.01)
        finally:
            task.cancel()
            # A call that is under way on the database thread would meet the test's clean-up.
            await database_sync_to_async(Table.objects.exists)()

    asyncio.run(run())


def test_the_sweep_finds_work_whose_alarm_was_lost(table, gleb):
    computers_turn = age(open_table(gleb, [ME, "easy", "easy"]), seconds=5)
    unused = age(open_table(gleb), hours=1)
    age(table, seconds=150)

    sweep_until(lambda: all(fresh(each).seq > each.seq for each in [computers_turn, unused, table]))

    assert fresh(unused).status == Status.CANCELLED
    assert fresh(table).roster[1].away_since


def test_an_alarm_moves_a_computer_without_waiting_for_the_next_look(anna, settings, monkeypatch):
    settings.THOUSAND_PACE = 0
    monkeypatch.setattr(sweep, "INTERVAL", 3600)
    table = open_table(anna, ["easy", ME, "easy"])

    sweep_until(lambda: fresh(table).seq > 2, meanwhile=lambda: move(table, "pass"))

    assert table.log.filter(seq=3).exists()


def test_alarms_that_ring_together_do_not_each_queue_behind_peoples_moves(anna):
    tables = [age(open_table(anna, [ME, "easy", "easy"]), seconds=5) for _ in range(5)]

    @database_sync_to_async
    def count_moved():
        return Table.objects.filter(seq=2).count()

    async def count_after_the_first_alarm():
        queue = asyncio.Queue()
        for table in tables:
            queue.put_nowait(Due(table.pk, table.seq))
        answering = asyncio.create_task(sweep._answer_alarms(queue))
        async with asyncio.timeout(PATIENCE):
            while not (moved := await count_moved()):
                pass
        answering.cancel()
        return moved

    assert asyncio.run(count_after_the_first_alarm()) == 5


def test_a_restarted_sweep_forgives_the_downtime_before_it_acts(table, gleb):
    overdue = age(open_table(gleb), minutes=61)
    age(table, seconds=10)
    go_down(table, overdue, hours=3)

    sweep_until(lambda: fresh(overdue).status == Status.CANCELLED and fresh(table).revision > table.revision)

    assert fresh(table).due_at > table.waiting_since
    assert (fresh(table).seq, fresh(table).roster[1].away_since) == (1, None)


def test_one_broken_table_does_not_stop_the_others(table, gleb, caplog):
    Table.objects.filter(pk=age(table, days=1).pk).update(snapshot="broken")
    unused = age(open_table(gleb), hours=1)

    sweep_until(lambda: fresh(unused).status == Status.CANCELLED)

    assert f"Table {table.pk} could not act" in caplog.text
