"""The portal's VAPID key pair (RFC 8292), by which push services know it.

It is derived from the secret key, so it is made on the first start, shared by all processes and kept in
backups with that. A new secret key ends every login, and so every subscription that the old pair served.
"""

from base64 import urlsafe_b64encode
from functools import cache

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils.crypto import salted_hmac

CURVE = ec.SECP256R1()
CURVE_ORDER = 0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551


def private_key() -> ec.EllipticCurvePrivateKey:
    return _derived_from(settings.SECRET_KEY)


def public_key() -> str:
    """As a browser takes it."""
    point = private_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


@cache
def _derived_from(secret: str) -> ec.EllipticCurvePrivateKey:
    # Twice the bits that are needed leave the remainder unbiased.
    bits = salted_hmac("accounts.notifications.vapid", "", secret=secret, algorithm="sha512").digest()
    return ec.derive_private_key(int.from_bytes(bits) % (CURVE_ORDER - 1) + 1, CURVE)
