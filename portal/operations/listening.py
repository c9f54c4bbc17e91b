"""The address that the web server listens on."""

import socket

from django.conf import settings
from django.core.management.base import CommandError

_EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def check_free(port: int) -> None:
    """Granian would share a port with another Boréal in silence, so try it first."""
    family = socket.AF_INET6 if ":" in settings.BIND else socket.AF_INET
    try:
        socket.create_server((settings.BIND, port), family=family).close()
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (")[0].lower()
        raise CommandError(
            f"Cannot listen on port {port} of {settings.BIND}: {cause}. Choose another with --port."
        ) from None


def answers(port: int) -> bool:
    try:
        socket.create_connection((_local_host(), port), timeout=1).close()
    except OSError:
        return False
    return True


def address(port: int) -> str:
    host = _local_host()
    return settings.PUBLIC_ORIGIN or f"http://{f'[{host}]' if ':' in host else host}:{port}"


def _local_host() -> str:
    return _EVERYWHERE.get(settings.BIND, settings.BIND)
