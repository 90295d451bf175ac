"""Draws what rises at the player's thumb: the last roll or change, its follow-ups, and Undo."""

from __future__ import annotations

from contextlib import suppress

from rules_engine import RulesError
from rules_engine.language import remembered, run_on, tr
from rules_engine.rules.play import Play
from rules_engine.rules.views import follow_up_stakes
from rules_engine.rules.views.changes import changes_in_words
from rules_engine.rules.views.spelling import Speller
from rules_engine.sheets.characters import OpenRoll
from rules_engine.sheets.deeds import SheetRule
from rules_engine.sheets.places import PLACE, opens
from rules_engine.sheets.reading import Reading
from rules_engine.sheets.rolling import FollowUp, replayed, result_view
from rules_engine.sheets.screen import marks
from rules_engine.sheets.screen.bar import unusual
from rules_engine.sheets.screen.origins import has_more_to_tell
from rules_engine.sheets.screen.receipts import receipt
from rules_engine.sheets.screen.scene import ABOUT, Scene, address
from rules_engine.tools.forms.form import Texts
from rules_engine.tools.screens import layout
from rules_engine.tools.screens.request import Press
from rules_engine.tools.screens.tracker_page import SET
from rules_engine.tools.state.steps import Event, Step
from rules_engine.tools.state.tracker import action_key
from rules_engine.tools.state.undoing import next_undone
from rules_engine.views import Note, View
from rules_engine.views.markup import Content, Html, join, tag
from rules_engine.words import sentence

# The draft that has what was `heard` of the reader's character at a live table.
_RISEN = "risen"
# The reader's place has the id of an open roll that was `put_away`, and for one drawing `clears`.
SHOWS_AGAIN = Press(SET, PLACE, {"put_away": "", "clears": "on", "sheet": ""})


def waiting_roll(scene: Scene, reading: Reading | None) -> OpenRoll | None:
    """A character's last roll, for as long as it can be followed up."""
    rolls = reading.hero.rolls if reading else ()
    for roll in [each for each in rolls if each.is_offered and each.deed in scene.deeds][-1:]:
        with suppress(RulesError):
            # Its row may have gone.
            assert reading
            reading.of_row(scene.deeds[roll.deed].deed.within, roll.row)
            _offer(scene.deeds[roll.deed], roll)
            return roll
    return None


