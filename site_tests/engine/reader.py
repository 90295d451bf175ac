"""Stands in for a page: it reads a tool's HTML, and sends the requests that its script would."""

import json
from copy import deepcopy
from html.parser import HTMLParser

from rules_engine.sheets.places import goes
from rules_engine.tools.game import load_game, tracker_in
from rules_engine.tools.screens.request import Press, Request
from rules_engine.tools.state import saves
from rules_engine.tools.state.history import Shelf
from rules_engine.tools.state.records import to_data

MODULES = {
    "dice": "rules_engine.basics.game",
    **{
        name: f"rules_engine.games.{name.replace('-', '_')}.game"
        for name in ("pool-party", "homebrew-d20", "alpha", "new-combat")
    },
}
GAMES = {name: load_game(module) for name, module in MODULES.items()}
TRACKERS = [
    f"{g.id}.{tool.id}"
    for g in GAMES.values()
    for tool in g.tools
    if tracker_in(tool) and g.id != "dice"
]


def new_game(name):
    game, tracker = name.split(".")
    return GAMES[game].session(tracker)


class Controls(HTMLParser):
    """The buttons, forms, links and words in some HTML."""

    def __init__(self, html):
        super().__init__()
        self.presses, self.links, self.ids, self.tags, self.words = [], [], [], set(), ""
        self.forms, self.submits, self.downloads = {}, {}, {}
        self.buttons, self._says = [], None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.tags |= {tag, *attrs}
        self.ids += [attrs["id"]] if "id" in attrs else []
        self.links += [attrs["data-link"]] if "data-link" in attrs else []
        if "data-download" in attrs:
            self.downloads[attrs["data-download"]] = attrs["data-content"]
        if "data-press" in attrs and "disabled" not in attrs:
            self.presses.append(json.loads(attrs["data-press"]))
            self._says = [] if tag == "button" else None
            self.buttons += [(self._says, self.presses[-1])] if tag == "button" else []
        if tag == "form":
            self._form = self.forms[attrs["data-form"]] = {}
            self.submits[attrs["data-form"]] = json.loads(attrs.get("data-submit", "null"))
        elif tag in ("input", "select", "textarea") and "name" in attrs:
            self._values = self._form.setdefault(attrs["name"], [])
            if attrs.get("type") == "number":
                self._values += [attrs["min"], attrs["max"], attrs["value"]]
            elif attrs.get("type") == "checkbox":
                self._values += [attrs.get("value", "on"), ""]
            elif "value" in attrs:
                self._values.append(attrs["value"])
        elif tag == "option":
            self._values.append(attrs["value"])

    def handle_data(self, data):
        self.words += data
        if self._says is not None and data.strip():
            self._says.append(data)

    def handle_endtag(self, tag):
        self._says = None if tag == "button" else self._says


# Every page that any reader has stored. A page's name comes from its text, so none can clash.
PAGES = {}


class Reader:
    def __init__(self, name, **request):
        game, self.tool = name.split(".", 1)
        self.game = request.pop("game", None) or GAMES[game]
        self.drafts, self.save = request.pop("drafts", {}), request.pop("save", None)
        self.real_dice = request.pop("real_dice", False)
        self.rulings, self.preset = request.pop("rulings", {}), request.pop("preset", {})
        self.seat, self.device = request.pop("seat", None), request.pop("device", "")
        self.kept, self.pages = request.pop("kept", []), {}
        self.seeds = request.pop("seeds", None)
        self.send(**request)

    def send(self, **more):
        names = ("preset", "drafts", "rulings", "save", "real_dice", "seat", "device", "kept")
        request = {name: getattr(self, name) for name in names} | more
        if self.seeds and request.get("seed") is None:
            request["seed"] = next(self.seeds)
        self.reply = self.game.answer(self.tool, Request(**deepcopy(request)))
        if self.reply.needs_pages:
            request |= {"pages": PAGES, "has_all_pages": True}
            self.reply = self.game.answer(self.tool, Request(**request))
        reply = self.reply
        self.drafts, self.save = reply.drafts, reply.save or self.save
        self.rulings = self.rulings if reply.rulings is None else reply.rulings
        self.kept = self.kept if reply.kept is None else reply.kept
        self.pages |= reply.pages
        PAGES.update(reply.pages)
        self.page = Controls(reply.html)
        told = {key: reply.table[key] for key in ("origin", "who") if key in (reply.table or ())}
        self.seat = self.seat and self.seat | told | {"heard": []}
        return self

    def exported(self, of=""):
        return self.press("export", of=of).reply.download[1]

    def takes_in(self, text, kind="own", pages=None, table=""):
        """As when the page finds another stored copy."""
        return self.send(
            others=[{"text": text, "pages": pages or {}, "kind": kind, "table": table}]
        )

    def press(self, action, /, seed=None, **values):
        return self.send(press=Press(action, "", values), seed=seed)

    def type(self, form="inputs", /, **texts):
        self.drafts.setdefault(form, {}).update(texts)
        return self.send(changed=True)

    def tap(self, label, seed=None):
        """Press the button that has these words, or else the first that starts with them."""
        whole = [press for says, press in self.page.buttons if " ".join(says) == label]
        press, *_ = whole or [press for says, press in self.page.buttons if says[:1] == [label]]
        return self.send(press=Press(**press), seed=seed)

    def submit(self, seed=None, **values):
        """Send the last form that has an action."""
        sent = [*filter(None, self.page.submits.values())][-1]
        return self.send(press=Press(**sent | {"values": sent["values"] | values}), seed=seed)

    def goes(self, mode):
        """Turn a character sheet to one of its modes."""
        return self.send(press=goes(mode))

    def opened(self, sheet):
        """A board's sheet, as another reader of the same game would see it."""
        drafts = {**self.drafts, "board": {"sheet": sheet}}
        known = {"save": self.save, "rulings": self.rulings, "preset": self.preset}
        known |= {"seat": self.seat, "kept": self.kept}
        return Reader(f".{self.tool}", game=self.game, drafts=drafts, **known).page

    @property
    def link(self):
        return query((self.page.links or self.opened("Menu").links)[0])

    @property
    def session(self):
        return saves.read(self.game.session(self.tool, **self.preset), self.save, Shelf(PAGES))

    @property
    def state(self):
        return to_data(self.session.state)


def query(link):
    return link.partition("#")[0]


def mara():
    return Reader("homebrew-d20.sheet").press("Create", name="Mara")
