"""`rollbook serve`."""

import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from macros.cli import main
from macros.commands.sources.bare_folder import BareFolder
from site_tests.books import eventually, files_in, write_book, write_files
from site_tests.serving import Server


@contextmanager
def previewing(*arguments):
    """Give the address that it prints, and see that Ctrl+C ends it cleanly."""
    command = [Path(sys.executable).with_name("rollbook"), "serve", *map(str, arguments)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            yield next(word for word in server.stdout.readline().split() if "://" in word)
        finally:
            server.send_signal(signal.SIGINT)
        said = server.communicate()[1]
    assert (server.returncode, "Traceback" in said) == (0, False)


def page_at(address):
    try:
        with urlopen(address, timeout=120) as response:
            return response.read().decode()
    except HTTPError as error:
        return error.read().decode()


def test_it_follows_edits_and_outlasts_a_faulty_one(tmp_path):
    write_files(tmp_path, {"index.md": "Owlbear"})
    with Server() as spare:
        port = spare.server_port
    with previewing(tmp_path, "--port", port) as address:
        assert "Owlbear" in page_at(address)
        (tmp_path / "index.md").write_bytes("Café".encode("latin-1"))
        eventually(lambda: "did not build" in page_at(address))
        (tmp_path / "index.md").write_text("Bugbear")
        eventually(lambda: "Bugbear" in page_at(address))
    assert files_in(tmp_path) == {"index.md": b"Bugbear"}


def test_a_taken_port_is_passed_over_unless_it_was_asked_for(tmp_path, capsys):
    with Server() as taken:
        port = taken.server_port
        write_book(tmp_path, {"index.md": "Owlbear"}, {"dev_addr": f"127.0.0.1:{port}"})
        with previewing(tmp_path) as address:
            assert "Owlbear" in page_at(address)
        assert main(["serve", str(tmp_path), "--port", str(port)]) == 2
    assert f"Port {port} cannot be used" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "matters"),
    [
        ("a.md", True),
        ("map.png", True),
        (".obsidian", False),
        (".git", False),
        (".a.md.swp", False),
    ],
)
def test_only_the_books_own_files_are_watched(tmp_path, name, matters):
    write_files(tmp_path, {name if "." in name[1:] else f"{name}/workspace.json": ""})
    assert BareFolder(tmp_path).watched(tmp_path)[tmp_path](tmp_path / name) == matters
