"""Where the server listens, and the names by which it may be called."""

import errno
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address

import ifaddr

from narrator.core.data import UserError

LOOPBACK = "127.0.0.1"
LOCAL_NAMES = (LOOPBACK, "localhost")
PORTS_TRIED = 20
# Home routers use the first two; containers and virtual machines tend to use the last.
LIKELIEST_FIRST = ("192.168.", "10.", "172.")


def listen(port: int, lan: bool) -> socket.socket:
    """On that port, or else on the next one that is free."""
    last = min(port + PORTS_TRIED - 1, 65535)
    for tried in range(port, last + 1):
        try:
            listener = socket.create_server(("" if lan else LOOPBACK, tried))
            # Connections inherit this. Without it a small update can be held back for 40 ms.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                cause = f"Port {tried} cannot be used: {error.strerror}."
                break
    else:
        cause = f"Ports {port} to {last} are all taken."
    raise UserError(f"{cause} Set another port under [web] in the config file.")


def own_addresses() -> list[str]:
    """Read from the network adapters, so that nothing is sent to find them."""
    adapters = ifaddr.get_adapters()
    return for_phones(ip.ip for adapter in adapters for ip in adapter.ips if isinstance(ip.ip, str))


def for_phones(addresses: Iterable[str]) -> list[str]:
    """Those that another device could reach, the likeliest first."""
    usable = (a for a in addresses if not ((ip := IPv4Address(a)).is_loopback or ip.is_link_local))
    return sorted(usable, key=lambda a: [not a.startswith(start) for start in LIKELIEST_FIRST])
