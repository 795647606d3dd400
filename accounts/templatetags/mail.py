from django import template
from django.conf import settings

from accounts.models import FailedEmail

register = template.Library()


@register.simple_tag
def sends_mail() -> bool:
    return bool(settings.SENDS_MAIL)


@register.simple_tag
def mail_is_held_up() -> bool:
    return FailedEmail.objects.held_up().exists()
