"""Builds a copy of each version of a book. Each has a process, as each may have its own engine."""

import os
import re
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

from macros.book.published import PUBLISHED
from macros.diff.repository import Repository, environment
from macros.problems import SetupError
from macros.runtime.fetch import cache_folder, named_runtime
from rules_engine.errors import quoted

_LAST_LINES = 30
_RUNTIME_OPTION = re.compile(r"""^ +pyodide: *["']?([^"'#\n]*[^"'#\s])""", re.MULTILINE)


@contextmanager
def both_built(config: Path, revision: str) -> Iterator[tuple[str, Path | None, Path]]:
    """Give a revision's commit, its site if it has the book, and the working book's site."""
    config = config.parent.resolve() / config.name
    repository = Repository(config.parent)
    commit, inside = repository.commit(revision), config.relative_to(repository.top)
    scratch = tempfile.TemporaryDirectory(prefix="rollbook-diff-", ignore_cleanup_errors=True)
    with scratch as folder, ThreadPoolExecutor() as threads:
        old, new = (Path(folder, name).resolve() for name in ("before", "after"))
        repository.copy_working(new)
        if not (new / inside).is_file():
            raise SetupError(f"Git ignores {inside.as_posix()}, so no revision has this book.")
        repository.copy_revision(commit, old)
        repository.lend_history(commit, old)
        repository.lend_history(commit, new)
        variables = _variables(config)
        after = threads.submit(_build, new, inside, variables, "The working book")
        before = None
        if (old / inside).is_file():
            name = f"The book at {quoted(revision)}"
            before = threads.submit(_build, old, inside, variables, name)
        # A fault in the working book comes first, since that is the one which can be mended.
        site = after.result()
        yield commit, before.result() if before else None, site


def _variables(config: Path) -> dict[str, str]:
    """The builds' environment, in which paths do not depend on the current folder."""
    variables = environment() | {"NO_MKDOCS_2_WARNING": "1", "NO_COLOR": "1", "PYTHONUTF8": "1"}
    variables["ROLLBOOK_CACHE"] = str(cache_folder().absolute())
    # A book's own copy of the runtime is likely to be ignored by git.
    option = _RUNTIME_OPTION.search(config.read_text(encoding="utf-8-sig", errors="replace"))
    own = config.parent / option[1] if option else None
    if runtime := named_runtime(str(own) if own and own.is_dir() else None):
        variables["ROLLBOOK_PYODIDE"] = os.path.abspath(runtime)
    return variables


def _build(copy: Path, inside: Path, variables: dict[str, str], name: str) -> Path:
    config, site = copy / inside, copy.with_name(f"{copy.name}-site")
    # A lost address is something to report, and need not stop the build.
    for listing in list(copy.rglob(PUBLISHED)):
        listing.unlink()
    if engine := next(filter(_install, (copy / each for each in inside.parents)), None):
        paths = [str(engine), *filter(None, [variables.get("PYTHONPATH")])]
        variables = variables | {"PYTHONPATH": os.pathsep.join(paths)}
    # Without -P, an author's own macros.py would hide this package.
    command = [sys.executable, "-P", "-m", "mkdocs", "build", "--quiet", "--no-strict"]
    done = subprocess.run(
        [*command, "--config-file", config.name, "--site-dir", site],
        cwd=config.parent,
        env=variables,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        check=False,
    )
    if done.returncode:
        said = done.stdout.decode(errors="replace").replace(f"{copy}{os.sep}", "")
        lines = [line for line in said.splitlines() if line.strip()][-_LAST_LINES:]
        raise SetupError("\n".join([f"{name} does not build:", *lines]))
    return site


def _install(folder: Path) -> bool:
    """If a folder has Rollbook's own source, list its plugin and games there as pip would."""
    project = {}
    with suppress(OSError, ValueError):
        project = tomllib.loads((folder / "pyproject.toml").read_text("utf-8")).get("project", {})
    if project.get("name") != "rollbook" or not (folder / "rules_engine").is_dir():
        return False
    lines = []
    for group, points in project.get("entry-points", {}).items():
        lines += [f"[{group}]", *(f"{name} = {target}" for name, target in points.items())]
    (about := folder / "rollbook.dist-info").mkdir(exist_ok=True)
    (about / "METADATA").write_text(f"Name: rollbook\nVersion: {project.get('version', 0)}\n")
    (about / "entry_points.txt").write_text("\n".join(lines), encoding="utf-8")
    return True
