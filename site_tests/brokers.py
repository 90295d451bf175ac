"""MQTT brokers on this machine, which a test can stop and start again on the same port."""

import getpass
import os
import socket
import subprocess
import tempfile
from pathlib import Path

from macros.hosts.relay import Relay

HOST = "127.0.0.1"


class Broker:
    """The one that `rollbook host` runs, or Mosquitto if MOSQUITTO names that program."""

    def __init__(self):
        with socket.create_server((HOST, 0)) as spare:
            self.port = spare.getsockname()[1]
        self.address, self._running = f"ws://{HOST}:{self.port}", None

    def start(self):
        program = os.environ.get("MOSQUITTO")
        self._running = self._running or (
            _Mosquitto(program, self.port) if program else Relay(HOST, self.port)
        )
        return self

    def stop(self, *_):
        if self._running:
            self._running.close()
        self._running = None

    __enter__, __exit__ = start, stop


class _Mosquitto:
    def __init__(self, program, port):
        self.folder = tempfile.TemporaryDirectory()
        config, acl = (Path(self.folder.name, name) for name in ("mosquitto.conf", "acl"))
        acl.write_text("topic readwrite rollbook/#\ntopic readwrite trip\n")
        # It will not start with a WebSocket listener alone.
        config.write_text(
            f"listener 0 {self.folder.name}/socket\nlistener {port} {HOST}\nprotocol websockets\n"
            f"socket_domain ipv4\nallow_anonymous true\nuser {getpass.getuser()}\n"
            "log_dest stderr\nlog_type error\nlog_type information\n"
            f"message_size_limit 400000\nacl_file {acl}\n"
        )
        self.process = subprocess.Popen([program, "-c", config], stderr=subprocess.PIPE, text=True)
        assert any(line.endswith(" running\n") for line in self.process.stderr)

    def close(self):
        self.process.kill()
        self.process.communicate()
        self.folder.cleanup()
