"""The listening socket, opened before anything else so that a bad address costs nothing."""

import errno
import socket

from emerald_service.launcher.errors import LaunchError

_BACKLOG = 4096
# An address that means "every interface" cannot be browsed to.
_REACHED_AT = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def listen(host: str, port: int) -> socket.socket:
    host = host.removeprefix("[").removesuffix("]")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except (OSError, TypeError) as error:  # TypeError is how a name that cannot be encoded is refused.
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            advice = f"Port {port} is in use: stop what is on it, or choose another with --port."
        elif code == errno.EACCES:
            advice = f"You may not listen on port {port}: choose one above 1023 with --port."
        else:
            advice = f"Cannot listen on {host!r}: give --host an address of this machine, such as 127.0.0.1."
        raise LaunchError(advice) from error


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = _REACHED_AT.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
