"""The list of files from which a reader's browser makes its offline copy."""

import hashlib
import json
from pathlib import Path

OFFLINE_INDEX = "offline.json"
SERVICE_WORKER = "offline-worker.js"


def write_offline_index(site: Path) -> None:
    """List every file that the book needs offline, with its hash and its size."""
    # Source maps are for debugging, and the stemmers are for languages that search will name.
    config = site / "search" / "search_index.json"
    languages = json.loads(config.read_bytes())["config"].get("lang", []) if config.exists() else []
    files = {}
    for path in sorted(each for each in site.rglob("*") if each.is_file()):
        name = path.relative_to(site).as_posix()
        unused = "/lunr/" in name and set(languages) <= {"en"}
        if not (
            unused
            or name.endswith((".map", ".gz", "CNAME"))
            or "/." in f"/{name}"
            or name in (OFFLINE_INDEX, SERVICE_WORKER)
        ):
            data = path.read_bytes()
            files[name] = [hashlib.sha256(data).hexdigest()[:16], len(data)]
    (site / OFFLINE_INDEX).write_text(
        json.dumps({"format": 1, "files": files}, separators=(",", ":"))
    )
