"""Django's strings that the portal shows and that Django's own catalogues lack in some language.

Nothing imports this: `make messages` reads it, and the portal's catalogues outrank a library's.
"""

from django.utils.translation import gettext_noop

gettext_noop("Model name")
gettext_noop("Add link")
gettext_noop("Change or view list link")
gettext_noop("“%(pk)s” is not a valid value.")
