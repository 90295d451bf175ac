"""Gets Pyodide and packs it, with the engine, for a site."""
