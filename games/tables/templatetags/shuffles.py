from django import template

from games.tables.services.seed_commitments import SeedCommitment, new_commitment

register = template.Library()


@register.inclusion_tag("tables/shuffle_fields.html")
def shuffle_fields() -> dict[str, SeedCommitment]:
    """Goes inside every form that opens or joins a table."""
    return {"seed": new_commitment()}
