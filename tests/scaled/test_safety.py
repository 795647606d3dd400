from contextlib import ExitStack

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from accounts.admission import SOCKETS_OF_ACCOUNT
from core.realtime.consumer import DISMISSED
from tests.clients import PATIENCE, call, fetch
from tests.cluster import inside
from tests.scaled import sanctioning

CSRF = "x" * 32


def lobby_socket(web, person):
    address, headers = f"{web.url.replace('http', 'ws')}/ws/?lobby", {"Cookie": person["cookie"]}
    return connect(address, origin=web.url, additional_headers=headers, proxy=None, open_timeout=PATIENCE)


def farewell(socket):
    """The last words and the closing code, sooner than the sockets' own inspection could bring them."""
    words = ""
    try:
        while True:
            words = socket.recv(timeout=10)
    except ConnectionClosed as closed:
        return words, closed.rcvd.code


def test_logging_out_on_one_process_closes_the_socket_on_another(cluster, newcomers):
    person, (first, second) = next(newcomers), cluster.webs
    headers = {"Cookie": f"{person['cookie']}; csrftoken={CSRF}", "X-CSRFToken": CSRF}
    with lobby_socket(second, person) as socket:
        socket.recv(timeout=PATIENCE)

        fetch(f"{first.url}/accounts/logout/", b"", headers=headers)

        words, code = farewell(socket)
        assert code == DISMISSED
        assert "You have logged out" in words


def test_the_limit_on_sockets_and_a_ban_both_span_the_processes(cluster, newcomers):
    person, moderator = next(newcomers), next(newcomers)
    with ExitStack() as stack:
        sockets = []
        for number in range(SOCKETS_OF_ACCOUNT.count + 1):
            sockets.append(stack.enter_context(lobby_socket(cluster.webs[number % 2], person)))
            first_words = sockets[-1].recv(timeout=PATIENCE)
            assert ("Too many pages" in first_words) == (number == SOCKETS_OF_ACCOUNT.count)

        inside(cluster, sanctioning.ban, name=person["name"], moderator=moderator["name"])

        for words, code in map(farewell, sockets[:-1]):
            assert code == DISMISSED
            assert "banned you for good" in words
    assert [call(web.url, person["token"], "/me").status for web in cluster.webs] == [403, 403]
