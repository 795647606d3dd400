from django.contrib import admin
from django.http import HttpRequest

from accounts.models import Club


@admin.register(Club)
class ClubAdmin(admin.ModelAdmin[Club]):
    """For taking an offensive name out of the list. Members run everything else."""

    list_display = ["name", "is_listed", "created_at"]
    list_filter = ["is_listed"]
    fields = ["name", "is_listed"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Club | None = None) -> bool:
        return False
