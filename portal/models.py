from django.db import models


class SharedKey(models.Model):
    """The secret key of a scaled-out portal that was not given one."""

    value = models.TextField()

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return "The secret key"


class Placement(models.Model):
    """Where in PostgreSQL the data was at the last start. A dump carries this row to another place."""

    place = models.TextField()

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return self.place
