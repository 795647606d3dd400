"""The classes that the settings name in place of Django's own."""
