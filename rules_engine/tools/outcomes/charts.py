"""Charts a mechanic's odds, with a chart for each part of a tuple."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from enum import Enum
from fractions import Fraction
from itertools import accumulate
from typing import Any

from rules_engine.dice.distribution import Distribution
from rules_engine.dice.simulation import Estimate
from rules_engine.language import Wording, run_on, tr, tr_n
from rules_engine.tools.outcomes.names import has_parts, outcome_name, part_names
from rules_engine.tools.outcomes.order import in_order
from rules_engine.views import Bars, Facts, Grid, Note, Part, View
from rules_engine.views.charts import MOST_BARS, EstimatedBars
from rules_engine.words import decimal, percent, sentence

Rule = Callable[..., object]

# A whole deck's cards still get a bar each.
_MOST_NAMES, _LIKELIEST = 60, 12
# A run of this many bars that would each read <0.1% becomes one.
_LONG_TAIL, _THIN = 3, 2_000


class _Answer(Enum):
    """A part that is true or false, under its own name."""

    YES = Wording("yes")
    NO = Wording("no")


def exact_charts(chances: Mapping[Any, Fraction], rule: Rule) -> View:
    """Show exact odds."""
    return _charts(chances, rule, 0)


def estimated_charts(estimate: Estimate[Any], rule: Rule) -> View:
    """Show simulated odds, under a note that gives their margin."""
    points = decimal(100 * estimate.margin, 1)
    rolls = tr_n(
        "Estimated from {n} simulated roll.", "Estimated from {n} simulated rolls.", estimate.rolls
    )
    margin = tr_n(
        "Each chance is good to about ±{n} percentage point. Rare results may be missed.",
        "Each chance is good to about ±{n} percentage points. Rare results may be missed.",
        # Plurals are known only for whole numbers, and a fraction mostly goes as two does.
        int(points) if points.isdecimal() else 2,
        n=points,
    )
    says = run_on([rolls, margin])
    return [Note(says), *_charts(estimate.chances, rule, estimate.margin)]


def _charts(chances: Mapping[Any, Fraction], rule: Rule, margin: float) -> list[Part]:
    # Added up as whole numbers, which is far quicker than as fractions.
    counts = Distribution.of(dict(enumerate(chances.values())))
    ways = dict(zip(chances, counts.ways.values(), strict=True))
    first = next(iter(ways))
    shapes = {(len(each), *part_names(each)) if has_parts(each) else None for each in ways}
    if not has_parts(first) or not first or len(shapes) > 1:
        return _chart(tr("Odds"), ways, rule, margin)
    names = part_names(first)
    charts: list[Part] = []
    for place in range(len(first)):
        part: dict[Any, int] = {}
        for outcome, count in ways.items():
            value = outcome[place]
            if names and isinstance(value, bool):
                value = _Answer.YES if value else _Answer.NO
            part[value] = part.get(value, 0) + count
        caption = sentence(names[place]) if names else tr("Part {n}", n=place + 1)
        charts.append(Grid(_chart(caption, part, rule, margin), columns=1))
    return [Grid(charts)]


def _chart(caption: str, ways: dict[Any, int], rule: Rule, margin: float) -> list[Part]:
    after: list[Part] = []
    if all(type(outcome) is int for outcome in ways):
        odds = Distribution(ways)
        bars = _number_bars(caption, odds)
        after = [
            Facts({tr("Average"): f"≈{decimal(odds.mean, 1)}" if margin else decimal(odds.mean)})
        ]
    else:
        named: dict[str, int] = {}
        for outcome in in_order(ways, rule):
            name = outcome_name(outcome)
            named[name] = named.get(name, 0) + ways[outcome]
        total = sum(named.values())
        if len(named) > _MOST_NAMES:
            if not margin and len(set(named.values())) == 1:
                says = tr_n(
                    "{caption}: there is {n} result, each as likely as the next.",
                    "{caption}: there are {n} results, each as likely as the next.",
                    len(named),
                    caption=caption,
                )
                return [Note(says)]
            named, says = _likeliest(named, bool(margin))
            after = [Note(says)]
        bars = Bars(caption, {name: Fraction(count, total) for name, count in named.items()})
    if margin:
        bars = EstimatedBars(bars.caption, bars.chances, bars.at_least, margin=round(margin, 4))
    return [bars, *after]


def _number_bars(caption: str, odds: Distribution) -> Bars:
    """A bar for each number, but one for all of a long thin tail, such as an explosion's."""
    numbers, ways = list(odds), list(odds.ways.values())
    below, above = (_tail(end, odds.total) for end in (ways, ways[::-1]))
    if len(numbers) - below - above > MOST_BARS:
        return Bars.of(caption, odds)
    low, high = numbers[below], numbers[-1 - above]

    def name(number: int) -> str:
        if below and number == low:
            return tr("{n} or less", n=decimal(number))
        if above and number == high:
            return tr("{n} or more", n=decimal(number))
        return decimal(number)

    return Bars.of(caption, odds.map(lambda number: min(max(number, low), high)), name)


def _tail(ways: list[int], total: int) -> int:
    """How many outcomes at the start are to join the one after them."""
    thin = sum(so_far * _THIN < total for so_far in accumulate(ways))
    return thin - 1 if thin >= _LONG_TAIL else 0


def _likeliest(named: dict[str, int], is_estimate: bool) -> tuple[dict[str, int], str]:
    kept = set(sorted(named, key=lambda name: -named[name])[:_LIKELIEST])
    shown = {name: count for name, count in named.items() if name in kept}
    rest = percent(1 - Fraction(sum(shown.values()), sum(named.values())))
    if is_estimate:
        says = tr_n(
            "{n} different result came up. These {shown} came up most.",
            "{n} different results came up. These {shown} came up most.",
            len(named),
            shown=len(shown),
        )
    else:
        says = tr_n(
            "These are the likeliest of {n} result. The rest come to {rest}.",
            "These are the likeliest of {n} results. The rest come to {rest}.",
            len(named),
            rest=rest,
        )
    return shown, says
