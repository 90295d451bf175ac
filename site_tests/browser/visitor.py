"""A reader at a browser."""

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESK = {"viewport": {"width": 1280, "height": 900}, "is_mobile": False}
TEXT = "article:not(.md-search-result__article)"
FOLLOW = """(address) => new Promise((arrived) => {
  const link = document.body.appendChild(document.createElement("a"));
  link.href = address;
  document$.subscribe(() => location.href === address && arrived());
  link.click();
  link.remove();
})"""
LIVE = "customElements.get('rb-page') && document.querySelector('.rb-live')"
HAS_ASKED = """async () => {
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const own = ".rb-sort, article rb-offline" + (location.search ? ", article rb-tool" : "");
  if (document.querySelector(own)) await customElements.whenDefined("rb-tool");
  await painted();
  return "engine" in document.documentElement.dataset;
}"""
STILL = """async () => {
  const isMoving = (each) => each.timeline === document.timeline && each.playState === "running";
  for (let calm = 0; calm < 3; ) {
    const y = scrollY;
    await new Promise(requestAnimationFrame);
    calm = y === scrollY && !document.getAnimations().some(isMoving) ? calm + 1 : 0;
  }
}"""
OPENED = """const done = (request) => new Promise((resolve) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
  });
  const opening = indexedDB.open("rollbook");
  opening.onupgradeneeded = () =>
    ["games", "pages", "restored"].map((name) => opening.result.createObjectStore(name));
  const database = await done(opening);"""
DATABASE = f"""async (names) => {{
  {OPENED}
  const shelves = {{}};
  for (const name of names ?? database.objectStoreNames) {{
    const shelf = database.transaction(name).objectStore(name);
    const [keys, values] = await Promise.all([done(shelf.getAllKeys()), done(shelf.getAll())]);
    shelves[name] = Object.fromEntries(keys.map((key, n) => [key, values[n]]));
  }}
  return shelves;
}}"""
PUT_GAME = f"""async ([key, text, pages]) => {{
  {OPENED}
  const writing = database.transaction(["games", "pages"], "readwrite");
  const edition = ((await done(writing.objectStore("games").get(key)))?.edition ?? 0) + 1;
  writing.objectStore("games").put({{ format: 1, edition, text, kept: [], absorbed: {{}} }}, key);
  for (const name in pages) writing.objectStore("pages").put(pages[name], `${{key}}\\n${{name}}`);
  await done(writing);
  new BroadcastChannel(key.replace(/[^:]*:save:.*/, "")).postMessage(key);
}}"""
SCREENS = "rollbook-screens:"
expect.set_options(timeout=30_000)


