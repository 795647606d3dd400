"""`thousand doctor`: the status page, in a terminal."""

import sys

from django.conf import settings
from django.core.management import CommandError
from django.utils import translation
from django.utils.termcolors import colorize
from django.utils.translation import gettext as _

from accounts import first_admin
from accounts.models import SiteSettings
from core.errors import Refused
from portal.folder import DataFolder
from portal.hosting import mail, status
from portal.hosting.findings import Finding, Light
from portal.serving import cluster, first_use

INDENT = " " * 10


def doctor(*, mail_to: str | None) -> int:
    """Returns 1 if a line is red."""
    if settings.DATABASE_URL:
        cluster.reach_postgres().close()
    else:
        DataFolder(settings.DATA_DIR).check()
    first_use.require_database()
    # The other checks would ask for tables that are not there yet.
    if (version := status.check_version()).light is Light.RED:
        _show(_("Version"), version)
        return 1
    with translation.override(SiteSettings.objects.current().language):
        lines = status.examine()
        for heading, finding in lines:
            _show(heading, finding)
        if first_admin.is_wanted():
            print("", _("There is no admin yet. To become one, open this link, which works once:"), sep="\n")
            print(f"  {first_admin.link()}")
        if mail_to:
            try:
                print(mail.send_test_mail(mail_to))
            except Refused as refusal:
                raise CommandError(str(refusal)) from refusal
    return int(any(finding.light is Light.RED for _heading, finding in lines))


def _show(heading: str, finding: Finding) -> None:
    label = finding.light.label.ljust(len(INDENT))
    shown = colorize(label, fg=finding.light.value) if sys.stdout.isatty() else label
    print(f"{shown}{heading}: {finding.fact}")
    for line in filter(None, [finding.advice, *finding.details]):
        print(INDENT + line)
