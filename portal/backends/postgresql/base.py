"""Django's PostgreSQL backend, with synced commits, and a pool that outlives a restart of the server."""

from typing import Any

import psycopg
from django.db.backends.postgresql import base
from django.utils.functional import cached_property

from portal.backends.errors import ErrorWrapper

# Only "off" acknowledges a commit that is not on the disk. The other values are the host's to choose.
SYNC_COMMITS = (
    "SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'"
)


class DatabaseWrapper(base.DatabaseWrapper):
    @cached_property
    def wrap_database_errors(self) -> ErrorWrapper:
        return ErrorWrapper(self)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        try:
            return _synced(connection)
        except psycopg.OperationalError:
            if not self.pool:
                raise
            # CONN_HEALTH_CHECKS would find the dead connections one by one, and sleep ever longer in between.
            self.pool.putconn(connection)
            self.pool.drain()
            return _synced(super().get_new_connection(conn_params))


def _synced(connection: psycopg.Connection[Any]) -> psycopg.Connection[Any]:
    """The one round trip also shows that a connection from the pool is alive."""
    connection.autocommit = True
    connection.execute(SYNC_COMMITS)
    return connection
