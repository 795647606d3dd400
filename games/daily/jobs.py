from core.jobs import compute, job
from games.daily import deals
from games.daily.models import Day


@job("daily.set_par")
def set_par(date: str) -> None:
    unset = Day.objects.filter(pk=date, par_by_deal__isnull=True)
    if day := unset.first():
        unset.update(par_by_deal=compute(deals.par_of, day.secret))
