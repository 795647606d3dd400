"""The presets that a new portal starts with."""

from games.engine import CONVENTIONS, Conventions, PayoutMethod
from games.tables.models import Preset


def add_presets(*, using: str, **_signal: object) -> None:
    """Runs after every migration, and does nothing once there is a preset."""
    if Preset.objects.using(using).exists():
        return
    classic = [key for key, convention in CONVENTIONS.items() if convention.classic]
    Preset.objects.using(using).bulk_create(
        [
            Preset(
                name="Classic",
                name_ru="Классика",
                convention_values=Conventions().as_dict(),
                adjustable=list(CONVENTIONS),
                max_stake=500,
                is_default=True,
            ),
            Preset(
                name="Quick",
                name_ru="Быстрая",
                convention_values=Conventions(deal_limit=12, barrel_forfeit=True).as_dict(),
                adjustable=classic,
            ),
            Preset(
                name="Exact",
                name_ru="Точная",
                convention_values=Conventions(rounding=1).as_dict(),
                adjustable=classic,
                payout=PayoutMethod.SCORED,
                max_stake=500,
            ),
            Preset(
                name="House",
                name_ru="Домашняя",
                convention_values=Conventions(golden=True, dump_truck=True, ace_marriage=True).as_dict(),
                adjustable=classic,
                max_stake=500,
            ),
        ]
    )
