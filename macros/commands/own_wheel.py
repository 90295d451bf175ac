"""Packs the Rollbook that is running as a wheel, whichever way it was installed."""

import base64
import csv
import hashlib
import io
import zipfile
from importlib.metadata import distribution, version
from pathlib import Path

import macros
import rules_engine

_WHEEL = b"Wheel-Version: 1.0\nGenerator: rollbook\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def wheel_name() -> str:
    """The file name that pip needs the wheel to have."""
    return f"rollbook-{version('rollbook')}-py3-none-any.whl"


def wheel() -> bytes:
    """The wheel. The same code gives the same bytes, so git sees no change where there is none."""
    installed = distribution("rollbook")
    about = f"rollbook-{installed.version}.dist-info"
    files = _code() | {f"{about}/WHEEL": _WHEEL}
    for name in ("METADATA", "entry_points.txt"):
        files[f"{about}/{name}"] = (installed.read_text(name) or "").encode()
    record = io.StringIO()
    rows = [(name, _digest(data), len(data)) for name, data in files.items()]
    csv.writer(record, lineterminator="\n").writerows([*rows, (f"{about}/RECORD", "", "")])
    files[f"{about}/RECORD"] = record.getvalue().encode()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def is_this_code(path: Path) -> bool:
    """Whether a file is a wheel of the code that is running."""
    try:
        with zipfile.ZipFile(path) as archive:
            names = (name for name in archive.namelist() if ".dist-info/" not in name)
            return {name: archive.read(name) for name in names} == _code()
    except (OSError, zipfile.BadZipFile):
        return False


def _code() -> dict[str, bytes]:
    files = {}
    for package in (macros, rules_engine):
        folder = Path(package.__file__ or "").parent
        for path in folder.rglob("*"):
            name = path.relative_to(folder.parent).as_posix()
            if path.is_file() and "/." not in name and "/__pycache__/" not in name:
                files[name] = path.read_bytes()
    return dict(sorted(files.items()))


def _digest(data: bytes) -> str:
    return "sha256=" + base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
