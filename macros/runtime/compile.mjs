// Replaces the sources in a zip with the runtime's own bytecode.
// Usage: node compile.mjs RUNTIME_FOLDER BUNDLE_ZIP

import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

const [runtime, bundle] = process.argv.slice(2);

// Without `require`, Pyodide imports a WebSocket package that it is not shipped with.
globalThis.require = createRequire(import.meta.url);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`).href);
const pyodide = await loadPyodide({ indexURL: runtime, env: { PYTHONHASHSEED: "0" } });

pyodide.FS.writeFile("/source.zip", readFileSync(bundle));
pyodide.runPython(`
import importlib.util, marshal, zipfile

with zipfile.ZipFile("/source.zip") as source, zipfile.ZipFile("/compiled.zip", "w") as out:
    for name in source.namelist():
        code = compile(source.read(name), name, "exec", dont_inherit=True, optimize=2)
        out.writestr(name + "c", importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
`);
writeFileSync(bundle, pyodide.FS.readFile("/compiled.zip"));
