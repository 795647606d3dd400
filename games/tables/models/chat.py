from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.tables.domain.chat import PHRASES, Said

MAX_CHAT_LENGTH = 200


class ChatLine(models.Model):
    """Free text, or the key of a quick phrase, which each reader sees in their own language."""

    table = models.ForeignKey("tables.Table", models.CASCADE, related_name="chat")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    seat = models.PositiveSmallIntegerField(null=True)
    text = models.CharField(max_length=MAX_CHAT_LENGTH, blank=True)
    phrase = models.CharField(max_length=16, blank=True)
    at = models.DateTimeField(default=timezone.now)
    # Drawn by the page, which sends a line again until it sees it.
    key = models.CharField(max_length=16, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["table", "author", "key"], condition=~Q(key=""), name="a_line_is_said_once"
            )
        ]

    def __str__(self) -> str:
        return str(PHRASES.get(self.phrase, self.text))

    @property
    def said(self) -> Said:
        return Said(
            self.pk, self.author_id, self.author.username, self.seat, self.text, self.phrase, self.key
        )
