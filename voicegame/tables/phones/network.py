"""The port, and the address at which phones find it."""

import errno
import ipaddress
import socket
from collections.abc import Callable

import psutil

from voicegame.problem import Problem

_USUAL_PORTS = range(8321, 8331)
_FURTHER_ON = 100
_ALL = "0.0.0.0"
_VIRTUAL = (
    *("docker", "podman", "br-", "bridge", "veth", "lxc", "lxd", "virbr", "vmnet", "vmware"),
    *("vboxnet", "virtualbox", "tun", "utun", "tap", "wg", "zt", "tailscale"),
)
_ANYWHERE_ELSE = ("198.51.100.1", 9)
"""Reserved for documentation, so only a default route leads there."""


def listen(host: str | None, port: int | None) -> socket.socket:
    return _first_free(host, list(_USUAL_PORTS) if port is None else [port])


def listen_beside(host: str | None, port: int | None) -> socket.socket:
    """For HTTPS, at the first free port from a hundred further on."""
    first = (_USUAL_PORTS[0] if port is None else port) + _FURTHER_ON
    first -= 2 * _FURTHER_ON * (first + len(_USUAL_PORTS) > 2**16)
    return _first_free(host, [0] if port == 0 else [*range(first, first + len(_USUAL_PORTS))])


def _first_free(host: str | None, ports: list[int]) -> socket.socket:
    host = host or _ALL
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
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


def addresses_of(listening: socket.socket, notify: Callable[[str], None]) -> list[str]:
    """The likeliest first."""
    host, port = listening.getsockname()[:2]
    hosts = _of_this_computer() if ipaddress.ip_address(host).is_unspecified else [host]
    if not hosts:
        notify("This computer is on no network. Join a Wi-Fi or open a hotspot, and start again.")
    return [f"[{h}]:{port}" if ":" in h else f"{h}:{port}" for h in hosts or ["127.0.0.1"]]


def _of_this_computer() -> list[str]:
    """A tunnel may hold the default route, but no phone is in it."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name.lower().startswith(_VIRTUAL), ipaddress.ip_address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family is socket.AF_INET
    ]
    routed = _with_the_default_route()
    ranked = [
        (virtual, str(ip) != routed, ip.is_link_local, not ip.is_private, ip.packed[0] != 192, ip)
        for virtual, ip in found
        if not ip.is_loopback
    ]
    return list(dict.fromkeys(str(rank[-1]) for rank in sorted(ranked)))


def _with_the_default_route() -> str:
    """Connecting a datagram socket looks the route up, and sends nothing."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as unused:
        return "" if unused.connect_ex(_ANYWHERE_ELSE) else str(unused.getsockname()[0])
