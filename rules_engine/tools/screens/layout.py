"""Draws what every kind of tool has: fields, buttons, results and the link to copy."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from rules_engine.dice.letter import lettered
from rules_engine.dice.real import FACES_FIELD
from rules_engine.errors import RulesError
from rules_engine.language import Wording, english, tr
from rules_engine.tools.forms.choices import Choice, Choices
from rules_engine.tools.forms.form import Form
from rules_engine.tools.forms.inputs import Input, Parsed, Toggle, for_reader
from rules_engine.tools.forms.rulings import Rulings
from rules_engine.tools.screens.links import Link
from rules_engine.tools.screens.request import Press
from rules_engine.views.blocks import fold
from rules_engine.views.markup import Content, Html, join, tag
from rules_engine.views.part import Page, View, as_html
from rules_engine.words import listed, slug

REAL_DICE = Wording("Use real dice")


def heading(title: str, link: Link | None = None, kind: str = "", more: Content = None) -> Html:
    """A tool's title, with any `more` buttons, and a link to it as it now stands."""
    return tag(
        "div.rb-head",
        tag("span.rb-title", tag("small", kind) if kind else None, title),
        more,
        copy_link(tr("Copy link"), link) if link else None,
        data_key="head",
    )


def copy_link(label: str, link: Link) -> Html | None:
    """A button that copies a link, unless the link would be too long."""
    address = link.address()
    return tag("button.rb-link", label, type="button", data_link=address) if address else None


def bench_button(
    label: Content, style: str = "rb-link", key: str = "", preset: Mapping[str, Any] | None = None
) -> Html:
    """A button that opens the bench under its tool, on the tool's rule if it has one.

    A tool with several rules gives each button a key, and the preset of that rule's own tool.
    """
    own = json.dumps(preset) if preset else None
    return tag(f"button.{style}", label, type="button", data_bench=key or True, data_rule=own)


def press_button(
    label: Content, action: str, style: str = "rb-button", /, disabled: bool = False, **values: str
) -> Html:
    """A button that sends an action to its tool."""
    return button(label, Press(action, values=values), style, disabled=disabled)


def button(label: Content, press: Press, style: str = "rb-button", **attributes: object) -> Html:
    """A button that sends a press to its tool."""
    return tag(f"button.{style}", label, type="button", data_press=written(press), **attributes)


def written(press: Press) -> str:
    """A press as the page's script will send it back."""
    given = {name: value for name, value in vars(press).items() if value not in ("", None)}
    return json.dumps(given, separators=(",", ":"))


def sheet(
    title: str,
    close: Press,
    *content: Content,
    kind: str = "whole",
    closes: str = "",
    beside: Content = None,
) -> Html:
    """A panel that slides over a tracker, until `close` is pressed. `closes` is its label."""
    done = button(closes or tr("Done"), close, data_closes=True)
    return tag(
        "div.rb-overlay",
        tag("div.rb-backdrop", data_press=written(close)),
        tag(
            "div.rb-sheet",
            tag("div.rb-head", tag("span.rb-title", title), beside, done),
            content,
            role="dialog",
            aria_label=title,
            aria_modal="true",
            tabindex=-1,
        ),
        data_key=f"sheet-{slug(english(title))}",
        data_kind=kind,
    )


def form_tag(key: str, *content: Content, **attributes: object) -> Html:
    """A form. The page's script keeps what is typed in it under its key."""
    attributes |= {"novalidate": True, "autocomplete": "off"}
    return tag("form.rb-form", content, data_form=key, data_key=key, **attributes)


def fields(
    form: Form,
    prefix: str,
    problems: Sequence[RulesError],
    hidden: Collection[str] = (),
    folded: Collection[str] | None = None,
) -> Html:
    """A form's inputs, each with its problem beside it, and the advanced ones folded away.

    A board gives `folded`. It has room for one fold, which says what has been set in it, and
    shows short choices as buttons.
    """
    faulty = {_fold(form.inputs[p.field], folded) for p in problems if p.field in form.inputs}
    shown = (e for e in form.inputs.values() if e.name not in hidden and e.is_shown(form))
    tucked = [] if folded is None else [field for field in shown if _fold(field, folded)]
    detail = ", ".join(filter(None, (_setting(field, form) for field in tucked)))
    return join(
        fold(summary, grid, insist=summary in faulty, detail=detail) if summary else grid
        for summary, grid in field_groups(form, prefix, problems, hidden, folded).items()
    )


def field_groups(
    form: Form,
    prefix: str,
    problems: Sequence[RulesError],
    hidden: Collection[str] = (),
    folded: Collection[str] | None = None,
) -> dict[str, Html]:
    """A form's inputs by the fold that they go in, starting with those that go in none."""
    faults = {problem.field: problem for problem in problems}
    groups: dict[str, list[Html]] = {"": []}
    for field in form.inputs.values():
        if field.name not in hidden and field.is_shown(form):
            summary = _fold(field, folded)
            as_buttons = folded is not None and not summary
            drawn = _field(field, form, prefix, faults.get(field.name), as_buttons)
            groups.setdefault(summary, []).append(drawn)
    return {summary: tag("div.rb-fields", drawn) for summary, drawn in groups.items() if drawn}


def _setting(field: Input[Any], form: Form) -> str:
    """An input with its value, unless that is the usual one."""
    text = field.settled(form.text_of(field.name), form)
    if isinstance(field, Toggle):
        with suppress(RulesError):
            if (is_on := field.read(text, form)) != field.read(field.default, form):
                return field.label if is_on else f"{field.label}: {tr('off')}"
        return ""
    if text == field.settled(field.default, form):
        return ""
    if isinstance(field, Choice | Choices):
        labels = field.labels(form)
        text = listed(labels[key] for key in text.split(",") if key in labels)
    return f"{field.label}: {for_reader(field, text)}"


