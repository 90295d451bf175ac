"""A move: dice, inputs and outcome bands, declared in a page with no code."""

from __future__ import annotations

import math
import re
from collections.abc import Collection, Mapping
from itertools import product
from typing import Any, ClassVar

from rules_engine import Dice, Roll, RulesError, odds, roll
from rules_engine.basics.roller import odds_facts
from rules_engine.dice.bands import Band, holes, read_bands, row_chances, row_for
from rules_engine.dice.notation.parser import parse
from rules_engine.errors import quoted
from rules_engine.language import tr, words_for
from rules_engine.tools import Number, Rulings, Tool, require
from rules_engine.tools.screens.request import Request
from rules_engine.tools.screens.tool_screen import OwnScreen, ToolScreen
from rules_engine.views import Bars, Note, Verdict, View
from rules_engine.views.inline import roll_view
from rules_engine.words import decimal, listed, percent, sentence

MAX_INPUTS = 6
# The bounds of a value that only a character sheet declares.
_FROM_SHEET = (-999, 999, 0)
_MOST_CASES = 200
_ABBREVIATIONS = ("Mr", "Mrs", "Ms", "Dr", "St", "approx", "vs", "e.g", "i.e")


class Move(OwnScreen, Tool[Rulings]):
    """Roll dice with a player's numbers in them, and read the total against bands."""

    id = "move"
    title = "Move"
    in_pages_only = True
    formula: ClassVar[str]
    bands: ClassVar[list[list[Band]]]
    outcomes: ClassVar[dict[str, str]]
    borrows: ClassVar[Collection[str]]
    whose = ""

    @classmethod
    def for_preset(cls, preset: Mapping[str, Any]) -> Move:
        inputs, outcomes = preset.get("inputs") or {}, preset.get("outcomes")
        # One of the book's phrases has only dice.
        is_bare = "outcomes" not in preset and "borrows" in preset
        if is_bare:
            outcomes = {}
        elif not (isinstance(outcomes, Mapping) and outcomes and isinstance(inputs, Mapping)):
            raise RulesError('A move needs outcomes, such as {"6-": "Miss", "7+": "Hit"}.')
        borrows = preset.get("borrows", ())
        inputs = {**inputs, **dict.fromkeys(borrows, _FROM_SHEET)}
        require(len(inputs) <= MAX_INPUTS, f"A move has at most {MAX_INPUTS} inputs.")
        body = {
            "title": str(preset.get("title")),
            "formula": str(preset.get("dice")),
            "bands": [read_bands(str(band)) for band in outcomes],
            "outcomes": {str(band): str(text) for band, text in outcomes.items()},
            "borrows": borrows,
        }
        fields = {f"with_{name}": _number(str(name), bounds) for name, bounds in inputs.items()}
        move: Move = type("Move", (Move,), body | fields)()
        return move

    @staticmethod
    def screen_kind() -> type[ToolScreen]:
        return _MoveScreen

    def check(self) -> None:
        """Refuse a move with an unused input, or bands that leave a total out."""
        numbers = [field for field in self.inputs.values() if isinstance(field, Number)]
        for field in numbers:
            used = re.search(_word(field.name), self.formula)
            require(used, f"The input {quoted(field.label)} is not in {quoted(self.formula)}.")
        totals: set[int] = set()
        numbers = [each for each in numbers if each.name.removeprefix("with_") not in self.borrows]
        ranges: list[Collection[int]] = [range(each.low, each.high + 1) for each in numbers]
        if math.prod(each.high - each.low + 1 for each in numbers) > _MOST_CASES:
            ranges = [{each.low, int(each.default), each.high} for each in numbers]
        for values in product(*ranges):
            texts = {field.name: str(value) for field, value in zip(numbers, values, strict=True)}
            totals.update(
                odds(self.formula, self.filled(texts).values() | dict.fromkeys(self.borrows, 1))
            )
        for _, message in holes(self.bands, totals) if self.bands else ():
            raise RulesError(message.replace("rows", "outcomes").replace("row", "outcome"))

    def values(self) -> dict[str, int]:
        """The player's numbers, by the names that the dice have for them."""
        return {name.removeprefix("with_"): getattr(self, name) for name in self.inputs}

    def expression(self) -> str:
        """The dice with the player's numbers written in."""
        return parse(self.formula, self.values()).in_numbers

    def odds(self) -> View:
        chances, note = odds(self.formula, self.values()), Note(self.whose) if self.whose else None
        if not self.outcomes:
            return [note, *odds_facts(parse(self.formula, self.values()), chances)]
        names = (f"{band}: {_headline(text)[0]}" for band, text in self.outcomes.items())
        each = dict(zip(names, row_chances(self.bands, chances), strict=True))
        return [note, Bars(tr("Odds of {dice}", dice=self.expression()), each)]

    def roll(self, dice: Dice) -> View:
        rolled = roll(self.formula, dice=dice, values=self.values())
        return outcome_view(self.expression(), rolled, self.outcomes)


