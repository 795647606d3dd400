"""What a record's shuffle proof comes to."""

from __future__ import annotations

from dataclasses import dataclass, field

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.engine import DealCheck, Game, InvalidRecord
from games.engine.shuffle import Proof


class Finding(models.TextChoices):
    SOUND = "sound", _("The secret matches the commitment, and every deal follows from it.")
    OTHER_SECRET = (
        "other-secret",
        _("The secret does not match the commitment: this record has been changed."),
    )
    OTHER_CARDS = "other-cards", _("Some deals do not follow from the secret and the words.")
    UNREADABLE = (
        "unreadable",
        _("This record's proof of its shuffles is damaged, so the cards cannot be checked."),
    )
    TOO_EARLY = "too-early", _("This record was saved before its game ended, so the cards cannot be checked.")
    ABSENT = "absent", _("This record has no proof of its shuffles, so the cards cannot be checked.")


@dataclass(frozen=True)
class Verdict:
    finding: Finding
    proof: Proof | None = None
    checks: list[DealCheck] = field(default_factory=list)

    @classmethod
    def of(cls, game: Game, shuffle: object) -> Verdict:
        """`shuffle` is whatever the record holds under that key."""
        if shuffle is None:
            return cls(Finding.ABSENT)
        if isinstance(shuffle, dict) and "commitment" in shuffle and shuffle.get("secret") is None:
            return cls(Finding.TOO_EARLY)
        try:
            proof = Proof.read(shuffle, game.start.players)
        except InvalidRecord:
            return cls(Finding.UNREADABLE)
        checks = list(proof.shuffle.check(game))
        if not proof.keeps_commitment:
            return cls(Finding.OTHER_SECRET, proof, checks)
        is_sound = all(check.matches for check in checks)
        return cls(Finding.SOUND if is_sound else Finding.OTHER_CARDS, proof, checks)

    @property
    def is_sound(self) -> bool:
        return self.finding == Finding.SOUND

    @property
    def is_alarming(self) -> bool:
        return self.finding in (Finding.OTHER_SECRET, Finding.OTHER_CARDS, Finding.UNREADABLE)
