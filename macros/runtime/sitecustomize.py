"""Runs in the browser as Python starts, and halves the work of reading a module from a zip.

`zipimport` unpacks and loads each module twice: once to learn its file's name, and once to run it.
"""

import zipimport

_load = vars(zipimport)["_get_module_code"]
_named: dict[tuple[object, str], object] = {}


def _load_once(importer: object, name: str) -> object:
    if (importer, name) in _named:
        return _named.pop((importer, name))
    return _named.setdefault((importer, name), _load(importer, name))


vars(zipimport)["_get_module_code"] = _load_once
