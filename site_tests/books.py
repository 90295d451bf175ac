"""Makes and builds small books."""

import io
import os
import shutil
import subprocess
import sys
import threading
import time
import urllib.request
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

import yaml

from macros.cli import main
from rules_engine import fetched
from site_tests import forked
from site_tests.serving import Server

ROOT = Path(__file__).parent.parent


def write_book(folder, files, config=None, **options):
    """Write a plain Material site with the plugin added. Python goes beside `mkdocs.yml`."""
    settings = {
        "site_name": "Test",
        "theme": {"name": "material", "font": False},
        "markdown_extensions": ["attr_list"],
        "plugins": ["search", {"rollbook": options} if options else "rollbook"],
        **(config or {}),
    }
    for name, content in {"../mkdocs.yml": yaml.safe_dump(settings), **files}.items():
        path = (folder / ("." if name.endswith(".py") else "docs") / name).resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def write_files(folder, files):
    """Write a folder with no `mkdocs.yml`."""
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def files_in(folder):
    """The content of each file, by its path."""
    files = filter(Path.is_file, sorted(folder.rglob("*")))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def run(folder, command, *arguments, **environment):
    """Run one of this environment's commands in a folder. Variables need a new interpreter."""
    if command != "python" and not environment:
        return forked.run(folder, [command, *map(str, arguments)])
    return subprocess.run(
        [Path(sys.executable).with_name(command), *map(str, arguments)],
        cwd=folder,
        env=os.environ | environment,
        capture_output=True,
        text=True,
        check=False,
    )


def build(folder, site=None, **environment):
    site = site or folder / "site"
    done = run(folder, "mkdocs", "build", "--strict", "-d", site, **environment)
    assert done.returncode == 0, done.stderr
    return site


def hand_over_tables(site):
    """Give the engine a site's linked tables, as the browser's worker does."""
    for path in site.glob("assets/rollbook/tables.*.json"):
        fetched.hand_over(path.relative_to(site).as_posix(), path.read_text("utf-8"))


def eventually(attempt):
    """The first true result of trying for a minute."""
    for _ in range(600):
        if result := attempt():
            return result
        time.sleep(0.1)
    raise AssertionError("It never happened.")


@contextmanager
def serving(folder, address=None):
    """Run `mkdocs serve`, and give a function that waits for words on the home page."""
    with Server() as spare:
        address = address or spare.url.split("/")[2]

    def wait_for_log(words):
        assert any(words in line for line in server.stderr), f"MkDocs never said “{words}”."

    def home_page():
        with urllib.request.urlopen(f"http://{address}/") as response:
            return response.read().decode()

    def shows(words):
        with _killed_if_stuck(server):
            while words not in home_page():
                wait_for_log("Reloading browsers")
        return True

    command = [sys.executable, "-m", "mkdocs", "serve", "--livereload", "-a", address]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, errors="replace") as server:
        try:
            with _killed_if_stuck(server):
                wait_for_log("Serving on")
            yield shows
        finally:
            server.terminate()


@contextmanager
def _killed_if_stuck(process):
    """End a process that is waited on for minutes, so that a test fails and does not hang."""
    (timer := threading.Timer(180, process.kill)).start()
    try:
        yield
    finally:
        timer.cancel()


def problems(folder):
    """What `rollbook check` reports."""
    with redirect_stdout(io.StringIO()) as output:
        status = main(["check", "-f", str(folder / "mkdocs.yml")])
    assert status == (1 if output.getvalue() else 0)
    return output.getvalue().splitlines()


def copy_our_pages(folder):
    """This book's pages, with the kits that its manual includes."""
    for part in ("docs", "macros/kits"):
        shutil.copytree(ROOT / part, folder / part)
