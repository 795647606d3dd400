from django.contrib import admin

from accounts.admin.permissions import never
from accounts.models import Club


@admin.register(Club)
class ClubAdmin(admin.ModelAdmin[Club]):
    """For taking an offensive name out of the list. Members run everything else."""

    list_display = ["name", "is_listed", "created_at"]
    list_filter = ["is_listed"]
    fields = ["name", "is_listed"]
    has_add_permission = has_delete_permission = never
