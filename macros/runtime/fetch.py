"""Fetches the pinned files of an npm package, checks their hashes, and caches them per user."""

import hashlib
import http.client
import io
import os
import shutil
import subprocess
import tarfile
import urllib.request
import zlib
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path
from tqdm import tqdm

from macros.problems import SetupError
from macros.writing import write_over

# The first serves no `.exe`, which esbuild is on Windows.
MIRRORS = ("https://cdn.jsdelivr.net/npm", "https://unpkg.com")
_TIMEOUT = 30
_MOST_BYTES = 64 * 2**20
_FAILURES = (
    OSError,
    ValueError,
    KeyError,
    EOFError,
    tarfile.TarError,
    zlib.error,
    http.client.HTTPException,
)


class Package(NamedTuple):
    """A version of an npm package, and the SHA-256 of each file that is wanted from it."""

    name: str
    version: str
    files: Mapping[str, str]
    is_program: bool = False


PYODIDE = Package(
    "pyodide",
    "314.0.8",
    {
        "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
        "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
        "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
        "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
        "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    },
)


def cache_folder() -> Path:
    """Where downloads and bytecode are kept between builds."""
    return Path(os.environ.get("ROLLBOOK_CACHE") or user_cache_path("rollbook"))


def named_runtime(named: str | None) -> str | None:
    """The folder of Pyodide that the user supplies. A build that has one may have no network."""
    return os.environ.get("ROLLBOOK_PYODIDE") or named


def runtime_folder(named: str | None = None) -> Path:
    """The folder that holds Pyodide: one that the user names, or else the cache."""
    if not (named := named_runtime(named)):
        return fetch(PYODIDE)
    if wrong := _wrong_files(PYODIDE, Path(named)):
        raise SetupError(
            f"{named} is not Pyodide {PYODIDE.version}: {', '.join(wrong)} missing or changed.\n"
            + _by_hand(PYODIDE)
        )
    return Path(named)


def cached(package: Package) -> Path:
    """The cached folder of a package, which must be there already."""
    if _wrong_files(package, _folder(package)):
        raise SetupError(f"{package.name} {package.version} is not cached. {_by_hand(package)}")
    return _folder(package)


def fetch(package: Package) -> Path:
    """The cached folder of a package, downloaded first if it is missing or damaged."""
    folder = _folder(package)
    if not _wrong_files(package, folder):
        return folder
    failures = []
    for place, download in _sources():
        try:
            files = download(package, place)
            for name, digest in package.files.items():
                if hashlib.sha256(files[name]).hexdigest() != digest:
                    raise ValueError(f"{name} does not match its SHA-256, so it is corrupt")
        except _FAILURES as error:
            failures.append(f"  {place.rpartition('@')[2]}: {error}")
            continue
        _keep(package, files)
        return folder
    tried = "\n".join(failures)
    raise SetupError(
        f"Could not download {package.name} {package.version}.\n{tried}\n{_by_hand(package)}"
    )


def _keep(package: Package, files: Mapping[str, bytes]) -> None:
    """Cache a download, so that anyone who shares the cache can use it."""
    try:
        for name, data in files.items():
            write_over(_folder(package) / name, data, 0o755 if package.is_program else 0o644)
    except OSError as error:
        # Windows cannot replace a program that another build has just fetched and is running.
        if _wrong_files(package, _folder(package)):
            raise SetupError(
                f"Could not keep {package.name} {package.version} in {cache_folder()}: "
                f"{error.strerror}. Name a folder that can be written in ROLLBOOK_CACHE."
            ) from error


def _folder(package: Package) -> Path:
    return cache_folder() / f"{package.name}-{package.version}"


def _by_hand(package: Package) -> str:
    return (
        f"To supply it by hand, unpack the npm package {package.name}@{package.version} and copy "
        f"{', '.join(package.files)} into {_folder(package)}"
        + (", or name their folder in ROLLBOOK_PYODIDE." if package is PYODIDE else ".")
    )


def _wrong_files(package: Package, folder: Path) -> list[str]:
    return [
        name
        for name, digest in package.files.items()
        if not (folder / name).is_file()
        or hashlib.sha256((folder / name).read_bytes()).hexdigest() != digest
    ]


def _sources() -> Iterator[tuple[str, Callable[[Package, str], dict[str, bytes]]]]:
    if registry := _npm_registry():
        yield registry.rstrip("/"), _from_registry
    for mirror in [own] if (own := os.environ.get("ROLLBOOK_MIRROR")) else MIRRORS:
        yield mirror.rstrip("/"), _from_mirror


def _npm_registry() -> str:
    if named := os.environ.get("npm_config_registry") or os.environ.get("NPM_CONFIG_REGISTRY"):  # noqa: SIM112
        return named
    if not (npm := shutil.which("npm")):
        return ""
    try:
        return subprocess.check_output(
            [npm, "config", "get", "registry"], text=True, timeout=_TIMEOUT
        ).strip()
    except (OSError, subprocess.SubprocessError):
        return ""


def _from_registry(package: Package, registry: str) -> dict[str, bytes]:
    name = f"{package.name.rpartition('/')[2]}-{package.version}.tgz"
    data = _download(f"{registry}/{package.name}/-/{name}", name)
    with tarfile.open(fileobj=io.BytesIO(data)) as archive:
        members = {file: archive.extractfile(f"package/{file}") for file in package.files}
        return {file: member.read() for file, member in members.items() if member}


def _from_mirror(package: Package, mirror: str) -> dict[str, bytes]:
    start = f"{mirror}/{package.name}@{package.version}"
    return {name: _download(f"{start}/{name}", name) for name in package.files}


def _download(address: str, name: str) -> bytes:
    data = bytearray()
    with urllib.request.urlopen(address, timeout=_TIMEOUT) as response:
        size = int(response.headers.get("Content-Length") or 0) or None
        with tqdm(desc=name, total=size, unit="B", unit_scale=True) as bar:
            while len(data) < _MOST_BYTES and (chunk := response.read(2**16)):
                data += chunk
                bar.update(len(chunk))
    return bytes(data)