def _fold(field: Input[Any], folded: Collection[str] | None) -> str:
    own = field.layout.get("fold", "")
    return tr("More") if folded is not None and (own or field.name in folded) else own


def stray_problems(
    form: Form, problems: Iterable[RulesError], hidden: Collection[str] = ()
) -> list[Html]:
    """The problems that belong to no visible field."""
    visible = {name for name, field in form.inputs.items() if field.is_shown(form)} - set(hidden)
    strays = {str(each): each for each in problems if each.field not in {*visible, FACES_FIELD}}
    return [problem_text(problem) for problem in strays.values()]


def _field(
    field: Input[Any], form: Form, prefix: str, problem: RulesError | None, as_buttons: bool
) -> Html:
    text, name = form.text_of(field.name), f"{prefix}--{field.name}"
    if as_buttons and isinstance(field, Choice) and (row := field.buttons(text, form)):
        return tag(
            "div.rb-field.rb-pills", tag("span.rb-label", field.label), row, data_key=field.name
        )
    doubt = field.layout["doubt"](text) if "doubt" in field.layout else ""
    hint = tag("small", field.layout["hint"]) if "hint" in field.layout else None
    hint = tag("p.rb-note", doubt, data_tone="warning") if doubt else hint
    control = field.control(
        text,
        form,
        id=name,
        name=field.name,
        aria_invalid="true" if problem else None,
        aria_describedby=f"{name}-help" if problem or hint else None,
    )
    if isinstance(field, Toggle):
        labelled = tag("label.rb-check", control, field.label)
    else:
        labelled = join(tag("label", field.label, for_=name), control)
    help_text = problem_text(problem, text) if problem else hint
    return tag(
        "div.rb-field",
        keys_of(field),
        labelled,
        tag("div.rb-help", help_text, id=f"{name}-help") if help_text else None,
        data_key=field.name,
        data_width=field.width,
    )


def keys_of(field: Input[Any]) -> Html | None:
    """The keys that edit an input's text."""
    keys = field.keys if isinstance(field, Parsed) else {}
    drawn = [
        press_button(lettered(str(key)), "key", "rb-key", input=field.name, key=key) for key in keys
    ]
    return tag("div.rb-keys", drawn) if drawn else None


def problem_text(problem: RulesError, typed: str = "") -> Html:
    """A message, and what was typed with the place at fault marked."""
    at = problem.position
    place = None
    if at is not None and typed.strip():
        before, after = typed[max(0, at - 30) : at], typed[at + 1 : at + 30]
        place = tag("code", before, tag("mark", typed[at : at + 1] or " "), after)
    return tag("p.rb-error", place, " ", problem.shown)


def faces_field(
    prefix: str, text: str, hint: str, problems: Iterable[RulesError], action: str = "real"
) -> Html:
    """The field for real dice, and the button that sends `action`."""
    problem = next((each for each in problems if each.field == FACES_FIELD), None)
    name = f"{prefix}--{FACES_FIELD}"
    entry = tag(
        "input",
        type="text",
        id=name,
        name=FACES_FIELD,
        value=text,
        autocomplete="off",
        enterkeyhint="go",
        aria_invalid="true" if problem else None,
        aria_describedby=f"{name}-help",
    )
    # Translators: "These" are the faces of real dice, which the reader has typed.
    use = tag("button.rb-button", tr("Use these"), type="submit", value=action)
    return tag(
        "div.rb-field",
        tag("label", tr("What the dice show"), for_=name),
        tag("div.rb-entry", entry, use),
        tag(
            "div.rb-help",
            problem_text(problem) if problem else tag("small", hint),
            id=f"{name}-help",
        ),
        data_key=FACES_FIELD,
    )


def real_dice(
    entry: Html, problems: Sequence[RulesError], is_chosen: bool, label: str = REAL_DICE
) -> Html:
    """The entry for real dice. It is folded away until the reader chooses them, by opening it."""
    faulty = any(problem.field == FACES_FIELD for problem in problems)
    return fold(label, entry, is_open=is_chosen, insist=faulty, data_real_dice=True)


def submit(label: Content, disabled: bool = False) -> Html:
    """A form's main button."""
    return tag("button.rb-button.rb-main", label, type="submit", value="go", disabled=disabled)


def result(view: View, page: Page, *footer: Content) -> Html:
    """The result of a roll."""
    return tag("div.rb-result", as_html(view, page), footer, data_key="result", tabindex=-1)


def notice(*content: Content, tone: str = "warning") -> Html:
    """Something that the reader should know before using the tool."""
    return tag("div.rb-notice", content, data_tone=tone)


def broken_link(problem: RulesError) -> Html:
    """Says that a link could not be used."""
    says = tr(
        "This link could not be read, so the tool is as usual. {reason}", reason=problem.shown
    )
    return notice(says)


def rulings_notice(whose: str, rulings: Rulings, leave: Html | None = None) -> Html:
    """Says which rulings differ from the book's, with any button that goes back to one's own."""
    changed = [
        field.label if isinstance(field, Toggle) else f"{field.label} {for_reader(field, text)}"
        for field, text in ((rulings.inputs[name], t) for name, t in rulings.changes().items())
    ]
    if changed:
        says = tr("{whose}: {rulings}.", whose=whose, rulings=listed(changed))
    else:
        # Translators: "Whose" is a heading such as "Your rulings". None differs from the book.
        says = tr("{whose}: all as printed.", whose=whose)
    return notice(tag("span", says), leave, tone="house")
