"""`rollbook host` serves a book and a relay from one computer, for the phones in the room."""

import os
import socket
import tempfile
from argparse import Namespace
from contextlib import closing, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import IPv4Address
from pathlib import Path
from typing import Any, ClassVar

from macros.commands.loading import built
from macros.hosts.relay import Relay
from macros.problems import SetupError

_LOOPBACK, _EVERYWHERE = "127.0.0.1", "0.0.0.0"


class _Site(SimpleHTTPRequestHandler):
    """Serves the files of one folder, and lists none."""

    extensions_map: ClassVar[dict[str, str]] = {  # type: ignore[misc]
        **dict.fromkeys((".js", ".mjs"), "text/javascript"),
        ".wasm": "application/wasm",
    }

    def list_directory(self, path: str | os.PathLike[str]) -> None:
        self.send_error(404)

    def end_headers(self) -> None:
        # These have their version in their path. A page must not outlast its build.
        is_fixed = self.path.startswith("/assets/rollbook/")
        self.send_header("Cache-Control", "max-age=31536000" if is_fixed else "no-cache")
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A phone that goes away in mid-download is no fault."""


def host(arguments: Namespace) -> int:
    """Build a book, and serve it with a relay for live tables."""
    from macros.commands.sources.naming import source_of

    interface, port = _EVERYWHERE if arguments.lan else _LOOPBACK, arguments.port
    if not 0 < port < 2**16 - 1:
        raise SetupError(f"The port is from 1 to {2**16 - 2}, and the relay takes the next.")
    with (
        source_of(arguments) as source,
        closing(Relay(interface, port + 1)) as relay,
        tempfile.TemporaryDirectory() as site,
    ):
        import segno

        names = _own_addresses() if arguments.lan else [_LOOPBACK]
        address, *others = (f"http://{name}:{port}/" for name in names)
        try:
            server = _Server((interface, port), partial(_Site, directory=site))
        except OSError as error:
            raise SetupError(
                f"Port {port} cannot be used. {error.strerror}. Try --port."
            ) from error
        with server, suppress(KeyboardInterrupt):
            built(source, Path(site), site_url=address, relay=relay.address)
            segno.make(address).terminal(compact=True)
            print(f"The book is at {address}", *(f"or perhaps at {e}" for e in others), sep="\n")
            if not arguments.lan:
                print("Only this computer can open it. For phones on your network, add --lan.")
            print("Ctrl+C stops it.", flush=True)
            server.serve_forever()
    return 0


def _own_addresses() -> list[str]:
    """This computer's addresses on its networks, with the likeliest for a home network first."""
    import psutil

    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    cards = (card for name, each in psutil.net_if_addrs().items() if name in up for card in each)
    found = [IPv4Address(card.address) for card in cards if card.family == socket.AF_INET]
    usable = [str(each) for each in found if not (each.is_loopback or each.is_link_local)]
    if not usable:
        raise SetupError("This computer is on no network.")
    return sorted(usable, key=lambda each: (not each.startswith("192.168."), each[:3] != "10."))
