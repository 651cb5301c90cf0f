"""Where the server listens, and whom it lets in."""

import ipaddress
from collections.abc import Sequence
from urllib.parse import urlsplit

DEFAULT_URI = "tcp://127.0.0.1:10700"

Network = ipaddress.IPv4Network | ipaddress.IPv6Network


def checked_uri(text: str) -> tuple[str, int]:
    try:
        parts = urlsplit(text.strip())
        if parts.scheme == "tcp" and parts.hostname and parts.port:
            return parts.hostname, parts.port
    except ValueError:
        pass
    raise ValueError(f"give an address and a port, such as {DEFAULT_URI}")


def checked_clients(text: str) -> list[Network]:
    try:
        return [ipaddress.ip_network(part.strip(), strict=False) for part in text.split(",")]
    except ValueError:
        raise ValueError("give addresses, such as 192.168.1.5 or 192.168.1.0/24") from None


def admits(allowed: Sequence[Network], client: str) -> bool:
    """With no list, everyone is admitted."""
    return not allowed or any(ipaddress.ip_address(client) in network for network in allowed)
