"""Runs an MQTT broker over WebSocket, for the live tables of a preview or a hosted book."""

import asyncio
import logging
import socket
import threading

from macros.problems import SetupError

_MOST_CONNECTIONS = 200


class Relay:
    """A broker in a thread of its own, from now until `close`. Port 0 picks a free one.

    Attributes:
        address: What the plugin's option `relay` must be, for a page on the same host.
    """

    def __init__(self, host: str, port: int = 0) -> None:
        try:
            from amqtt.broker import Broker
            from amqtt.errors import BrokerError
        except ImportError as error:
            raise SetupError("A relay needs more packages: pip install amqtt segno") from error
        # Phones come and go, and each would get a line or a traceback.
        for name in ("amqtt", "websockets", "transitions"):
            logging.getLogger(name).setLevel(logging.CRITICAL + 1)
        self.port = port or _free_port(host)
        self.address = f"ws://:{self.port}"
        bind = f"[{host}]:{self.port}" if ":" in host else f"{host}:{self.port}"
        listener = {"type": "ws", "bind": bind, "max_connections": _MOST_CONNECTIONS}
        plugins = {"amqtt.plugins.authentication.AnonymousAuthPlugin": {"allow_anonymous": True}}

        async def start() -> Broker:
            broker = Broker({"listeners": {"default": listener}, "plugins": plugins})
            await broker.start()
            return broker

        self._loop = asyncio.new_event_loop()
        self._loop.set_exception_handler(lambda *_: None)
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        try:
            self._broker = asyncio.run_coroutine_threadsafe(start(), self._loop).result()
        except BrokerError as error:
            raise SetupError(f"The relay cannot listen on {bind}. {error}") from error

    def close(self) -> None:
        """Stop, and forget every message."""
        asyncio.run_coroutine_threadsafe(self._broker.shutdown(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)


def _free_port(host: str) -> int:
    with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as spare:
        spare.bind((host, 0))
        return int(spare.getsockname()[1])
