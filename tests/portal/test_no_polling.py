import re

from portal.environment import ASSETS


def test_no_template_polls():
    templates = list((ASSETS / "templates").rglob("*.html"))
    polling = re.compile(r"""hx-trigger=["'][^>]*\bevery\b|http-equiv=.refresh""")

    assert templates
    assert [each.name for each in templates if polling.search(each.read_text("utf-8"))] == []
