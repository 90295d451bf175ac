"""The macros that print odds, of dice or of a rule: in a sentence, a table or a chart."""

import dataclasses
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

from macros.book.rules import is_a_file
from macros.data.files import title_of
from macros.draw.game_macros import GameMacros
from macros.draw.rule_odds import Named, Settings, chance_of, sweep_of, totals_of
from macros.markdown.jinja import macro_line
from macros.problems import BookError
from rules_engine import Distribution, RulesError, odds
from rules_engine.basics.roller import odds_chart, rollable
from rules_engine.dice.notation.syntax import Expression
from rules_engine.errors import quoted, unknown
from rules_engine.language import english, tr
from rules_engine.rules.model import Rule, Setting
from rules_engine.rules.sweeps import Sweep, sweep_chart, sweep_table
from rules_engine.rules.sweeps.versions import told_apart
from rules_engine.tools import Game, require
from rules_engine.views import Bars, Note, Part, Plot, Table
from rules_engine.views.charts import MEASURES, Measure
from rules_engine.views.inline import OPEN_ENDED
from rules_engine.views.markup import Html, join, tag
from rules_engine.views.part import Page, as_html
from rules_engine.views.tables import Captioned
from rules_engine.words import decimal, listed, percent, slug

_LIKE_DICE = re.compile(r"(?i)(?<![a-z])d[0-9%]")


class OddsMacros(GameMacros):
    """Those macros, for one page. Their further arguments are a rule's inputs and settings."""

    def chance(
        self,
        of: str | Fraction | Distribution,
        *what: str | int,
        at_least: int | None = None,
        at_most: int | None = None,
        places: int = 1,
        **settings: Any,
    ) -> str:
        """A probability for a sentence: of a check, a range of totals, an outcome or a `figure`."""
        if isinstance(of, Fraction):
            return percent(of, places)
        names, least = _names_and_number(what, at_least)
        is_range = least is not None or at_most is not None

        def of_rule(rules: Named) -> str:
            rule = rules[0][1]
            if is_range:
                return percent(_within(totals_of(rule, names, settings), least, at_most), places)
            return percent(chance_of(rule, names, settings), places)

        if self._are_rules([of], names or settings):
            return self._of_rules("chance", [str(of)], of_rule)
        chances = _distribution(of)
        if is_range:
            return percent(_within(chances, least, at_most), places)
        is_check = isinstance(of, str) and rollable(of).is_check
        require(is_check, "Give a check such as “(2d6)>=7”, or at_least=, or at_most=.")
        return percent(chances.exactly(1), places)

    def number(
        self,
        value: str | Fraction | float | Distribution,
        *what: str | int,
        places: int = 2,
        **settings: Any,
    ) -> str:
        """A number for a sentence. For dice, or a line of a rule, it is their average."""
        names, given = _names_and_number(what, None)
        places = places if given is None else given

        def of_rule(rules: Named) -> str:
            return decimal(totals_of(rules[0][1], names, settings).mean, places)

        if self._are_rules([value], names or settings):
            return self._of_rules("number", [str(value)], of_rule)
        return decimal(
            _distribution(value).mean if isinstance(value, str | Distribution) else value, places
        )

    def odds(self, dice: str | Distribution, caption: str = "", **settings: Any) -> Html:
        """A chart with the figures beside it."""
        if self._are_rules([dice], settings):
            return self._swept("odds", sweep_chart, [str(dice)], caption, {"over": "", **settings})
        chances = _distribution(dice)
        bars = (
            odds_chart(rollable(dice), chances)
            if isinstance(dice, str)
            else Bars.of(tr("Odds"), chances)
        )
        bars.caption = caption or bars.caption
        return self._show([bars, Note(OPEN_ENDED) if chances.open_ended else None])

    def odds_table(
        self, *dice: str, measure: Measure = "at least", caption: str = "", **settings: Any
    ) -> Html:
        """A table that compares expressions, or has the odds of a rule or two against an input."""
        if self._are_rules(dice, settings):
            return self._swept("odds_table", sweep_table, dice, caption, settings)
        plot = _plot(dice, measure, caption)
        return self._show([dataclasses.replace(plot.table(), caption=plot.caption)])

    def chart(
        self, *dice: str, measure: Measure = "exactly", caption: str = "", **settings: Any
    ) -> Html:
        """The same as a chart."""
        if self._are_rules(dice, settings):
            return self._swept("chart", sweep_chart, dice, caption, settings)
        return self._show([_plot(dice, measure, caption)])

    def _show(self, view: Sequence[Part | None], game: Game | None = None) -> Html:
        for part in view:
            if isinstance(part, Table | Bars | Plot):
                part.anchor = part.anchor or slug(english(part.caption))
        return tag("div.rb-printed", as_html(view, self._tools.view_of(self._page, game)))

    def _are_rules(self, given: Sequence[object], has_settings: object) -> bool:
        """Whether some texts name rules. What may be dice is dice, unless more is said of it."""
        texts = [each for each in given if isinstance(each, str)]
        if not texts or len(texts) < len(given):
            require(not has_settings, "Only a rule takes inputs. Name its file or its title.")
            return False
        dice = [*filter(None, map(_as_dice, texts))]
        if has_settings or not dice:
            return True
        require(not any(map(is_a_file, texts)), "Give dice, or rules, but not both together.")
        if worded := [each.text for each in dice if each.label]:
            self._tools.put_off(self._page, "odds", macro_line(), lambda: self._refuse(worded))
        return False

    def _refuse(self, dice: Sequence[str]) -> str:
        """Refuse words such as “D20 test” that were drawn as dice, and are a title too."""
        for each in filter(self._index.rules.has, dice):
            raise RulesError(
                f"{quoted(each)} is both dice and a rule's title. Rename the rule, or give one of "
                "its inputs, or name its file."
            )
        return ""

    def _rule(self, name: str, setting: Setting | None) -> Rule:
        if _LIKE_DICE.search(name) and not (is_a_file(name) or self._index.rules.has(name)):
            rollable(name)
            raise RulesError(f"{quoted(name)} is dice, and only a rule takes inputs or names.")
        return self._index.rules.named(name, self._page.folder).read(setting)

    def _of_rules(
        self, macro: str, names: Sequence[str], draw: Callable[[Named], str], anchor: str = ""
    ) -> str:
        """Draw something of some rules: at once for files, and for titles once the book is read."""

        def drawn(setting: Setting | None = None) -> str:
            rules = [self._rule(name, setting) for name in names]
            return draw(told_apart([*map(_stem, names)], rules))

        if all(map(is_a_file, names)):
            # One that cannot be drawn yet may need a sheet's dice or options.
            with suppress(BookError, RulesError):
                return drawn(Setting())
        later = self._tools.put_off(self._page, macro, macro_line(), lambda: join(drawn()))
        return tag(
            "div" if anchor else "span",
            id=anchor or None,
            data_linkable=bool(anchor),
            data_later=later,
        )

    def _swept(
        self,
        macro: str,
        view: Callable[[Sweep, str], Captioned],
        names: Sequence[str],
        caption: str,
        settings: Settings,
    ) -> Html:
        words = [*map(_stem, names), str(settings.get("over") or ""), "odds"]
        anchor = self._page.claim(slug(caption) or slug(" ".join(words)))

        def draw(rules: Named) -> str:
            figure = dataclasses.replace(view(sweep_of(rules, settings), caption), anchor=anchor)
            return tag("div.rb-printed", figure.html(Page()))

        return Html(self._of_rules(macro, names, draw, anchor))


