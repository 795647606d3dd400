"""A stand-in for a push service on loopback, together with the browsers whose messages it decrypts."""

import json
import secrets
import threading
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import http_ece
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

HANG = "hang"


def encoded(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return urlsafe_b64decode(text + "==")


class Browser:
    """`answers` are the service's to its next messages: statuses, or HANG. After them it takes every one."""

    def __init__(self, origin, answers):
        self.key, self.secret = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self.path, self.answers, self.requests = f"/send/{secrets.token_urlsafe()}", list(answers), []
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.subscription = {
            "endpoint": origin + self.path,
            "p256dh": encoded(point),
            "auth": encoded(self.secret),
        }

    @property
    def messages(self):
        """Those that the service took."""
        return [each.message for each in self.requests if each.answer == 201]

    def receive(self, headers, body):
        answer = self.answers.pop(0) if self.answers else 201
        message = json.loads(http_ece.decrypt(body, private_key=self.key, auth_secret=self.secret))
        self.requests.append(SimpleNamespace(headers=headers, body=body, message=message, answer=answer))
        return answer


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.browsers, self.strays, self.released = {}, [], threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.released.set()
        self.shutdown()
        self.server_close()

    def browser(self, *answers):
        browser = Browser(self.origin, answers)
        self.browsers[browser.path] = browser
        return browser


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if browser := self.server.browsers.get(self.path):
            answer = browser.receive(self.headers, body)
        else:
            self.server.strays.append(self.path)
            answer = 404
        if answer == HANG:
            self.server.released.wait()
            return
        self.send_response(answer)
        self.send_header("Location", "/elsewhere")
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *_details):
        pass


def signed_claims(request):
    """The sender's public key, and the claims that it has signed. Raises if it has not."""
    fields = dict(each.strip().split("=") for each in request.headers["Authorization"][5:].split(","))
    signed, _dot, signature = fields["t"].rpartition(".")
    halves = (int.from_bytes(half) for half in (decoded(signature)[:32], decoded(signature)[32:]))
    key = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), decoded(fields["k"]))
    key.verify(encode_dss_signature(*halves), signed.encode(), ec.ECDSA(hashes.SHA256()))
    return fields["k"], json.loads(decoded(signed.partition(".")[2]))
