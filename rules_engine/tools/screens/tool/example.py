"""Draws a worked example, and replays it with the reader's dice."""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property

from rules_engine.dice.real import FACES_FIELD
from rules_engine.errors import RulesError
from rules_engine.language import ENGLISH, current, tr
from rules_engine.tools.examples import Example, headline
from rules_engine.tools.forms.rulings import Rulings
from rules_engine.tools.screens import layout
from rules_engine.tools.screens.base import Screen
from rules_engine.tools.screens.links import Link
from rules_engine.tools.screens.request import Reply, Request
from rules_engine.views import View
from rules_engine.views.blocks import fold
from rules_engine.views.markup import Html, join, tag
from rules_engine.views.part import as_html


class ExampleScreen(Screen):
    """Draws an example. Each beat unfolds the next, so stepping through needs no script."""

    def __init__(self, example: Example, rulings: type[Rulings], request: Request) -> None:
        super().__init__(rulings, request)
        self.example = example

    def open_link(self, link: Link) -> None:
        self.drafts |= {key: {FACES_FIELD: faces} for key, faces in link.values.items()}

    def answer(self) -> Reply:
        self.take_link()
        if self.request.press and self.request.press.action == "reset":
            self.drafts = {key: texts for key, texts in self.drafts.items() if "step" not in key}
        beats = self.example.beats
        changed = {
            index: self.drafts[_key(index)].get(FACES_FIELD, "")
            for index in range(len(beats))
            if _key(index) in self.drafts
        }
        views: list[View] = []
        problem = None
        try:
            views.extend(self.example.play(self.rulings, changed))
        except RulesError as error:
            problem = error
        rest = None
        for index in reversed(range(min(len(views) + 1, len(beats)))):
            faces = changed.get(index, beats[index].faces)
            beat = self._beat(index, faces, views[index] if index < len(views) else problem)
            is_open = bool(self.request.link)
            summary = tr("Next: step {n}", n=index + 2)
            rest = join(beat, rest and fold(summary, rest, is_open=is_open))
        values = {_key(index): faces for index, faces in changed.items()}
        link = Link(self.page.anchor, values, self.rulings.changes())
        # Translators: One that the book's editors wrote, and not the game's author.
        kind = tr("Our example") if self.example.ours else tr("Example")
        html = join(
            layout.heading(self.example.title, link, kind),
            self.notices(),
            tag("div.rb-beats", rest, data_key="beats"),
            layout.press_button(tr("Back to the story's dice"), "reset") if changed else None,
        )
        said = problem.shown if problem else str(headline(views[max(changed)])) if changed else ""
        return Reply(html, self.drafts, announce=said)

    @cached_property
    def _verdicts(self) -> list[str]:
        """How each beat ends in the story, as the engine words that for this reader."""
        beats = self.example.beats
        if current() is not ENGLISH:
            with suppress(RulesError):
                views = zip(beats, self.example.play(self.rulings_kind(), {}), strict=True)
                return [beat.verdict and str(headline(view)) for beat, view in views]
        return [beat.verdict for beat in beats]

    def _beat(self, index: int, faces: str, outcome: View | RulesError | None) -> Html:
        beat = self.example.beats[index]
        problems = [outcome] if isinstance(outcome, RulesError) else []
        if outcome is None or isinstance(outcome, RulesError):
            strays = [each for each in problems if each.field != FACES_FIELD or not beat.faces]
            shown = join(
                layout.notice(tr("The story cannot go on this way. {reason}", reason=each.shown))
                for each in strays
            )
        else:
            told = self._verdicts[index]
            differs = told and str(headline(outcome)) != told
            was = layout.notice(tr("In the story: {result}.", result=told)) if differs else None
            shown = tag("div.rb-told", as_html(outcome, self.page), was)
        prefix = f"{self.page.anchor}--{index}"
        field = layout.faces_field(prefix, faces, tr("Change a die to see what follows."), problems)
        form = layout.form_tag(_key(index), field) if beat.faces else None
        return tag("div.rb-beat", tag("p", beat.story), form, shown, data_key=f"beat-{index}")


def _key(index: int) -> str:
    return f"step-{index + 1}"
