"""A careless reader, who uses whatever a tool offers."""

import json

from rules_engine.tools.screens.request import Press
from site_tests.engine.reader import TRACKERS, Reader

MARKUP = "<blink onblur=x>\"'&"
NASTY = [MARKUP, "", " ", "-1", "0", "1e9", "9" * 5000, "٣", "²", "\0", "\ud800", "İ", "{", "a,b"]


def started(name):
    """A tracker with a scene on it, since set-up by chance seldom gets far."""
    reader = Reader(name)
    return reader.press("StartScene") if name in TRACKERS and "combat" not in name else reader


def wander(reader, chance, steps):
    """Use a tool as a careless reader might, and give the number of actions that it took."""
    taken = 0
    for step in range(steps):
        page, key = reader.page, chance.choice([*reader.page.forms, None])
        if key is None:
            # Undoing the set-up would leave nothing to play with.
            barred = ("restart",) if taken > 10 else ("restart", "undo")
            presses = [each for each in page.presses if each["action"] not in barred]
            if presses:
                reader.send(press=Press(**chance.choice(presses)), seed=step)
        else:
            texts = {
                name: chance.choice(values if any(values) else [f"{MARKUP}{step}", "3 4"])
                for name, values in page.forms[key].items()
                if chance.random() < 0.5 or not any(values)
            }
            if page.forms[key] and chance.random() < 0.15:
                texts[chance.choice(list(page.forms[key]))] = chance.choice(NASTY)
            faces = texts.pop("faces", "") if chance.random() < 0.9 else ""
            reader.type(key, **texts)
            if submit := page.submits[key]:
                values = {**texts, **submit["values"]}
                reader.send(press=Press(**submit | {"values": values}), seed=step)
            elif key == "inputs":
                reader.type(faces=faces).press(chance.choice(["go", "real"]), seed=step)
        taken += bool(reader.reply.save or reader.reply.log)
        assert not reader.page.tags & {"blink", "onblur"}
        assert len(set(reader.page.ids)) == len(reader.page.ids)
        assert "could not be opened" not in reader.page.words
        json.dumps(vars(reader.reply))
    return taken
