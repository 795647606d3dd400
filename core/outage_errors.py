"""The errors that mean a server is out of reach, which deserve a line in the log but no traceback."""

from django.db import InterfaceError, OperationalError
from kombu.exceptions import OperationalError as BrokerError
from redis import RedisError

OUTAGES = (OperationalError, InterfaceError, RedisError, BrokerError)
