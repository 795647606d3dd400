from django.http import HttpRequest


def never(admin: object, request: HttpRequest, obj: object = None) -> bool:
    """For a permission that not even a superuser has."""
    return False
