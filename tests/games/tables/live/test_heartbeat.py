import pytest

from games.tables.live.heartbeat import BEAT, Heartbeat


class Portal:
    """Web processes that answer the roll, on a clock that the test turns."""

    def __init__(self):
        self.now = 0.0
        self.first, self.second = self.rolls = [Heartbeat(lambda: self.now) for _process in range(2)]

    def run(self, seconds, *, dead=None, deaf=None):
        """Returns for how long the pulse would have beaten."""
        beats = 0
        for _beat in range(int(seconds / BEAT)):
            self.now += BEAT
            alive = [roll for roll in self.rolls if roll is not dead]
            answers = [roll.beat() for roll in alive]
            for roll in alive:
                for answer in answers if roll is not deaf else []:
                    roll.hear(answer)
            beats += any([roll.is_whole() for roll in alive])  # noqa: C419
        return beats * BEAT


@pytest.fixture
def portal():
    portal = Portal()
    portal.run(5)
    return portal


def test_clocks_wait_for_pages_to_reconnect_after_a_start():
    portal = Portal()

    assert portal.run(3) == 0
    assert portal.run(60) == 60


def test_clocks_stand_while_one_process_is_silent_and_go_on_without_it(portal):
    assert portal.run(1, dead=portal.second) == 1
    assert portal.run(12, dead=portal.second) == 0
    portal.run(1, dead=portal.second)
    assert portal.run(60, dead=portal.second) == 60


def test_one_lost_message_stops_the_clocks_in_every_process(portal):
    portal.run(BEAT, deaf=portal.second)
    portal.run(BEAT)

    assert portal.run(3) == 0
    assert portal.run(60) == 60


def test_a_process_that_cannot_hear_itself_never_beats(portal):
    portal.run(1, deaf=portal.first, dead=portal.second)

    assert portal.run(60, deaf=portal.first, dead=portal.second) == 0
    assert portal.first.own_silence() == 61