class Result:
    """One drawing of it. With no `reading`, no character is being played."""

    def __init__(self, scene: Scene, reading: Reading | None) -> None:
        self.scene, self.page, self.reading, self.acted = scene, scene.page, reading, scene.acted
        draft, roll = self.page.draft(PLACE), waiting_roll(scene, reading)
        self.clears = bool(draft.pop("clears", ""))
        self.roll = roll if roll and roll.id != draft.get("put_away") else None

    def html(self, place: str) -> Html:
        """It goes when the reader leaves this `place`. Until then the page keeps what it has."""
        page, problems = self.page, [*map(layout.problem_text, self.page.refused.values())]
        # What others do at a live table is shown by the page's script, and leaves this alone.
        is_kept = (page.keeps_outcome or page.has_heard) and not (self.clears or self.acted)
        is_kept &= not problems
        # A roll that is waiting is drawn apart from a later change, so that both can be seen.
        is_own = bool(self.acted and self.roll and page.outcome and _is_of(self._event, self.roll))
        latest = self._latest() if self.acted and not is_own else None
        return tag(
            "div.rb-rise",
            self._line(problems, self._closer()) if problems else None,
            self._heard(),
            tag("div.rb-outcome", latest, data_key=f"outcome-{place}", data_keep=is_kept),
            self._waiting(self.roll, is_own) if self.roll else None,
            self._follow_ups(self.roll) if self.roll else None,
        )

    @property
    def _event(self) -> Event:
        return next((each.event for each in self.page.session.history.recent[-1:]), Event(""))

    def _heard(self) -> Html | None:
        """What someone else has done to the reader's own character, until they next act."""
        page = self.page
        if page.has_heard and page.who and self._event.values.get("who") == page.who:
            page.drafts.setdefault(_RISEN, {})["heard"] = page.latest
        elif self.acted:
            page.draft(_RISEN).pop("heard", "")
        if not (says := page.draft(_RISEN).get("heard")):
            return None
        closer = layout.button("✕", Press(SET, _RISEN, {"heard": ""}), aria_label=tr("Close"))
        # Translators: This table is the group of players. The action is another player's.
        return tag("div.rb-heard", self._line(tr("From the table: {action}", action=says), closer))

    def _latest(self) -> Content:
        """What has just happened. A roll has its name over it, and a change is one line."""
        page = self.page
        if page.outcome and (head := self._head_of(self._event)):
            return [self._line(*head, self._undo(), self._closer()), page.outcome]
        says, done = page.latest, page.session.done
        if self.reading and done and not (page.outcome or page.taken_back):
            says = receipt(self.reading, page.before, self._event) or says
        # A threshold's words follow in their own tone.
        for note in done.view if done and page.outcome else ():
            says = says.replace(note.says, "") if isinstance(note, Note) else says
        return [self._line(says, self._undo(), None if self.roll else self._closer()), page.outcome]

    def _head_of(self, event: Event) -> list[Html | None]:
        """The head of the roll that an event made or followed up, if it did."""
        if not self.reading:
            return []
        if event.action == action_key(FollowUp):
            roll = self.reading.hero.roll(event.values["roll"])
            return self._head(self.scene.deeds[roll.deed], _given(roll), roll.row) if roll else []
        if not ((deed := self.scene.deeds.get(event.action)) and deed.has_result):
            return []
        inputs = {name: self.scene.input_of(deed, name) for name in deed.asks}
        typed = {name: event.values[key] for name, key in inputs.items() if key in event.values}
        return self._head(deed, typed, event.values.get("row", ""))

    def _waiting(self, roll: OpenRoll, is_own: bool) -> Html:
        deed, page = self.scene.deeds[roll.deed], self.page
        shown = page.outcome if is_own else layout.result(_offer(deed, roll)[0], page)
        step = next_undone(page.session)
        undo = _undo_of(step) if step and _is_of(step.event, roll) else None
        head = self._line(*self._head(deed, _given(roll), roll.row), undo, self._closer())
        return tag("div.rb-open-roll", head, shown)

    def _head(self, deed: SheetRule, typed: Texts, row: str) -> list[Html | None]:
        """A roll's name with what it was rolled with, and a way to ask where its stat came from."""
        assert self.reading
        reading = self.reading
        with suppress(RulesError):
            reading = reading.of_row(deed.deed.within, row)
        used = run_on(unusual(deed.asks.values(), typed), " · ")
        title = join(tag("b", deed.title(reading)), " ", tag("small", used) if used else None)
        keys = [key for key, tapped in self.scene.layout.taps.items() if tapped == deed.key]
        told = [key for key in keys if has_more_to_tell(reading, reading.sheet.fields[key])]
        if not (told or reading.row):
            return [title]
        about = opens(ABOUT, address(reading, "".join(told[:1])))
        return [title, marks.opener(tr("About"), about, "rb-button")]

    def _follow_ups(self, roll: OpenRoll) -> Html:
        assert self.reading
        buttons = [
            layout.button(
                [tag("span", name), " ", tag("small", terms)],
                self.scene.press(FollowUp(who=self.reading.hero, roll=roll.id, name=name)),
                data_key=name,
            )
            for name, terms in _offer(self.scene.deeds[roll.deed], roll)[1].items()
        ]
        return tag("div.rb-follow-ups", buttons)

    def _undo(self) -> Html | None:
        """Undo, for the reader's own last step."""
        session = self.page.session
        if self.page.taken_back:
            return layout.press_button(tr("Redo"), "redo") if session.history.redo else None
        step = next_undone(session)
        return _undo_of(step) if step else None

    def _closer(self) -> Html:
        away = {"put_away": self.roll.id} if self.roll else {}
        press = Press(SET, PLACE, {"clears": "on", **away})
        return layout.button("✕", press, aria_label=tr("Close"), data_clears=True)

    def _line(self, first: Content, *buttons: Html | None) -> Html:
        return tag("div.rb-said-line", tag("div", first), buttons)


def _is_of(event: Event, roll: OpenRoll) -> bool:
    """Whether an event is a roll, or one of its follow-ups."""
    return roll.id in (event.id, event.values.get("roll"))


def _undo_of(step: Step) -> Html:
    """It names its step, as it may stay up for a while."""
    return layout.press_button(tr("Undo"), "undo", event=step.event.id)


def _given(roll: OpenRoll) -> Texts:
    return {each.key: each.text for each in roll.given}


@remembered(8)
def _offer(deed: SheetRule, roll: OpenRoll) -> tuple[View, dict[str, str]]:
    """An open roll's result, and the terms of each follow-up that it allows."""
    now = replayed(deed, roll)
    return result_view(now, roll.changed), {e.name: _terms(now, e.name) for e in now.allowed}


def _terms(now: Play, name: str) -> str:
    """A follow-up's odds, and any price."""
    price = sentence(changes_in_words(Speller(now.rule), now.on_offer(name).sets))
    return run_on(filter(None, [sentence(follow_up_stakes(now, name)), price]), ". ")
