"""Sending a page's form without drawing the page, which is most of a visit's cost.

For getting to where a test begins. The browser keeps the cookies.
"""

from tests.accounts.submissions.forms import HIDDEN


def send_form(page, address, action, **fields):
    """Posts the fields and the hidden ones of the page at `address`. Gives the path that it leads to."""
    hidden = dict(HIDDEN.findall(page.request.get(address).text()))
    reply = page.request.post(action, form=hidden | fields, max_redirects=0)
    assert reply.status == 302, reply.text()
    return reply.headers["location"]


def saving(page):
    """Waits, on leaving the block, until a change of preferences is stored."""
    return page.expect_response(lambda reply: reply.request.method == "POST" and reply.ok)
