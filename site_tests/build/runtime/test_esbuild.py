"""Getting esbuild's program. `test_runtime.py` tests the downloads themselves."""

import platform

import pytest

from macros.problems import SetupError
from macros.runtime import esbuild, fetch
from site_tests.books import run, write_book
from site_tests.serving import Server


@pytest.mark.parametrize(
    ("system", "machine", "name", "file"),
    [
        ("Linux", "x86_64", "linux-x64", "bin/esbuild"),
        ("Linux", "aarch64", "linux-arm64", "bin/esbuild"),
        ("Darwin", "x86_64", "darwin-x64", "bin/esbuild"),
        ("Darwin", "arm64", "darwin-arm64", "bin/esbuild"),
        ("Windows", "AMD64", "win32-x64", "esbuild.exe"),
        ("Windows", "ARM64", "win32-arm64", "esbuild.exe"),
    ],
)
def test_each_platform_has_its_package(system, machine, name, file):
    package = esbuild.package(system, machine)
    assert (package.name, list(package.files)) == (f"@esbuild/{name}", [file])


def test_any_other_platform_can_name_its_own_program(monkeypatch):
    own = esbuild.program()
    monkeypatch.setattr(platform, "system", lambda: "FreeBSD")
    with pytest.raises(SetupError, match=r"FreeBSD.*ROLLBOOK_ESBUILD"):
        esbuild.program()
    monkeypatch.setenv("ROLLBOOK_ESBUILD", str(own))
    assert esbuild.program() == own


@pytest.mark.parametrize(
    ("mode", "cause"), [(0o755, r"is not esbuild .* 0\.1\.0"), (0o644, "Permission denied")]
)
def test_a_named_program_is_checked(tmp_path, monkeypatch, mode, cause):
    (tmp_path / "esbuild").write_text("#!/bin/sh\necho 0.1.0\n")
    (tmp_path / "esbuild").chmod(mode)
    monkeypatch.setenv("ROLLBOOK_ESBUILD", str(tmp_path / "esbuild"))
    with pytest.raises(SetupError, match=cause):
        esbuild.program()


def test_a_check_needs_no_download_and_a_build_says_what_it_lacks(tmp_path):
    book = write_book(tmp_path, {"index.md": "# Roll 2d6"})
    with Server(tmp_path) as nothing:
        cut_off = {
            "ROLLBOOK_CACHE": str(tmp_path / "cache"),
            "ROLLBOOK_MIRROR": nothing.url,
            "npm_config_registry": nothing.url,
        }
        assert run(book, "rollbook", "check", **cut_off).returncode == 0
        assert not nothing.requests
        done = run(book, "mkdocs", "build", ROLLBOOK_PYODIDE=str(fetch.runtime_folder()), **cut_off)
    assert done.returncode
    assert "Could not download @esbuild/" in done.stderr
    assert "ROLLBOOK_ESBUILD" in done.stderr
    assert "Traceback" not in done.stderr