def _as_dice(text: str) -> Expression | None:
    with suppress(RulesError):
        return None if is_a_file(text) else rollable(text)
    return None


def _stem(name: str) -> str:
    return title_of(name) if is_a_file(name) else name


def _names_and_number(
    what: Sequence[str | int], number: int | None
) -> tuple[list[str], int | None]:
    """The names among a macro's arguments, and the one number that may be given in its place."""
    says = "Give each outcome by itself, with commas between and no square brackets."
    require(not any(isinstance(each, list | tuple) for each in what), says)
    numbers = [each for each in (*what, number) if not isinstance(each, str | None)]
    require(len(numbers) <= 1, "Only the first number can go without its name.")
    return [each for each in what if isinstance(each, str)], next(iter(numbers), None)


def _within(chances: Distribution, at_least: int | None, at_most: int | None) -> Fraction:
    low = min(chances) if at_least is None else at_least
    high = max(chances) if at_most is None else at_most
    share = max(Fraction(0), chances.at_least(low) - chances.at_least(high + 1))
    if chances.open_ended and (not share or (share == 1 and at_most is not None)):
        # The bound may lie past where the odds were cut off, so this is only nearly so.
        return abs(share - Fraction(1, 10**12))
    return share


def _plot(dice: Sequence[str], measure: Measure, caption: str) -> Plot:
    require(1 <= len(dice) <= 6, "Give from one to six dice expressions.")
    if measure not in MEASURES:
        raise unknown("measure", measure, MEASURES)
    series = {each: odds(each) for each in dice}
    return Plot(caption or tr("Odds of {dice}", dice=listed(dice)), series, measure)


def _distribution(dice: object) -> Distribution:
    if isinstance(dice, str):
        return odds(dice)
    if not isinstance(dice, Distribution):
        raise RulesError(f'Give dice in quotation marks, such as "2d6", not {quoted(dice)}.')
    return dice
