import segno
from django import template
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

register = template.Library()


@register.simple_tag
def qr_code(link: str) -> SafeString:
    """Black on white in either theme, which is what cameras expect."""
    code = segno.make_qr(link)
    return mark_safe(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title=_("QR code")))
