"""One request to a push service (RFC 8030), encrypted for its browser. It reads no database."""

import json
import logging
import re
import time
from email.utils import parseaddr
from enum import Enum, auto
from http import HTTPStatus
from typing import NamedTuple

import requests
from django.conf import settings
from django.utils.module_loading import import_string
from py_vapid import Vapid

from accounts import push_hosts
from accounts.models import PushSubscription
from accounts.notifications.push import keys

TIMEOUT_SECONDS = 5
TOKEN_SECONDS = 12 * 60 * 60
PUBLIC_NAME = r"(?:[a-z0-9-]+\.)+(?!local$|localhost$|localdomain$)[a-z][a-z0-9-]+"
# Apple refuses a contact at localhost, so a portal with no public name gives one that is set aside for that.
NO_CONTACT = "mailto:thousand@example.com"

logger = logging.getLogger(__name__)


class Message(NamedTuple):
    payload: dict[str, str | bool]
    # The service keeps only the latest message of a topic for a browser that is offline.
    topic: str
    seconds_to_live: int


class Answer(Enum):
    TAKEN = auto()
    TRY_LATER = auto()
    REFUSED = auto()
    GONE = auto()


def post(subscription: PushSubscription, message: Message) -> Answer:
    origin = push_hosts.origin_of(subscription.endpoint)
    browser = {
        "endpoint": subscription.endpoint,
        "keys": {"p256dh": subscription.p256dh, "auth": subscription.auth},
    }
    # It brings aiohttp along, which would add a tenth of a second to every process's start.
    pusher = import_string("pywebpush.WebPusher")(browser)
    claims = {"aud": origin, "sub": contact(), "exp": int(time.time()) + TOKEN_SECONDS}
    try:
        # pywebpush's own `send` follows redirects, which may lead anywhere, and reads a body of any length.
        with requests.post(
            subscription.endpoint,
            pusher.encode(json.dumps(message.payload, ensure_ascii=False).encode())["body"],
            headers={
                **Vapid(keys.private_key()).sign(claims),
                "Content-Encoding": "aes128gcm",
                "TTL": str(message.seconds_to_live),
                "Topic": message.topic,
                "Urgency": "high",
            },
            timeout=TIMEOUT_SECONDS,
            allow_redirects=False,
            stream=True,
        ) as reply:
            status = reply.status_code
    except requests.RequestException as error:
        # The error's text holds the endpoint, which is the browser's secret.
        logger.warning("The push service at %s did not answer: %s", origin, type(error).__name__)
        return Answer.TRY_LATER
    if HTTPStatus.OK <= status < HTTPStatus.MULTIPLE_CHOICES:
        return Answer.TAKEN
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        return Answer.GONE
    logger.warning("The push service at %s answered %d", origin, status)
    is_passing = status == HTTPStatus.TOO_MANY_REQUESTS or status >= HTTPStatus.INTERNAL_SERVER_ERROR
    return Answer.TRY_LATER if is_passing else Answer.REFUSED


def contact() -> str:
    """Where a push service may complain."""
    _name, mailbox = parseaddr(settings.DEFAULT_FROM_EMAIL)
    if re.fullmatch(f".+@{PUBLIC_NAME}", mailbox.lower()):
        return f"mailto:{mailbox}"
    origin: str = settings.PUBLIC_ORIGIN
    return origin if re.fullmatch(f"https://{PUBLIC_NAME}", origin) else NO_CONTACT
