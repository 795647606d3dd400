"""When two requests are one intention."""

import hashlib
import json
from base64 import urlsafe_b64encode
from dataclasses import dataclass, field
from typing import Self

from cryptography.fernet import Fernet
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from accounts.submissions.stamps import KEY_FIELD, TOKEN_FIELD
from core.views import posts_a_form

# Scripts fill these in afresh at every press of the button. `word` is the client's seed for the shuffle.
INCIDENTAL_FIELDS = frozenset({TOKEN_FIELD, "word"})


def is_from_a_form(request: HttpRequest) -> bool:
    """htmx sends an enclosing form's key along with every poll, which is no repeat."""
    return posts_a_form(request) and "HX-Request" not in request.headers


@dataclass(frozen=True)
class Intention:
    """One key, sent to one address with the same entries. Another button or a correction is another."""

    content: str = field(repr=False)

    @classmethod
    def of(cls, request: HttpRequest) -> Self | None:
        if not (is_from_a_form(request) and request.POST.get(KEY_FIELD)):
            return None
        entries = sorted(each for each in request.POST.lists() if each[0] not in INCIDENTAL_FIELDS)
        files = sorted((name, list(map(_checksum, files))) for name, files in request.FILES.lists())
        return cls(json.dumps([request.get_full_path(), entries, files]))

    @property
    def digest(self) -> str:
        """What is stored. The key's 128 random bits keep a password in the form from being guessed by it."""
        return self._derive("digest").hex()

    @property
    def cipher(self) -> Fernet:
        """Only the same request can make this again: the database and the secret key together cannot."""
        return Fernet(urlsafe_b64encode(self._derive("cipher")))

    def _derive(self, purpose: str) -> bytes:
        return salted_hmac(f"accounts.submissions.{purpose}", self.content, algorithm="sha256").digest()


def _checksum(file: UploadedFile[bytes]) -> str:
    checksum = hashlib.sha256()
    for chunk in file.chunks():
        checksum.update(chunk)
    file.seek(0)
    return checksum.hexdigest()
