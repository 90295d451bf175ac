"""Makes and builds small books."""

import os
import subprocess
import sys
from pathlib import Path

import yaml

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


def run(folder, command, *arguments, **environment):
    """Run one of this environment's commands in a folder."""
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


def problems(folder):
    """What `rollbook check` reports."""
    done = run(folder, "rollbook", "check")
    assert done.returncode == (1 if done.stdout else 0), done.stderr
    return done.stdout.splitlines()
