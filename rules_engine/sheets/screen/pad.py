"""Draws the number pad, on which a track is changed or a button's one number is asked for."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from rules_engine.language import current, run_on, tr
from rules_engine.rules.model import Ask
from rules_engine.sheets.deeds import SheetRule
from rules_engine.sheets.field import Field
from rules_engine.sheets.kinds.marks import ProgressField
from rules_engine.sheets.kinds.numbers import STEP
from rules_engine.sheets.places import CLOSES, Drawn, Panel, opens
from rules_engine.sheets.reading import Reading
from rules_engine.sheets.screen.bar import BAR, usual
from rules_engine.sheets.screen.marks import called, opener
from rules_engine.sheets.screen.origins import has_more_to_tell
from rules_engine.sheets.screen.scene import ABOUT, Scene, address
from rules_engine.tools.screens import layout
from rules_engine.tools.screens.request import Press
from rules_engine.tools.screens.tracker.actions import TAKEN
from rules_engine.tools.screens.tracker_page import TrackerPage
from rules_engine.views.markup import Content, Html, tag

# The draft that has what is typed in the open panel.
TYPED = "panel"
_NUMBER = "number"
# The pad of a track with one of these keys says Damage and Heal, unless its author has own buttons.
_HEALTH = ("hp", "health", "hit_points", "life")


def pad(
    page: TrackerPage,
    ask: Ask,
    unless: str,
    buttons: Content,
    *more: Content,
    coins: Iterable[str] = (),
    draft: str = TYPED,
    **form: object,
) -> Html:
    """A number's field, its keys and some buttons. `unless` is what an empty field stands for."""
    name = f"{page.anchor}--{TYPED}--{ask.name}"
    text = page.draft(draft).get(ask.name, "")
    # The phone's own keys would cover the buttons.
    entry = tag(
        "input",
        type="text",
        id=name,
        name=ask.name,
        value=text,
        placeholder=unless,
        inputmode="none",
        data_padded=True,
    )
    extra = "-" if ask.low < 0 else current().signs[0]
    keys = [_key(each.replace("-", "−"), each) for each in (*"123456789", extra, "0")]
    coin_keys = [_key(coin, f" {coin} ") for coin in coins]
    body = tag(
        "div.rb-pad",
        more,
        tag("div.rb-field", tag("label", ask.label, for_=name), entry),
        tag("div.rb-keys", keys, _key("⌫", True, aria_label=tr("Back"))),
        tag("div.rb-pad-actions", coin_keys) if coin_keys else None,
        buttons,
    )
    return layout.form_tag(draft, body, **form)


def _key(label: str, types: str | bool, **attributes: object) -> Html:
    return tag("button.rb-key", label, type="button", data_types=types, **attributes)


def bar_pad(page: TrackerPage, ask: Ask) -> Panel:
    """The pad that sets one of the bar's inputs for the next roll."""
    done = layout.button(tr("Done"), CLOSES, "rb-button.rb-main")
    return Panel(ask.label, [Drawn(pad(page, ask, usual(ask), done, draft=BAR, data_local=True))])


def field_pad(scene: Scene, reading: Reading, field: Field) -> Panel:
    """The pad of a number that changes in play, with the author's buttons that change it."""
    name, action = field.saved[0], field.action(reading)
    own = [
        layout.button(each.deed.name, _with_number(scene, each, reading), data_tone="great")
        for each in _changers(scene, reading, field)
    ]
    moves = [
        layout.button(
            label, scene.press(action, TYPED, **{STEP: f"{sign}1", TAKEN + STEP: sign + _NUMBER})
        )
        for label, sign in _ways(is_health=field.key in _HEALTH and not own)
    ]
    outright = scene.press(action, TYPED, value="", **{f"{TAKEN}value": _NUMBER})
    # Translators: The verb: to write a new number in place of the old.
    plain = [*moves, layout.button(tr("Set"), outright)]
    label = field.label_of(name) if isinstance(field, ProgressField) else tr("Amount")
    ask = Ask(_NUMBER, run_on([label, field.coin], ", ") if field.coin else label, low=0)
    buttons = [tag("div.rb-pad-actions", each) for each in (plain, own) if each]
    about = opener(tr("About"), opens(ABOUT, address(reading, field.key)), "rb-link")
    drawn = pad(scene.page, ask, "1", buttons, coins=field.coins, data_local=True)
    title = run_on([called(reading, field), field.summary(reading)])
    return Panel(title, [Drawn(drawn)], beside=about if has_more_to_tell(reading, field) else None)


def _ways(*, is_health: bool) -> list[tuple[str, str]]:
    """What to call taking away and adding, each with its sign."""
    less, more = (tr("Damage"), tr("Heal")) if is_health else (tr("Lose"), tr("Gain"))
    return [(f"− {less}", "-"), (f"+ {more}", "")]


def _changers(scene: Scene, reading: Reading, field: Field) -> Sequence[SheetRule]:
    """The buttons that ask for a number, and may change a field."""
    return [
        each
        for each in scene.deeds.values()
        if each.deed.within == reading.sheet.within
        and each.asks_one_number
        and scene.own_asks(each)
        and (each.deed.is_button or not each.rule.lines)
        and any(changed is field for changed in each.changed_fields)
    ]


def _with_number(scene: Scene, deed: SheetRule, reading: Reading) -> Press:
    (name,) = deed.asks
    press = scene.roll(deed, reading, TYPED, **{name: "1"})
    press.values[TAKEN + scene.input_of(deed, name)] = _NUMBER
    return press
