"""Finds and runs esbuild's own program, which needs no Node."""

import os
import platform
import subprocess
from pathlib import Path

from macros.problems import SetupError
from macros.runtime.fetch import Package, fetch

VERSION = "0.28.2"
# The SHA-256 of the program in each of npm's packages `@esbuild/PLATFORM`.
_HASHES = {
    "darwin-arm64": "10b6243df618d374bb2d5c9cfbe7052e1405f6aa4e53a6164f11a91b9f2e1384",
    "darwin-x64": "7fe5c9c905fff0a05d92db98929434ab4d3b6dd92d7a7688922db74380c75df3",
    "linux-arm64": "90bd269553d258e80b19e3ccab4f98f0831f87442a2f056510ce24fd1b425fc2",
    "linux-x64": "e1698a3d5c6c0798fee4fd3b5cc816651f460c63d390a7a26ea4beb0b1884100",
    "win32-arm64": "530fb3933af14eefe85dfd06502f826e6ef60fdf4e75228ea67c696db312ecb1",
    "win32-x64": "c7bee37877d0aa6a046e52783fa0a2cf1a9ce5579d68bb3083bda99d4bff18ef",
}
_NPM_NAMES = {"windows": "win32", "x86_64": "x64", "amd64": "x64", "aarch64": "arm64"}
_BY_HAND = f"You can install esbuild {VERSION} yourself, and name its program in ROLLBOOK_ESBUILD."


def package(system: str, machine: str) -> Package:
    """The package for a system and a processor, as Python's `platform` names them."""
    name = "-".join(_NPM_NAMES.get(part, part) for part in (system.lower(), machine.lower()))
    if name not in _HASHES:
        raise SetupError(f"Rollbook cannot download esbuild for {system} on {machine}. {_BY_HAND}")
    file = "esbuild.exe" if system == "Windows" else "bin/esbuild"
    return Package(f"@esbuild/{name}", VERSION, {file: _HASHES[name]}, is_program=True)


def program() -> Path:
    """The program that the user names, or else the cached one, which is downloaded once."""
    if named := os.environ.get("ROLLBOOK_ESBUILD"):
        path = Path(named).absolute()
        # Another version would write other files, under names that browsers cache for ever.
        if (found := _run(path, ["--version"]).strip()) != VERSION:
            raise SetupError(f"{named} is not esbuild {VERSION}. It gives its version as {found}.")
        return path
    wanted = package(platform.system(), platform.machine())
    try:
        return fetch(wanted).joinpath(*wanted.files)
    except SetupError as error:
        raise SetupError(f"{error}\n{_BY_HAND}") from error


def run(arguments: list[str], folder: Path) -> None:
    """Run esbuild in a folder."""
    _run(program(), arguments, folder)


def _run(path: Path, arguments: list[str], folder: Path | None = None) -> str:
    try:
        done = subprocess.run(
            [path, *arguments], cwd=folder, capture_output=True, encoding="utf-8", errors="replace"
        )
    except OSError as error:
        raise SetupError(f"Could not run {path}: {error.strerror}. {_BY_HAND}") from error
    if done.returncode:
        raise SetupError(f"{path} failed.\n{done.stderr}")
    return done.stdout