class _MoveScreen(ToolScreen):
    """Starts each input at the chosen character's value of that name."""

    def __init__(self, kind: type[Tool[Any]], rulings: type[Rulings], request: Request) -> None:
        super().__init__(kind, rulings, request)
        known = {
            n: (c["name"], v) for c in request.characters.values() for n, v in c["values"].items()
        }
        texts, said = {}, []
        for key, field in self.preset.inputs.items():
            if (name := key.removeprefix("with_").lower()) in known and isinstance(field, Number):
                who, value = known[name]
                texts[key] = str(max(field.low, min(value, field.high)))
                stat = key.removeprefix("with_").replace("_", " ")
                said.append(_whose(who, stat, value, is_past=texts[key] != str(value)))
        self.preset = self.preset.filled(texts)
        vars(self.preset)["whose"] = said and f"{listed(said)}."


def _whose(name: str, stat: str, value: int, *, is_past: bool) -> str:
    values = {"name": name, "stat": stat, "value": decimal(value)}
    if is_past:
        # Translators: A move is a roll with outcomes. Several such clauses may be listed.
        return tr("{name}'s {stat} is {value}, which is past this move's limit", **values)
    return tr("{name}'s {stat} is {value}", **values)


def outcome_view(expression: str, rolled: Roll, outcomes: Mapping[str, str]) -> View:
    """A roll, under the outcome that its total gives if there are any."""
    if not outcomes:
        return roll_view(expression, rolled)
    row = row_for([read_bands(band) for band in outcomes], rolled.total)
    headline, rest = _headline([*outcomes.values()][row])
    total = tr("Rolled {total}.", total=decimal(rolled.total))
    verdict = Verdict(headline, detail=f"{total} {rest}".strip())
    return [verdict, *roll_view(expression, rolled)[1:]]


def stakes(expression: str, values: Mapping[str, int], outcomes: Mapping[str, str]) -> str:
    """A roll's odds in a few words."""
    try:
        chances, parsed = odds(expression, values), parse(expression, values)
    except RulesError as problem:
        return problem.shown
    if outcomes:
        each = row_chances([read_bands(band) for band in outcomes], chances)
        pairs = zip(outcomes.values(), each, strict=True)
        return ", ".join(f"{_headline(text)[0][:20]} {percent(p, 0)}" for text, p in pairs)
    if parsed.is_check:
        return tr("{chance} to succeed", chance=percent(chances.exactly(1), 0))
    return tr("{dice}, average {mean}", dice=parsed.in_numbers, mean=decimal(chances.mean, 1))


def unknown_names(expression: str, known: Collection[str] = ()) -> list[str]:
    """The names in some dice that a character sheet must supply."""
    names: list[str] = []
    while len(names) <= MAX_INPUTS:
        try:
            parse(expression, dict.fromkeys(["_", *known, *names], 1))
        except RulesError as error:
            word = re.match(r"[^\W\d]\w+", expression[error.position or 0 :].lstrip())
            if word and str(error).startswith("There is no value") and word[0].lower() not in names:
                names.append(word[0].lower())
                continue
        break
    return names


def _number(name: str, bounds: Any) -> Number:
    usable = re.fullmatch(r"[^\W\d]\w+", name) and not re.match(r"d(\d|f$)|(k[hl]|d[hl])$", name)
    require(
        usable,
        f"Rename the input {quoted(name)}: use one word of two letters or more, unlike dice.",
    )
    if not (isinstance(bounds, list | tuple) and len(bounds) in (2, 3)) or (
        any(type(each) is not int for each in bounds) or not bounds[0] <= bounds[-1] <= bounds[1]
    ):
        raise RulesError(f"Give {quoted(name)} as [lowest, highest] or [lowest, highest, start].")
    low, high = bounds[:2]
    start = bounds[2] if len(bounds) == 3 else min(max(0, low), high)
    return Number(sentence(name.replace("_", " ")), start, low, high)


def _word(field_name: str) -> str:
    return rf"(?i:\b{re.escape(field_name.removeprefix('with_'))}\b)"


def _headline(text: str) -> tuple[str, str]:
    """Split an outcome after its first sentence, or at a colon."""
    # Translators: List your language's own, whose full stop does not end a sentence.
    own = words_for("abbreviations", "Mr., Dr., approx., e.g.")
    words = (*_ABBREVIATIONS, *(part.removesuffix(".") for each in own for part in each.split()))
    full_stop = "".join(rf"(?<!\b{re.escape(word)})" for word in words) + r"\."
    first, *rest = re.split(rf"(?: ?:|{full_stop}|(?<=[!?])) +", text, maxsplit=1)
    return first.removesuffix("."), sentence("".join(rest))
