import pytest
from django.core.exceptions import ImproperlyConfigured

from accounts.mail.links import absolute_url
from portal import hosts


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("", []),
        ("HTTPS://Cards.Example.org/", ["cards.example.org"]),
        ("a.example., b.example:8443; c.example/\nd.example", [f"{each}.example" for each in "abcd"]),
        ("\"a.example\",'b.example',«c.example»", ["a.example", "b.example", "c.example"]),
        ('["a.example", "[::2]"]', ["a.example", "[::2]"]),
        ("тысяча.рф https://ТЫСЯЧА.РФ.:443/", ["тысяча.рф".encode("idna").decode()] * 2),
        ("faß.de", ["xn--fa-hia.de"]),
        ("2001:DB8:0::1 [2001:db8::1] http://[2001:db8::1]:8000/", ["[2001:db8::1]"] * 3),
        ("192.168.1.5:8000", ["192.168.1.5"]),
        ("*.example.org .example.org *", [".example.org", ".example.org", "*"]),
    ],
)
def test_hosts_are_read_as_people_type_them(typed, names):
    assert [host.name for host in hosts.parse(typed)] == names


@pytest.mark.parametrize(
    "typed",
    [
        *["https://a.example/cards", "a.example?x=1", "192.168.1.0/24", "https//a.example", "https://"],
        *["ftp://a.example", "ann:hunter2@a.example", "a.example:http", "a.example:70000", "a.example, 8000"],
        *[
            "a..example",
            "my_club.example",
            "cards*.example",
            "192.168.1.300",
            "[a.example]",
            "https: a.example",
        ],
    ],
)
def test_what_is_ambiguous_is_refused_by_the_settings_name(typed):
    with pytest.raises(ImproperlyConfigured, match="THOUSAND_HOSTS cannot take") as refusal:
        hosts.parse(typed)

    assert "hunter2" not in str(refusal.value)


LOOPBACK, LAN = ["127.0.0.1"], ["127.0.0.1", "169.254.3.4", "192.168.1.5", "club", "club.local"]


@pytest.mark.parametrize(
    ("typed", "behind_proxy", "own_names", "origin"),
    [
        ("", False, LOOPBACK, "http://127.0.0.1:9000"),
        ("", False, LAN, "http://192.168.1.5:9000"),
        ("a.example b.example", False, LAN, "http://a.example:9000"),
        ("a.example:80", False, LAN, "http://a.example"),
        ("http://a.example", False, LAN, "http://a.example"),
        ("localhost a.example", True, LOOPBACK, "https://a.example"),
        ("http://a.example:80", True, LOOPBACK, "https://a.example"),
        ("a.example:8443", True, LOOPBACK, "https://a.example:8443"),
        ("*.tunnel.example a.example", True, LOOPBACK, "https://a.example"),
        ("*.tunnel.example *", False, LAN, "http://192.168.1.5:9000"),
        ("2001:db8::1", False, LAN, "http://[2001:db8::1]:9000"),
    ],
)
def test_links_in_mail_lead_to_the_first_public_name(settings, typed, behind_proxy, own_names, origin):
    settings.PUBLIC_ORIGIN = hosts.public_origin(
        hosts.parse(typed), behind_proxy=behind_proxy, own_names=own_names, port=9000
    )

    assert absolute_url("/accounts/") == f"{origin}/accounts/"
