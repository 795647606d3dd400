"""Reading a page's forms as a browser would send them."""

from html.parser import HTMLParser


class _Controls(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self.select = {}, None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "select":
            self.select = attrs["name"]
        elif tag == "option" and ("selected" in attrs or self.select not in self.values):
            self.values[self.select] = attrs["value"]
        elif tag == "input" and "name" in attrs:
            is_choice = attrs.get("type") in ("checkbox", "radio")
            if "checked" in attrs or not is_choice:
                self.values[attrs["name"]] = attrs.get("value", "on" if is_choice else "")


def values_in(html):
    """What its controls hold when nobody has touched them."""
    controls = _Controls()
    controls.feed(html)
    return controls.values
