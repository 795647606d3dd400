"""Blocking and reporting, and the moderators' pages. They combine accounts, tables and tournaments."""
