from django import template

from accounts import names

register = template.Library()
register.filter(names.is_deleted)
