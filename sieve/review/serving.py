"""Listen on this computer alone."""

import errno
import secrets
import socket
from collections.abc import Callable

import uvicorn

from sieve.data.errors import SieveError
from sieve.review.app import application
from sieve.review.desk import Desk
from sieve.review.guard import HOSTS, Guard

PORT = 8737
"""Tried first, since a browser keeps settings and unsaved rules for each port."""


def _listening(port: int | None) -> socket.socket:
    try:
        return socket.create_server((HOSTS[0], PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listening(0)
        cause = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
        raise SieveError(f"can't listen on port {port}: {cause}; give another --port") from None


def serve(desk: Desk, wanted: int | None, announce: Callable[[str], None]) -> None:
    """Serve until interrupted. `announce` gets the address, which answers from then on."""
    with _listening(wanted) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        token, (host, port) = secrets.token_hex(16), listener.getsockname()
        config = uvicorn.Config(
            Guard(application(desk, token), token, port),
            log_level="error",
            access_log=False,  # Addresses hold the token.
            proxy_headers=False,
            server_header=False,
            lifespan="off",
            ws="none",
            timeout_graceful_shutdown=1,
        )
        config.load()
        announce(f"http://{host}:{port}/{token}/")
        uvicorn.Server(config).run([listener])
