"""Runs a command in a fork of a process that has already imported MkDocs and Rollbook."""

import multiprocessing
import os
import subprocess
import sys
import tempfile
from importlib.metadata import entry_points
from pathlib import Path

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(
    [
        __name__,
        "mkdocs.__main__",
        "macros.cli",
        "macros.hosts.mkdocs.building",
        "material.plugins.search.plugin",
    ]
)


def run(folder, command):
    """As `subprocess.run` with its output captured, but most of a second sooner."""
    with tempfile.TemporaryDirectory() as scratch:
        outputs = [Path(scratch, name) for name in ("stdout", "stderr")]
        child = _FORKS.Process(target=_main, args=(folder, command, dict(os.environ), outputs))
        child.start()
        child.join()
        printed = [each.read_text("utf-8") for each in outputs]
    return subprocess.CompletedProcess(command, child.exitcode, *printed)


def _main(folder, command, environment, outputs):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    for number, path in enumerate(outputs, 1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT), number)
    sys.argv = command
    sys.exit(entry_points(group="console_scripts")[command[0]].load()())
