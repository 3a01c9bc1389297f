"""Where a server listens, and the addresses at which others reach it."""

import ipaddress
import os
import socket
from urllib.parse import urlencode, urlsplit

import ifaddr

from podium.errors import SettingError, quoted

SIGN_IN_PATH = "/join"

_BACKLOG = 2048
_DEFAULT_PORTS = {"http": 80, "https": 443}
# Routers mostly hand out the first. The last is where containers and virtual machines live.
_LIKELIEST_FIRST = [ipaddress.ip_network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server(
            (host, port), family=family, backlog=_BACKLOG, dualstack_ipv6=host == "::"
        )
    except OSError as error:
        why = os.strerror(error.errno) if error.errno and error.errno > 0 else "No such address"
        cure = "Choose another with --port or --host."
        raise SettingError(f"Cannot listen on port {port} of {quoted(host)}: {why}.", cure) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # its connections inherit this
    return listener


def of_listener(host: str, port: int) -> list[str]:
    """The addresses of a listening socket, with the one that a phone most likely reaches first."""
    hosts = [*_on_the_network(), "127.0.0.1"] if ipaddress.ip_address(host).is_unspecified else [host]
    return [_origin("http", one, port) for one in hosts]


def _on_the_network() -> list[str]:
    own = [ipaddress.ip_address(str(ip.ip)) for one in ifaddr.get_adapters() for ip in one.ips if ip.is_IPv4]
    usable = [ip for ip in own if not ip.is_loopback and not ip.is_link_local]
    return [str(ip) for ip in sorted(usable, key=lambda ip: [ip not in net for net in _LIKELIEST_FIRST])]


def site_address(typed: str) -> str:
    """As a browser would write it in an Origin header."""
    try:
        url = urlsplit(typed.strip())
        if url.scheme in _DEFAULT_PORTS and url.hostname and url.path in ("", "/") and not url.query:
            return _origin(url.scheme, url.hostname.encode("idna").decode(), url.port)
    except ValueError:
        pass
    cure = "Write it as https://club.example, without a path: the site needs a host name or a port to itself."
    raise SettingError(f"{quoted(typed)} is no address for the site.", cure)


def is_loopback(address: str) -> bool:
    host = urlsplit(address).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def link_at(address: str, secret: str, to: str = "/") -> str:
    query = {"token": secret} if to == "/" else {"to": to, "token": secret}
    return f"{address}{SIGN_IN_PATH}?{urlencode(query, safe='/')}"


def _origin(scheme: str, host: str, port: int | None) -> str:
    host = f"[{host}]" if ":" in host else host
    return f"{scheme}://{host}" if port in (None, _DEFAULT_PORTS[scheme]) else f"{scheme}://{host}:{port}"
