"""The addresses on which the server listens."""

import os
import socket
from urllib.parse import urlsplit

from arbitrator.engine.refusal import Malformed, Refusal


def lan_names() -> tuple[str, ...]:
    """This machine's address on the local network, then its names there."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            # Connecting a datagram socket sends nothing; it only picks the way out.
            probe.connect(("192.0.2.1", 9))
        except OSError:
            raise Refusal("no_network", "--lan needs a network. Join the Wi-Fi first.") from None
        name = socket.gethostname().lower().removesuffix(".local")
        return (probe.getsockname()[0], name, f"{name}.local")


def origin(public_url: str) -> str:
    """The address as browsers write it in their Origin header.

    >>> origin("https://Club.example:443/")
    'https://club.example'
    """
    fault = Malformed("--public-url takes an address with no path, such as https://club.example.")
    try:
        parts = urlsplit(public_url.lower())
        usual_port = {"http": 80, "https": 443}[parts.scheme] == parts.port
    except (KeyError, ValueError):
        raise fault from None
    if not parts.hostname or parts.path.strip("/") or parts.query or parts.username:
        raise fault
    return f"{parts.scheme}://{parts.netloc.rpartition(':')[0] if usual_port else parts.netloc}"


def check_free(address: str, port: int) -> None:
    """Refuse a port that is in use. Granian would share it without complaint."""
    try:
        socket.create_server((address, port)).close()
    except OSError as error:
        why = f"Port {port} cannot be used ({os.strerror(error.errno or 0)})"
        raise Refusal("port_taken", f"{why}. Choose another with --port.") from None
