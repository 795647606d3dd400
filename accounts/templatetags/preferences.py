"""The reader's preferences: as attributes for styles and scripts, and as the form that changes them."""

from django import template
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from accounts.models import Preferences, User
from accounts.preferences.forms import PreferencesForm

register = template.Library()


@register.simple_tag
def preference_attributes(user: User) -> SafeString:
    values = Preferences.objects.of(user).as_dict()
    pairs = ((name.replace("_", "-"), str(value).lower()) for name, value in values.items())
    return format_html_join("", ' data-{}="{}"', pairs)


@register.simple_tag
def preferences_form(user: User, *, by_default: bool | None = None) -> PreferencesForm:
    """A table says whether forced cards play there `by_default`, and gets them as a plain switch."""
    form = PreferencesForm(instance=Preferences.objects.of(user))
    if by_default is not None:
        form.show_switch(by_default=by_default)
    return form
