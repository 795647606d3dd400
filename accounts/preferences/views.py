from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from accounts.guests import ensure_player
from accounts.preferences.forms import PreferencesForm
from accounts.preferences.services import change_preferences
from core.views import form_page


@form_page
@never_cache
def preferences(request: HttpRequest) -> HttpResponse:
    """A POST comes from the form's script, on whichever page. A stranger becomes a guest by it."""
    if request.method != "POST":
        return render(request, "preferences/page.html")
    form = PreferencesForm(request.POST)
    if not form.is_valid():
        raise BadRequest("Unknown preference")
    change_preferences(user=ensure_player(request), **form.cleaned_data)
    return HttpResponse()
