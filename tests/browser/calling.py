"""Runs inside a portal, to call people."""

from accounts.models import PushSubscription, User
from accounts.notifications import Kind, notify
from games.tables.models import Table


def call(name, kind, table_id):
    user, table = User.objects.get(username=name), Table.objects.get(pk=table_id)
    path = table.get_absolute_url()
    notify(Kind(kind), user_id=user.pk, key=table_id, path=path, table_key=table_id, sender_id=table.host_id)


def subscribers():
    return list(PushSubscription.objects.values_list("user__username", flat=True))
