"""Finds the input of a rule that a tapped field fills, when its author has not said."""

from rules_engine import RulesError, quoted
from rules_engine.sheets.deeds import SheetRule
from rules_engine.sheets.dice_values import words_in

# What a roll is made against, which is never the stat that makes it.
_AGAINST = frozenset(
    {"ac", "armor", "armour", "dc", "defence", "defense", "difficulty", "opposition", "tn"}
)
# What a player adds at the table. It is the stat only in a rule that has no other place for one.
_EXTRAS = frozenset({"adds", "advantage", "bonus", "disadvantage", "extra", "penalty"})
# This is what a roll is made against or, in a rule with nothing else, the score to roll under.
_TARGET = "target"


def inputs_for_tap(fitted: SheetRule) -> list[str]:
    """The inputs that could as well take a field's value, in order. The first is to have it."""
    deed, rule = fitted.deed, fitted.rule
    field = fitted.sheet.fields.get(deed.of_field)
    if not field or field.parts:
        return []
    used = {word for text in fitted.taken.values() for word in words_in(text)}
    if used & {field.key, *field.gives, *field.dice_names}:
        return []
    numbers = [name for name, ask in rule.asks.items() if ask.kind == "number"]
    inputs = [*rule.dice_asks] if field.key in field.dice_names else numbers if field.gives else []
    inputs = [name for name in inputs if name in fitted.asks or name in deed.fills]
    inputs = [name for name in inputs if name not in deed.picks]
    possible = [name for name in inputs if name not in _AGAINST]
    likely = [name for name in possible if name not in _EXTRAS and name != _TARGET] or possible
    if likely and likely[0] in deed.fills:
        return []
    if inputs and not likely and not fitted.sources:
        raise RulesError(
            f"The rule has no input for {quoted(field.key)}, so every field would roll alike. "
            f"Add one to its “ask”, or write `with: {{{inputs[0]}: this}}`."
        )
    return [name for name in likely if name in fitted.asks]
