"""A program with an account and a token, which holds every reply to the schema's list of statuses."""

import re
from functools import cache

from django.test import Client

from accounts.models import User
from games.api.services import issue_token
from games.api.v1 import api
from games.tables.models import Table

ROOT = "/api/v1"


@cache
def documented_routes():
    paths = api.get_openapi_schema()["paths"]
    return {re.sub(r"\{\w+\}", "[^/]+", path): methods for path, methods in paths.items()}


def stored(path):
    return Table.objects.get(pk=path.removeprefix("/tables/"))


class Program:
    def __init__(self, name):
        self.user = User.objects.create_user(name)
        self.headers = {"Authorization": f"Bearer {issue_token(user=self.user, name='tests')}"}
        self.client = Client(headers=self.headers)

    def get(self, path, **headers):
        return self._documented("get", path, self.client.get(ROOT + path, headers=headers))

    def post(self, path, body=b"", **headers):
        reply = self.client.post(ROOT + path, body, "application/json", headers=headers)
        return self._documented("post", path, reply)

    def open_table(self, *seats, **terms):
        reply = self.post("/tables", {"seats": seats, **terms})
        assert reply.status_code == 200, reply.json()
        return f"/tables/{reply.json()['id']}"

    def _documented(self, method, path, reply):
        for pattern, methods in documented_routes().items():
            if re.fullmatch(pattern, ROOT + path.partition("?")[0]) and method in methods:
                assert reply.status_code in methods[method]["responses"]
        return reply


def cause(reply):
    assert set(reply.json()) == {"code", "message", "fields"}
    return reply.status_code, reply.json()["code"]
