"""Draws the inputs that a sheet's rolls share, once, in a bar at the player's thumb."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import TypeAlias

from rules_engine import RulesError
from rules_engine.language import run_on
from rules_engine.rules.amounts import MAX_AMOUNT, Amount
from rules_engine.rules.fields import field_for, in_words
from rules_engine.rules.model import Ask, DiceAsk
from rules_engine.rules.quantity import as_typed
from rules_engine.sheets.deeds import SheetRule
from rules_engine.tools.forms.form import Form, Texts
from rules_engine.tools.forms.inputs import stepper
from rules_engine.views.markup import Html, tag

AnyAsk: TypeAlias = Ask | DiceAsk

# The draft that has what the player has set. A roll that takes from it clears it.
BAR = "bar"
_MOST_PILLS, _MOST_LETTERS = 5, 48


def shared_asks(deeds: Iterable[SheetRule]) -> dict[str, AnyAsk]:
    """The inputs that several rolls ask for in the same way. A row's roll is that of many rows."""
    counts, asks = Counter[str](), dict[str, AnyAsk]()
    for deed in (each for each in deeds if each.rule.lines and not each.deed.is_button):
        # No stat is the usual one to pick, so that is asked each time.
        for ask in (ask for name, ask in deed.asks.items() if name not in deed.picks):
            asks.setdefault(way := _way(ask), ask)
            counts[way] += 2 if deed.deed.within else 1
    commonest = {asks[way].name: way for way, count in reversed(counts.most_common()) if count > 1}
    return {ask.name: ask for way, ask in asks.items() if way in commonest.values()}


def is_shared(ask: AnyAsk, shared: Mapping[str, AnyAsk]) -> bool:
    """Whether the bar answers one of a roll's inputs."""
    return ask.name in shared and _way(ask) == _way(shared[ask.name])


def _way(ask: AnyAsk) -> str:
    kind = (ask.kind, *ask.options) if isinstance(ask, Ask) else ()
    return repr((ask.name, usual(ask), kind))


def usual(ask: AnyAsk) -> str:
    """An input's default, as its control holds it."""
    if isinstance(ask, DiceAsk):
        return ask.text
    if ask.kind == "check":
        return "on" if ask.default else "off"
    return [*ask.options][int(ask.default)] if ask.options else as_typed(ask.default)


def answer_to(ask: AnyAsk, typed: Texts) -> Amount | str:
    """What a roll would get for an input. Text that it would not take is refused."""
    answer: Amount | str = field_for(ask).read(
        typed.get(ask.name, "").strip() or usual(ask), Form()
    )
    return int(answer) if isinstance(answer, bool) else answer


def input_for(ask: AnyAsk, typed: Texts, prefix: str, **attributes: object) -> Html:
    """An input that takes one tap: a row of options, a switch, or a number between − and +."""
    text, name = typed.get(ask.name, usual(ask)), f"{prefix}--{ask.name}"
    label: Html | None = tag("label.rb-label", ask.label, for_=name)
    if isinstance(ask, Ask) and ask.kind == "check":
        box = tag("input", type="checkbox", name=ask.name, checked=text == "on")
        label, control = None, tag("div.rb-tabs", tag("label", box, ask.label))
    elif isinstance(ask, Ask) and _are_few(ask.options):
        label, control = tag("span.rb-label", ask.label, aria_hidden="true"), _pills(ask, text)
    elif isinstance(ask, DiceAsk):
        # It is most often a small number, which can be stepped like any other.
        bounds = {"data_low": -MAX_AMOUNT, "data_high": MAX_AMOUNT}
        control = stepper(field_for(ask).control(text, Form(), id=name, name=ask.name, **bounds))
    else:
        control = field_for(ask).control(text, Form(), id=name, name=ask.name)
    changed = text != usual(ask)
    return tag(
        "div.rb-input.rb-field",
        label,
        control,
        data_key=ask.name,
        data_changed=changed,
        **attributes,
    )


def _are_few(options: Collection[str]) -> bool:
    return 0 < len(options) <= _MOST_PILLS and len("".join(options)) <= _MOST_LETTERS


def _pills(ask: Ask, chosen: str) -> Html:
    """A crowded bar hides the usual one."""

    def pill(option: str) -> Html:
        state = {"checked": option == chosen, "data_usual": option == usual(ask)}
        radio = tag("input", type="radio", name=ask.name, value=option, **state)
        return tag("label", radio, option)

    return tag("div.rb-tabs", map(pill, ask.options), role="radiogroup", aria_label=ask.label)


def unusual(asks: Iterable[AnyAsk], texts: Texts) -> Iterator[str]:
    """The inputs that a roll was not made with as usual, in a few words each."""
    for ask in asks:
        with suppress(RulesError):
            if (answer := answer_to(ask, texts)) == answer_to(ask, {}):
                continue
            words = in_words(ask, str(answer)) if isinstance(ask, Ask) else str(answer)
            is_ticked = isinstance(ask, Ask) and ask.kind == "check" and answer
            yield ask.label if is_ticked else run_on([ask.label, words], ": ")
