from accounts.admin import points, users

__all__ = ["points", "users"]
