"""The presets that a new portal starts with."""

from django.utils import translation
from django.utils.translation import pgettext

from games.engine import CONVENTIONS, Conventions, PayoutMethod
from games.tables.models import Preset

POLISH = Conventions(
    lock=800,
    bid_step=10,
    rounding=10,
    bolts=False,
    redeal_below=0,
    bomb=True,
    discard=True,
    dealer_aces=True,
    marriage_cap=True,
    first_lead_marriage=True,
    must_overtake=True,
)
TO_1000 = Conventions(barrel_contract=120, open_barrel=True, quiet_lead=True)


@translation.override(None)
def add_presets(*, using: str, **_signal: object) -> None:
    """Runs after every migration, and does nothing once there is a preset."""
    if Preset.objects.using(using).exists():
        return
    classic = [key for key, convention in CONVENTIONS.items() if convention.classic]
    Preset.objects.using(using).bulk_create(
        [
            Preset(
                name=pgettext("default name", "Classic"),
                convention_values=Conventions().as_dict(),
                adjustable=list(CONVENTIONS),
                max_stake=500,
                is_default=True,
            ),
            Preset(
                name=pgettext("default name", "Quick"),
                convention_values=Conventions(deal_limit=12, barrel_forfeit=True).as_dict(),
                adjustable=classic,
            ),
            Preset(
                name=pgettext("default name", "Exact"),
                convention_values=Conventions(rounding=1).as_dict(),
                adjustable=classic,
                payout=PayoutMethod.SCORED,
                max_stake=500,
            ),
            Preset(
                name=pgettext("default name", "House"),
                convention_values=Conventions(golden=True, dump_truck=True, ace_marriage=True).as_dict(),
                adjustable=classic,
                max_stake=500,
            ),
            Preset(
                name=pgettext("default name", "Polish"),
                convention_values=POLISH.as_dict(),
                adjustable=list(CONVENTIONS),
                max_stake=500,
                first_for="pl",
            ),
            Preset(
                name=pgettext("default name", "To 1000"),
                convention_values=TO_1000.as_dict(),
                adjustable=list(CONVENTIONS),
                max_stake=500,
            ),
        ]
    )
