"""Compiles Python for the runtime, whose bytecode only its own minor version can write."""

import hashlib
import importlib.util
import io
import logging
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from macros.problems import SetupError
from macros.runtime.fetch import PYODIDE, cache_folder
from macros.writing import write_over

Files = Mapping[str, bytes]

MAGIC = bytes.fromhex("2b0e0d0a")
_HEADER = 16

log = logging.getLogger("mkdocs.plugins.rollbook")


def zipped(files: Files) -> bytes:
    """Zip files so that the same files always give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED, 9)
    return buffer.getvalue()


def unzipped(path: Path) -> dict[str, bytes]:
    """Read every file of a zip."""
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def compiled(bundles: Sequence[Files], runtime: Path) -> list[bytes]:
    """Zip each bundle with its Python as bytecode, or as source if nothing here can compile it."""
    compiler = _compiler()
    if compiler is None:
        log.info("Shipping Python as source, which starts slower. Install Node to ship bytecode.")
        return [zipped(bundle) for bundle in bundles]
    paths = [cache_folder() / "bytecode" / f"{_digest(each, compiler)}.zip" for each in bundles]
    stale = {path: each for path, each in zip(paths, bundles, strict=True) if not _is_whole(path)}
    if stale:
        sources = {name: data for each in stale.values() for name, data in each.items()}
        with tempfile.TemporaryDirectory() as scratch:
            archive = Path(scratch) / "bundle.zip"
            archive.write_bytes(zipped({n: d for n, d in sources.items() if n.endswith(".py")}))
            compiler(archive, runtime)
            bytecode = unzipped(archive)
        for path, bundle in stale.items():
            files = {name: data for name, data in bundle.items() if not name.endswith(".py")}
            files |= {f"{n}c": _checked(n, bytecode[f"{n}c"]) for n in bundle if n.endswith(".py")}
            write_over(path, zipped(files))
    return [path.read_bytes() for path in paths]


def _checked(name: str, bytecode: bytes) -> bytes:
    if not bytecode.startswith(MAGIC):
        raise SetupError(f"{name} was compiled for another Python than Pyodide {PYODIDE.version}.")
    # The rest of the header dates the source, which is not shipped and would vary the build.
    return MAGIC.ljust(_HEADER, b"\0") + bytecode[_HEADER:]


def _is_whole(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.testzip() is None
    except (OSError, zipfile.BadZipFile, zlib.error):
        return False


def _digest(bundle: Files, compiler: Callable[[Path, Path], None]) -> str:
    digest = hashlib.sha256(f"{PYODIDE.version} {compiler.__name__}".encode())
    for name in sorted(bundle):
        digest.update(f"{name} {len(bundle[name])} ".encode() + bundle[name])
    return digest.hexdigest()[:32]


def _compiler() -> Callable[[Path, Path], None] | None:
    if importlib.util.MAGIC_NUMBER == MAGIC and importlib.util.find_spec("pyodide_build"):
        return _with_pyodide_build
    return _with_node if find_node() else None


def find_node() -> str | None:
    """Node from the PATH, or else the one in Playwright's wheel."""
    playwright = importlib.util.find_spec("playwright")
    driver = Path(playwright.origin).with_name("driver") if playwright and playwright.origin else ""
    return shutil.which("node") or (shutil.which("node", path=driver) if driver else None)


def _with_pyodide_build(archive: Path, runtime: Path) -> None:
    log.info("Compiling the engine with pyodide-build.")
    # Level 2 leaves out docstrings, which are a fifth of the download.
    _run([sys.executable, "-OO", "-m", "pyodide_cli", "py-compile", "--silent", str(archive)])


def _with_node(archive: Path, runtime: Path) -> None:
    log.info("Compiling the engine with Pyodide under Node.")
    script = Path(__file__).with_name("compile.mjs")
    _run([find_node() or "node", str(script), str(runtime.resolve()), str(archive)])


def _run(command: list[str]) -> None:
    steady = os.environ | {"PYTHONHASHSEED": "0"}
    done = subprocess.run(command, capture_output=True, text=True, env=steady, check=False)
    if done.returncode:
        raise SetupError(f"Compiling for the browser failed:\n{done.stderr.strip()[-1500:]}")
