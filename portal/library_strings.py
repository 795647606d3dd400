"""Django's strings that the portal shows and that Django's own catalogues lack in some language.

`make messages` finds them here, and the portal's catalogues outrank a library's.
"""

from django.utils.translation import gettext, gettext_noop
from django.views.i18n import JavaScriptCatalog

gettext_noop("Model name")
gettext_noop("Add link")
gettext_noop("Change or view list link")
gettext_noop("“%(pk)s” is not a valid value.")

IN_ADMIN_SCRIPTS = [
    gettext_noop('Choose %s by selecting them and then select the "Choose" arrow button.'),
    gettext_noop('Remove %s by selecting them and then select the "Remove" arrow button.'),
    gettext_noop("Choose all %s"),
    gettext_noop("Choose selected %s"),
    gettext_noop("Remove all %s"),
    gettext_noop("Remove selected %s"),
    gettext_noop("Type into this box to filter down the list of selected %s."),
    gettext_noop("(click to clear)"),
    # Translators: this one form serves every number.
    gettext_noop("%s selected option not visible"),
]


class AdminScriptCatalog(JavaScriptCatalog):
    """Scripts have catalogues of their own. Filling their gaps from ours keeps a language to one file."""

    packages = ["django.contrib.admin"]

    def get_catalog(self) -> dict[str, str | list[str]]:
        return {text: gettext(text) for text in IN_ADMIN_SCRIPTS} | super().get_catalog()
