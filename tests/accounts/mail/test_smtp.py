import pytest
from django.core.exceptions import ImproperlyConfigured

from accounts.mail.smtp import MailServer


def test_the_servers_url_gives_the_port_and_the_credentials():
    server = MailServer.from_url("smtps://club%40example.com:p%2Fw@mail.example.com")
    assert server == MailServer("smtps", "mail.example.com", 465, "club@example.com", "p/w")
    assert MailServer.from_url("smtp://localhost:2525").port == 2525


@pytest.mark.parametrize("url", ["example.com", "http://u:secret@example.com", "smtp://", "smtp://u:secret"])
def test_a_malformed_url_is_refused_without_showing_it(url):
    with pytest.raises(ImproperlyConfigured, match="THOUSAND_SMTP_URL") as refusal:
        MailServer.from_url(url)
    assert "secret" not in str(refusal.value)
