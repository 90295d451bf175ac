"""`rollbook host`, the option `relay`, and merging the saves of tools that pages set up."""

import http.client
import json
import re
import socket
import subprocess
import sys
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path

import psutil
import pytest

from macros.book.settings import relay_faults
from macros.cli import main
from macros.hosts.mkdocs.building import read_book
from site_tests.books import problems, write_book
from site_tests.engine.reader import Reader


@contextmanager
def two_ports():
    """The first of two free ports in a row, of which it holds the second."""
    for _ in range(50):
        with socket.create_server(("127.0.0.1", 0)) as second, socket.socket() as first:
            port = second.getsockname()[1] - 1
            if first.connect_ex(("127.0.0.1", port)):
                yield port
                return


def get(port, path, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", port)
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    return response.status, response.read().decode(errors="replace")


def test_host_serves_the_site_and_a_relay_on_loopback_and_nothing_else(tmp_path, capsys):
    book = write_book(tmp_path, {"index.md": "# Doom"})
    with two_ports() as port:
        assert main(["host", "-f", str(book / "mkdocs.yml"), "--port", str(port)]) == 2
    assert "cannot listen" in capsys.readouterr().err
    command = [Path(sys.executable).with_name("rollbook"), "host", "--port", str(port)]
    with subprocess.Popen(command, cwd=book, stdout=subprocess.PIPE, encoding="utf-8") as host:
        try:
            printed = "".join(takewhile(lambda line: "Ctrl+C" not in line, host.stdout))
            listening = {each.laddr for each in psutil.Process(host.pid).net_connections()}
            home = get(port, "/")[1]
            manifest = get(port, re.search(r"/assets/[^\"]*/(?=main.js)", home)[0] + "worker.js")[1]
            outside = ["/mkdocs.yml", "/assets/", f"/../..{book}/mkdocs.yml", f"/%2e%2e/..{book}/"]
            statuses = {get(port, path)[0] for path in outside}
        finally:
            host.terminate()
    assert (f"http://127.0.0.1:{port}/" in printed, "▄" in printed) == (True, True)
    assert listening == {("127.0.0.1", port), ("127.0.0.1", port + 1)}
    assert f'relay:"ws://:{port + 1}"' in manifest
    assert statuses == {404}


@pytest.mark.parametrize(
    ("relay", "is_sound"),
    [
        *((each, True) for each in ("", "local", "wss://a.example:8884/mqtt", "ws://:9001")),
        *(
            (each, False)
            for each in ("a.example", "mqtt://a.example", "wss://", "ws://u:p@a.example")
        ),
    ],
)
def test_a_relay_is_a_websocket_address(relay, is_sound):
    assert (not list(relay_faults(relay))) == is_sound


def test_a_wrong_relay_is_reported_at_its_line(tmp_path):
    (problem,) = problems(write_book(tmp_path, {"index.md": "# Doom"}, relay="https://a.example"))
    assert re.match(r"mkdocs.yml:[2-9]: The relay .* is not the WebSocket address", problem)


def test_the_saves_of_a_pages_sheet_and_clock_merge_on_the_command_line(tmp_path, capsys):
    sheet = "title: Hero\nfields:\n  hp: {default: 7}\nbuttons:\n  Ouch: {set: {hp: hp - %d}}\n"
    calls = ('sheet("a.yml")', 'sheet("b.yml")', 'clock("Doom", 6)', 'clock("Ruin")')
    page = "\n\n".join("{{ " + call + " }}" for call in calls)
    config = (
        write_book(tmp_path, {"index.md": page, "a.yml": sheet % 1, "b.yml": sheet % 3})
        / "mkdocs.yml"
    )
    presets = {
        each.placed.anchor: json.loads(each.preset)
        for each in read_book(config).book.index.trackers
    }
    mine, theirs = tmp_path / "mine.json", tmp_path / "theirs.json"

    def merged(one, label):
        other = Reader(f"dice.{one.tool}", preset=one.preset, link=one.link, device="other")
        mine.write_text(one.tap(label).save), theirs.write_text(other.tap(label).save)
        assert main(["merge", str(mine), str(theirs), "-f", str(config)]) == 0
        return capsys.readouterr().out

    hero = Reader("dice.sheet", preset=presets["b-sheet"]).press("Create", name="Ada")
    assert "Ada, Hp: 4 → 1" in merged(hero.goes("play"), "Ouch")
    assert "2 → 3" in merged(Reader("dice.clock", preset=presets["doom-clock"]).tap("+"), "+")
