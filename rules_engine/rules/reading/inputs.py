"""Reads a rule's inputs, which are written as a sheet's fields are, and its named dice."""

from __future__ import annotations

import re
from collections.abc import Mapping

from rules_engine.dice.die import Die
from rules_engine.dice.named import NamedDie
from rules_engine.errors import quoted, unknown
from rules_engine.language import tr_as
from rules_engine.rules.amounts import MAX_AMOUNT, Amount, amount_in
from rules_engine.rules.model import ROLL, Ask, DiceAsk
from rules_engine.rules.reading.entries import Entry
from rules_engine.words import plain, sentence

MAX_INPUTS = 12
MAX_OPTIONS = 100
MAX_NAMED_DICE = 12
MAX_FACES = 100
MAX_LABEL = 80

_SETTINGS = {"number": ("min", "max"), "check": (), "choice": ("options",), "dice": ()}
_RANGE = re.compile(r"[-+]?[0-9]+ *(?:[-–]|\.\.|to) *[-+]?[0-9]+")
_LIKE_DICE = re.compile(r"[dhl]|df|[dw][0-9].*|[kd][hl]")


def name_of(entry: Entry, written: str = "") -> str:
    """The name of an input, a line or a die, as formulas have it."""
    written = written or entry.key
    name = written.lower()
    entry.require(
        re.fullmatch(r"[^\W\d]\w{0,39}", name),
        f"{quoted(written)} cannot be a name. Use one word, such as action_die, with a label.",
    )
    return name


def label_of(written: str, settings: Mapping[str, Entry]) -> str:
    """What a player sees in the place of a name."""
    label = settings["label"].text(MAX_LABEL) if "label" in settings else ""
    if written == ROLL and not label:
        # Translators: What a rule calls its one line of dice.
        return tr_as("noun", "Roll")
    return label or sentence(written.replace("_", " "))


def read_asks(entry: Entry) -> dict[str, Ask | DiceAsk]:
    """Inputs under their names, or only the names of numbers."""
    if not entry.has_names:
        names = entry.texts(MAX_INPUTS)
        return {name_of(entry, each): Ask(each.lower(), label_of(each, {})) for each in names}
    asks: dict[str, Ask | DiceAsk] = {}
    for each in entry.named(MAX_INPUTS):
        each.require(name_of(each) not in asks, f"{quoted(each.key)} is given twice.")
        asks[name_of(each)] = _ask(each)
    return asks


def _ask(entry: Entry) -> Ask | DiceAsk:
    settings = {"type": entry}
    if isinstance(entry.value, list | tuple) or _RANGE.fullmatch(str(entry.value)):
        raise entry.fault("Write {min: 0, max: 5} for a number, or {options: [...]} for a choice.")
    if entry.has_names:
        settings = entry.settings(("type", "label", "default", "min", "max", "options"))
    elif amount_in(entry.text()) is not None:
        settings = {"default": entry}
    kind = settings["type"].text().lower() if "type" in settings else ""
    kind = kind or ("choice" if "options" in settings else "number")
    if kind not in _SETTINGS:
        raise settings["type"].fault(str(unknown("type", kind, _SETTINGS)))
    for stray in settings.keys() - {"type", "label", "default", *_SETTINGS[kind]}:
        raise settings[stray].fault(f"A {kind} takes no {quoted(stray)}.")
    if kind == "dice":
        return _dice_ask(entry, settings)
    ask = Ask(name_of(entry), label_of(entry.key, settings))
    if kind == "check":
        ask = ask._replace(kind="check", low=0, high=1)
    elif kind == "choice":
        entry.require("options" in settings, "Give its options.")
        ask = ask._replace(kind="choice", options=_options(settings["options"]))
    else:
        low = _amount(settings["min"]) if "min" in settings else ask.low
        high = _amount(settings["max"]) if "max" in settings else ask.high
        entry.require(low <= high, "Its min is more than its max.")
        ask = ask._replace(low=low, high=high, default=sorted([low, 0, high])[1])
    if "default" not in settings:
        return ask
    with settings["default"].blamed():
        return ask._replace(default=ask.read(settings["default"].text()))


def _dice_ask(entry: Entry, settings: Mapping[str, Entry]) -> DiceAsk:
    ask = DiceAsk(name_of(entry), label_of(entry.key, settings))
    default = settings.get("default", Entry(""))
    with default.blamed():
        return ask._replace(text=ask.read(default.text()))


def _amount(entry: Entry) -> Amount:
    amount = amount_in(entry.text())
    if amount is None or not -MAX_AMOUNT <= amount <= MAX_AMOUNT:
        raise entry.fault(f"{quoted(entry.key)} must be a number, of at most {MAX_AMOUNT:,}.")
    return amount


def _options(entry: Entry) -> dict[str, Amount | None]:
    options: list[tuple[str, Amount | None]]
    if entry.has_names:
        options = [(each.key, _amount(each)) for each in entry.named(MAX_OPTIONS)]
    else:
        options = [(text, amount_in(text)) for text in entry.texts(MAX_OPTIONS)]
    entry.require(options, "Give its options.")
    names = {name.lower() for name, _ in options if 0 < len(name) <= MAX_LABEL}
    says = f"Its options must all differ, and have at most {MAX_LABEL} characters."
    entry.require(len(names) == len(options), says)
    return dict(options)


def read_dice(entry: Entry) -> dict[str, Die]:
    """Dice with faces of the author's own, under their names."""
    dice: dict[str, Die] = {}
    for each in entry.named(MAX_NAMED_DICE):
        says = f"Rename {quoted(each.key)}, which reads as dice notation."
        each.require(not _LIKE_DICE.fullmatch(name_of(each)), says)
        each.require(name_of(each) not in dice, f"{quoted(each.key)} is given twice.")
        if isinstance(each.value, list | tuple) and ("" in each.value or None in each.value):
            raise each.fault("Give an empty face a name, such as blank.")
        faces = [*map(plain, each.texts(MAX_FACES))]
        each.require(faces[1:], "List its faces, as in [blank, hit, hit+hit].")
        with each.blamed():
            is_plain = all(re.fullmatch("[-+]?[0-9]{1,9}", face) for face in faces)
            name = each.key.replace("_", " ")
            dice[name_of(each)] = Die.of([*map(int, faces)]) if is_plain else NamedDie(name, faces)
    return dice
