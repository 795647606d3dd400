from django import template

register = template.Library()

MINUS = "\N{MINUS SIGN}"


@register.filter
def score(number: int) -> str:
    return str(number).replace("-", MINUS)


@register.filter
def signed(number: int) -> str:
    return f"{number:+}".replace("-", MINUS) if number else "0"