class Visitor:
    """Works a page by its visible labels. `tool` narrows that to one tool."""

    def __init__(self, page, root):
        self.page, self.root, self.scope = page, root, page.locator(TEXT)

    def open(self, address="", wait=True):
        self.page.goto(address if "://" in address else self.root + address)
        self.scope = self.page.locator(TEXT)
        return self.ready() if wait else self

    def follow(self, address):
        """Go on as by a link. Material swaps the page in, so Python need not start again."""
        self.page.evaluate(FOLLOW, self.root + address)
        return self.settled()

    def reload(self):
        self.page.reload()
        return self.ready()

    def ready(self):
        """Wait for the page's scripts, and for Python if the page has asked for it."""
        if self.has_asked_for_python():
            expect(self.page.locator("html")).to_have_attribute("data-engine", "ready")
            self.page.wait_for_function("Boolean(customElements.get('rb-tool'))")
        return self.settled()

    def has_asked_for_python(self):
        """A page that wants it asks as soon as it has been painted."""
        self.page.wait_for_function(LIVE)
        return self.page.evaluate(HAS_ASKED)

    def with_engine(self):
        """Start Python, as opening the tray does."""
        self.page.wait_for_function(LIVE)
        for _ in range(2):
            self.page.locator(".rb-tray-toggle").evaluate("toggle => toggle.click()")
        return self.ready()

    def settled(self):
        self.page.wait_for_function("!document.querySelector('[aria-busy=true]')")
        return self

    def tool(self, anchor):
        self.scope = self.page.locator(f"#{anchor}")
        return self

    def another_tab(self):
        return Visitor(self.page.context.new_page(), self.root)

    def search(self, words):
        """Open Material's search, type in it, and give the pages that it finds."""
        # Playwright would scroll the page to reach the sticky header.
        opener = self.page.locator(".md-header__button[for=__search], .md-search__input")
        self.touch(opener.filter(visible=True).first)
        expect(self.page.locator("#__search")).to_be_checked()
        self.page.keyboard.press("Control+a")
        self.page.keyboard.insert_text(words)
        self.page.keyboard.press("End")
        return self.page.locator(".md-search-result__item")

    def touch(self, control):
        """Tap where a control now is, whatever may be over it."""
        box = control.bounding_box()
        self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        return self

    def still(self):
        """Wait until nothing is fading or sliding, and the page has stopped scrolling."""
        self.settled().page.evaluate(STILL)
        return self

    def field(self, label):
        return self.scope.get_by_label(label, exact=True).filter(visible=True).last

    def set(self, label, value):
        field = self.field(label)
        if field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(label=value)
        else:
            field.fill(str(value))
        return self.settled()

    def tick(self, label):
        self.field(label).check()
        return self.settled()

    def button(self, label):
        named = f'button:text-is("{label}"), button:has(> :text-is("{label}"))'
        found = self.scope.locator(named).filter(visible=True)
        # A board's chosen offer has the same words as its main button.
        return found.and_(
            self.scope.locator(
                ":not([inert] *, .rb-moves:has(.rb-main) .rb-chip[aria-pressed=true])"
            )
        ).first

    def press(self, label):
        self.button(label).click()
        return self.settled()

    def unfold(self, summary):
        named = f'summary:text-is("{summary}"), summary:has(> :text-is("{summary}"))'
        found = self.scope.locator(named).filter(visible=True).first
        if not found.evaluate("summary => summary.parentElement.open"):
            found.click()
        return self.settled()

    def real(self, faces, fold="Use real dice"):
        self.unfold(fold)
        self.scope.get_by_label("What the dice show").filter(visible=True).first.fill(faces)
        return self.press("Use these")

    def create(self, name):
        return self.menu("New character").set("Name", name).press("Create character")

    def start_sheet(self, name):
        """Make a first character on a character sheet, and go on to play."""
        return self.set("Name", name).press("Start a blank sheet").press("Done")

    def character(self):
        """Tap the character's button, and give their panel."""
        self.page.wait_for_function("!document.querySelector('.rb-shield')")
        other = Visitor(self.page, self.root).touch(self.page.locator(".rb-character-toggle"))
        other.scope = self.page.locator(".rb-character-panel")
        return other

    def menu(self, item):
        return self.press("Menu").press(item)

    def hit(self, part):
        """Damage the chosen Homebrew d20 character."""
        return self.press("Take a hit").press(part)

    @property
    def dock(self):
        """The tray, and the sheets that the page's script draws."""
        other = Visitor(self.page, self.root)
        other.scope = self.page.locator(".rb-dock").last
        return other

    def invite(self, through="Menu"):
        """Share the game as a live table, and give the invitation."""
        invitation = (
            self.press(through).press("Share this table").dock.copied("Copy the invitation")
        )
        self.dock.press("Done")
        return invitation

    def copied(self, label):
        self.press(label)
        return self.clipboard()

    def clipboard(self):
        self.told("opied.")
        return self.page.evaluate("navigator.clipboard.readText()")

    def sees(self, words):
        expect(self.scope).to_contain_text(words, use_inner_text=True)
        return self

    def told(self, words):
        expect(self.page.locator(".rb-status")).to_contain_text(words)
        return self

    def verdict(self, headline):
        expect(self.scope.locator(".rb-result .rb-verdict strong").first).to_have_text(headline)
        return self

    def roll_inline(self):
        self.scope.locator("button.rb-dice").first.click()
        return self.settled().scope.locator(".rb-inline .rb-verdict strong").first.inner_text()

    def stored(self):
        """The reader's small records, without the screens, which are kept only after a paint."""
        return {key: text for key, text in self._storage() if not key.startswith(SCREENS)}

    def database(self):
        """All that the browser's database has, by shelf and key."""
        return self.page.evaluate(DATABASE)

    def game(self, save):
        """The text of a saved game."""
        games = self.page.evaluate(DATABASE, ["games"])["games"].items()
        return next((game["text"] for key, game in games if key.endswith(f":save:{save}")), None)

    def put_game(self, key, text, pages=None):
        """Store a game as another tab would."""
        self.page.evaluate(PUT_GAME, [key, text, pages or {}])
        return self

    def screens(self):
        return {key: text for key, text in self._storage() if key.startswith(SCREENS)}

    def _storage(self):
        return self.page.evaluate("Object.entries(localStorage)")

    def fits(self):
        # A phone widens its window to hold a page that is too wide.
        width = self.page.evaluate("document.documentElement.scrollWidth")
        return width <= self.page.viewport_size["width"]
