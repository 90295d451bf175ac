"""Gives a new browser profile the snapshot of an earlier visit, so that Python starts sooner."""

import base64

from site_tests.books import eventually

_TAKE = """async () => {
  const [name] = await caches.keys();
  const [key] = name ? await (await caches.open(name)).keys() : [];
  if (!key) return null;
  const [stored, reader] = [await caches.match(key), new FileReader()];
  reader.readAsDataURL(await stored.blob());
  await new Promise((read) => (reader.onload = read));
  return [reader.result.split(",")[1], name, key.url, [...stored.headers]];
}"""
_GIVE = """async ([name, key, headers]) =>
  (await caches.open(name)).put(key, new Response((await fetch("snapshot")).body, { headers }))"""


class Snapshot:
    """The one that a reader's first visit leaves."""

    def __init__(self, reader, server):
        reader.open().with_engine()
        memory, *self.entry = eventually(lambda: reader.page.evaluate(_TAKE))
        server.extras = {"blank": b"", "snapshot": base64.b64decode(memory)}

    def give(self, reader):
        reader.page.goto(reader.root + "blank")
        reader.page.evaluate(_GIVE, self.entry)
