"""Whether mail gets out."""

from smtplib import SMTPAuthenticationError

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.utils.timesince import timesince
from django.utils.translation import gettext as _

from accounts.mail import outbox
from accounts.mail.failures import MAIL_ERRORS, reason_of
from accounts.mail.links import absolute_url
from accounts.models import FailedEmail, SiteSettings
from core.errors import Refused
from portal.hosting.findings import Finding, note, problem, well

TIMEOUT = 5
MOST_SHOWN = 10


def check_mail_server() -> Finding:
    if not settings.MAIL_SERVER:
        return note(
            _("There is no mail server, so the portal sends no mail, and tells people so."),
            _("Set THOUSAND_SMTP_URL, or hand out reset links from each user’s page in the admin."),
        )
    facts = {"server": settings.MAIL_SERVER.host}
    try:
        with get_connection(timeout=TIMEOUT):
            pass
    except SMTPAuthenticationError as error:
        return problem(
            _("%(server)s refuses the login.") % facts,
            _(
                "Correct the user and the password in THOUSAND_SMTP_URL, and restart the portal. "
                "Many providers want a password that is made for apps."
            ),
            reason_of(error),
        )
    except MAIL_ERRORS as error:
        return problem(
            _("%(server)s cannot be used.") % facts,
            _(
                "Check the scheme, the name and the port in THOUSAND_SMTP_URL, and restart the portal. "
                "Some hosting companies block mail’s ports until you ask."
            ),
            reason_of(error),
        )
    if settings.DEFAULT_FROM_EMAIL.endswith("@localhost"):
        return note(
            _("%(server)s answers, but mail has no real sender.") % facts,
            _("Set THOUSAND_MAIL_FROM to your address on that server, and restart the portal."),
        )
    if settings.MAIL_SERVER.user:
        return well(_("%(server)s accepts the login.") % facts)
    return well(_("%(server)s answers, and is given no login.") % facts)


def check_failed_mail() -> Finding:
    failures = FailedEmail.objects.order_by("-failed_at")
    if not (count := failures.count()):
        return well(_("None in the last week."))
    fact, lines = _("In the last week: %(count)d.") % {"count": count}, map(_line, failures[:MOST_SHOWN])
    if failures.held_up().exists():
        advice = _("Mend what the server complains of, then send a test mail. If it goes, the others follow.")
        return problem(fact, advice, *lines)
    return note(fact, _("These people may need a link from you, or have mistyped their address."), *lines)


def send_test_mail(to: str) -> str:
    """At once and not by the outbox, so that the server's answer can be shown. Gives the good news."""
    if not settings.MAIL_SERVER:
        raise Refused(_("This portal sends no mail."))
    subject = _("%(site)s: a test mail") % {"site": SiteSettings.objects.current()}
    body = "\n".join([_("The portal’s mail works."), absolute_url("/")])
    try:
        EmailMessage(subject, body, to=[to]).send()
    except MAIL_ERRORS as error:
        raise Refused(_("The mail was not sent: %(reason)s") % {"reason": reason_of(error)}) from error
    outbox.retry_held_up()
    return _("The mail server took a mail for %(to)s. See that it arrives.") % {"to": to}


def _line(failure: FailedEmail) -> str:
    facts = {"to": failure.to, "age": timesince(failure.failed_at, depth=1), "reason": failure.reason}
    if failure.email_id:
        return _("To %(to)s, %(age)s ago, will be tried again: %(reason)s") % facts
    return _("To %(to)s, %(age)s ago, given up: %(reason)s") % facts
