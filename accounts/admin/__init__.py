from accounts.admin import clubs, points, users

__all__ = ["clubs", "points", "users"]
