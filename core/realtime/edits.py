"""Pushes that change a page's element without sending all of it. static/js/connection.js applies them.

They hold nothing that a person typed, so nothing is escaped.
"""


def append(element: str, html: str) -> str:
    return f'<i id="{element}" data-swap="append">{html}</i>'


def fill(element: str, html: str) -> str:
    return f'<i id="{element}" data-swap="fill">{html}</i>'


def take(element: str, *, source: str) -> str:
    """Move another element's children into it."""
    return f'<i id="{element}" data-swap="take" data-from="{source}"></i>'


def remove(element: str) -> str:
    return f'<i id="{element}" data-swap="remove"></i>'


def assign(element: str, attributes: str) -> str:
    return f'<i id="{element}" data-swap="set" {attributes}></i>'


def toggle(element: str, attribute: str, *, to: bool, of_children: bool = False) -> str:
    marks = f"{attribute} data-children" if of_children else attribute
    return f'<i id="{element}" data-swap="{"set" if to else "unset"}" {marks}></i>'
