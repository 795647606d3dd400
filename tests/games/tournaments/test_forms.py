from django.http import QueryDict

from games.tournaments.forms import CorrectionForm
from tests.games.tournaments.builders import matches, started


def test_a_correction_may_keep_the_score_of_a_win_from_the_barrel_at_300(trio):
    [match] = matches(started(trio))

    form = CorrectionForm(QueryDict("reason=Signals&seat_0=1180&seat_1=1601&seat_2=0"), match=match)

    assert list(form.errors) == ["seat_1"]
