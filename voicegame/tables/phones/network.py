"""The port, and the address at which phones find it."""

import errno
import ipaddress
import socket
from collections.abc import Callable

import psutil

from voicegame.problem import Problem

_USUAL_PORTS = range(8321, 8331)
_ALL = "0.0.0.0"
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "tun", "utun", "wg", "tailscale")


def listen(host: str | None, port: int | None) -> socket.socket:
    host = host or _ALL
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    ports = list(_USUAL_PORTS) if port is None else [port]
    while True:
        try:
            return socket.create_server((host, ports[0]), family=family, backlog=128)
        except (OSError, TypeError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE or len(ports) == 1:
                cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
                raise Problem(
                    f"Phones cannot be served at {host}, port {ports[0]}: {cause}. "
                    "Choose another --host or --port."
                ) from error
            del ports[0]


def address_of(listening: socket.socket, notify: Callable[[str], None]) -> str:
    host, port = listening.getsockname()[:2]
    if ipaddress.ip_address(host).is_unspecified and not (host := _on_the_home_network()):
        notify("This computer is on no network. Join a Wi-Fi or open a hotspot, and start again.")
        host = "127.0.0.1"
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def _on_the_home_network() -> str:
    """Found without sending anything."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name.lower().startswith(_VIRTUAL), ipaddress.ip_address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family is socket.AF_INET
    ]
    ranked = [
        (virtual, ip.is_link_local, not ip.is_private, not str(ip).startswith("192.168."), str(ip))
        for virtual, ip in found
        if not ip.is_loopback
    ]
    return min(ranked)[-1] if ranked else ""
