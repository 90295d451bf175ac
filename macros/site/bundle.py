"""Bundles the scripts and styles of `macros/web` with esbuild.

The scripts come in lots: `first.js`, `main.js`, `tools.js`, and then `character.js`, `live.js` or
`bench.js`. Each imports the one before it, so esbuild's code splitting puts every module in the
earliest lot that needs it, and writes each lot as one file.
"""

import hashlib
import json
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from macros.runtime import esbuild

WEB = Path(__file__).parent.parent / "web"
_ARGUMENTS = [
    *("first.js", "main.js", "tools.js", "character.js", "live.js", "bench.js"),
    *("engine/worker/worker.js", "styles.css", "character/panel.css", "bench/bench.css"),
    "tool/paper.css",
    *("--bundle", "--splitting", "--format=esm", "--minify", "--sourcemap"),
    "--target=safari16.4,chrome120,firefox121",
    *("--outdir=out", "--entry-names=[name]", "--metafile=meta.json"),
    # Otherwise one in any folder above would apply.
    "--tsconfig-raw={}",
]


class Bundle(NamedTuple):
    """The files that esbuild wrote, by name, and the name of the one that holds each source."""

    files: dict[str, bytes]
    holders: dict[str, str]


def sources() -> dict[str, str]:
    """The text of each script and stylesheet, by its path in `macros/web`."""
    paths = sorted([*WEB.rglob("*.js"), *WEB.rglob("*.css")])
    return {path.relative_to(WEB).as_posix(): path.read_text("utf-8") for path in paths}


def stamp(texts: Mapping[str, str]) -> str:
    """A name that changes whenever the bundle of these sources might."""
    inputs = json.dumps([esbuild.VERSION, _ARGUMENTS, texts], sort_keys=True)
    return hashlib.sha256(inputs.encode()).hexdigest()[:12]


def bundle(texts: Mapping[str, str]) -> Bundle:
    """Bundle a copy of the sources, so that no source map has a path of this machine."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for path, text in {**texts, "package.json": "{}"}.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(text.encode())
        esbuild.run(_ARGUMENTS, folder)
        outputs = json.loads((folder / "meta.json").read_bytes())["outputs"]
        return Bundle(
            {Path(path).name: (folder / path).read_bytes() for path in outputs},
            {source: Path(path).name for path in outputs for source in outputs[path]["inputs"]},
        )
