from django import template

from games.tables.promises import Promise, new_promise

register = template.Library()


@register.inclusion_tag("tables/shuffle_fields.html")
def shuffle_fields() -> dict[str, Promise]:
    """Goes inside every form that opens or joins a table."""
    return {"promise": new_promise()}
