"""The libraries that a page loads only to share a game: for QR codes, and for a live table."""

import logging
from pathlib import Path
from typing import Any

from macros.book.settings import LOCAL
from macros.problems import SetupError
from macros.runtime.fetch import Package, cached, fetch
from macros.runtime.pack import ASSETS, Packed

QR = Package(
    "uqr",
    "0.1.3",
    {
        "dist/index.mjs": "7f0e61c2f13bb3724edee7bfb876e13c54ac9ee4fcfa283c9fa93cfb1241c325",
        "LICENSE": "b39d50e24727f341a0ebdb2ab040c57efaf4076a8ad5b1d0c8c45beb975b4571",
    },
)
MQTT = Package(
    "mqtt",
    "5.17.0",
    {
        "dist/mqtt.esm.js": "b37510f73e27881af8a8a6ff011b83423caf3bf2438e9daadc2122660dccfa4d",
        "LICENSE.md": "81b51ef8ac2a8ac8f111ed34ab1a32d63e7f4f7de586bd65f5510fb1ba3a89eb",
    },
)
CIPHERS = Package(
    "@noble/ciphers",
    "2.5.0",
    {
        "chacha.js": "6ec0485a20a9af50377aa56f4432a9904654a10ddbfaf815bca6d2cb84afb099",
        "_arx.js": "08e062a4ba5ce43666d7a7409de733b21603f217636566ea2c3824bdbe7664fb",
        "_poly1305.js": "0b347c41a612fe3079948fdbd22f265855111327fa4316f7e832f81512360c3b",
        "utils.js": "2241b5d1811b3ce09ccac0f392cfb71e4962584f035b164e2f1ca5b5d4619fa7",
        "LICENSE": "f36671a5487c9c5050efacb58011c37c24c55a889803cb036cf9d9a6347c1e2d",
    },
)


def libraries(relay: str, *, is_offline: bool) -> Packed:
    """The files that a book with this relay, or with none, adds to its site.

    Each script's path is its package's first file. QR codes are not worth failing a build for.
    """
    relay = "" if relay == LOCAL else relay
    wanted = {"mqtt": MQTT, "ciphers": CIPHERS, "qr": QR} if relay else {}
    folders = {name: fetch(package) for name, package in wanted.items()}
    try:
        folders["qr"], wanted["qr"] = cached(QR) if is_offline else fetch(QR), QR
    except SetupError as error:
        logging.getLogger("mkdocs.plugins.rollbook").info("Links get no QR codes. %s", error)
    files: dict[str, bytes | Path] = {}
    scripts: dict[str, Any] = {}
    for name, package in wanted.items():
        start = f"{ASSETS}/{name}-{package.version}"
        files |= {f"{start}/{file}": folders[name] / file for file in package.files}
        scripts[name] = f"{start}/{next(iter(package.files))}"
    return Packed(files, {"relay": relay, "libraries": scripts})
