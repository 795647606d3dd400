"""What a host should know of their portal. It only reads, so it works on a full disk."""

import shutil
from collections.abc import Callable
from datetime import datetime, timedelta
from importlib import metadata

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Count, Min
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.timesince import timesince
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from core.jobs.definitions import DEFINITIONS
from core.models import Job
from games.tables.models import Health
from portal.backups import daily, shelf
from portal.folder import DataFolder
from portal.hosting.address import check_address
from portal.hosting.findings import Finding, note, problem, well
from portal.hosting.mail import check_failed_mail, check_mail_server
from portal.serving import cluster

LATE = timedelta(minutes=5)
# Reviews take their turns, and each takes long.
LATE_IN_QUEUE = {"reviews": timedelta(hours=1)}
SILENT = timedelta(minutes=1)
LOW_SHARE_OF_DISK = 0.1


def examine() -> list[tuple[str, Finding]]:
    """Each line with its heading."""
    checks: list[tuple[str, Callable[[], Finding]]] = [
        (_("Version"), check_version),
        (_("Serving"), check_serving),
        (_("Address and HTTPS"), check_address),
        (_("Disk"), check_disk),
        (_("Last backup"), check_backups),
        (_("Background jobs"), check_jobs),
        (_("Mail server"), check_mail_server),
        (pgettext("status", "Mail that failed"), check_failed_mail),
    ]
    return [(heading, check()) for heading, check in checks]


def check_version() -> Finding:
    fact = _("Thousand %(version)s, on %(database)s.") % {
        "version": metadata.version("thousand"),
        "database": connection.display_name,
    }
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return problem(fact, _("The database is from an older version. Restart the portal to upgrade it."))
    if settings.DEBUG and settings.BEHIND_PROXY:
        return note(fact, _("THOUSAND_DEBUG shows visitors the portal’s insides. Unset it, and restart."))
    return well(fact)


def check_serving() -> Finding:
    if settings.REDIS_URL:
        try:
            cluster.reach_redis()
        except ImproperlyConfigured as error:
            return problem(_("Redis does not answer."), _("Start it, or correct REDIS_URL."), str(error))
    healthy_at = Health.objects.values_list("healthy_at", flat=True).first() or _upgraded_at()
    if timezone.now() - healthy_at > SILENT:
        return problem(
            _("The portal last worked in full %(age)s ago.") % {"age": timesince(healthy_at, depth=1)},
            _("Run “sudo systemctl restart thousand”. “sudo journalctl -u thousand” shows its log."),
        )
    return well(_("The portal has worked in full within the last minute."))


def check_disk() -> Finding:
    total, _used, free = shutil.disk_usage(settings.DATA_DIR)
    fact = _("Free: %(free)s of %(total)s.") % {"free": filesizeformat(free), "total": filesizeformat(total)}
    advice = _("Free some space or rent a larger disk. On a full one no move can be saved.")
    if free < daily.RESERVE_BYTES:
        return problem(fact, advice)
    return note(fact, advice) if free < total * LOW_SHARE_OF_DISK else well(fact)


def check_backups() -> Finding:
    folder, now = DataFolder(settings.DATA_DIR), timezone.now()
    last = next((each for each in shelf.backups_in(folder) if each.made_at <= now), None)
    fact = _("There is none in %(folder)s.") % {"folder": folder.backups}
    if last:
        fact = _("Made %(age)s ago: %(size)s in %(folder)s.") % {
            "age": timesince(last.made_at, depth=1),
            "size": filesizeformat(last.size),
            "folder": folder.backups,
        }
    if not settings.MAKES_BACKUPS:
        return note(fact, _("THOUSAND_BACKUPS is 0, so backups are left to you."))
    if failure := daily.last_failure(folder):
        advice = _("The daily backup failed. Mend the cause below. It is tried again every ten minutes.")
        return problem(fact, advice, failure)
    if lacking := daily.lacking_bytes(folder):
        advice = _("The next one is short of room. Free %(size)s.") % {"size": filesizeformat(lacking)}
    else:
        advice = _("Restart the portal. If it is scaled out, its workers must share this folder.")
    if last and now - last.made_at < daily.INTERVAL + timedelta(hours=1):
        return note(fact, advice) if lacking else well(fact)
    if not lacking and now - _upgraded_at() < LATE:
        return note(fact, _("The portal makes one within a minute of its start."))
    return problem(fact, advice)


def check_jobs() -> Finding:
    now = timezone.now()
    kinds = Job.objects.filter(name__in=DEFINITIONS).values_list("name").order_by("name")
    waiting = kinds.filter(due_at__lt=now - LATE).annotate(Count("pk"), Min("due_at"))
    lines = [
        _("%(job)s: %(count)d late, by up to %(age)s") % {"job": name, "count": count, "age": timesince(due)}
        for name, count, due in waiting
        if now - due > LATE_IN_QUEUE.get(DEFINITIONS[name].queue, LATE)
    ]
    # These are never late, since each failure puts them off.
    lines += [
        _("%(job)s: %(count)d failing again and again") % {"job": name, "count": count}
        for name, count in kinds.filter(attempts__gt=5).annotate(Count("pk"))
    ]
    if not lines:
        return well(_("None is late."))
    advice = _(
        "Restart the portal, with its workers and beat if it is scaled out. If that fails, read its log."
    )
    return problem(_("Some are late, so mail, tournaments or backups may be waiting."), advice, *lines)


def _upgraded_at() -> datetime:
    """When the database was made, or last migrated."""
    applied: datetime = MigrationRecorder(connection).migration_qs.latest("applied").applied
    return applied
