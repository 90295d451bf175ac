"""What a sweep follows: a rule, with values for its inputs and the follow-ups that are taken."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules_engine.errors import require, unknown
from rules_engine.language import tr
from rules_engine.rules.formulas.evaluator import Given
from rules_engine.rules.model import Rule
from rules_engine.rules.reading import with_dice
from rules_engine.words import listed, slug


class Version(NamedTuple):
    """A rule as it is played. Each follow-up in `then` is taken whenever it is allowed."""

    name: str
    rule: Rule
    values: Mapping[str, object] = {}
    then: Sequence[str] = ()

    def given(self, over: str = "", value: object = None) -> Given:
        """Its values, with another for the input that is swept, if the rule has that."""
        return self.rule.given(
            {**self.values, over: value} if has(self.rule, over) else self.values
        )


def has(rule: Rule, name: str) -> bool:
    """Whether a name is a number or a choice that a rule asks for, or a value that it borrows."""
    return name in rule.asks or name in rule.borrows or name in rule.set_borrows


def input_name(written: str) -> str:
    """An input's name as a rule has it."""
    return written.strip().lower().replace("-", "_")


def told_apart(names: Sequence[str], rules: Sequence[Rule]) -> list[tuple[str, Rule]]:
    """Rules under their titles, or under these names if the titles are missing or alike."""
    titles = [rule.title for rule in rules]
    are_distinct = len({*titles} - {""}) == len(rules)
    return [*zip(titles if are_distinct else names, rules, strict=True)]


def versions_of(
    rules: Sequence[tuple[str, Rule]], values: Mapping[str, object], then: Sequence[str] = ()
) -> list[Version]:
    """One or two named rules, each with those of the values and follow-ups that it has."""
    require(1 <= len(rules) <= 2, "Give one rule, or two to compare.")
    named = {input_name(name): value for name, value in values.items()}
    for name in named:
        if not any(has(rule, name) or name in rule.dice_asks for _, rule in rules):
            raise unknown("input", name, {n for _, r in rules for n in (*r.inputs, *r.borrows)})
    offered = [name for _, rule in rules for name in rule.follow_ups]
    for name in then:
        if slug(name) not in map(slug, offered):
            raise unknown("follow-up", name, {*offered})
    return [
        Version(
            title,
            with_dice(rule, {n: str(named[n]) for n in rule.dice_asks if n in named}),
            {name: value for name, value in named.items() if has(rule, name)},
            [own for name in then for own in rule.follow_ups if slug(own) == slug(name)],
        )
        for title, rule in rules
    ]


def with_and_without(version: Version, follow_ups: Sequence[str]) -> list[Version]:
    """A version that never takes some follow-ups, and one that takes them whenever it can."""
    names = [version.rule.follow_up(name).name for name in follow_ups]
    others = [name for name in version.then if name not in names]
    return [
        # Translators: The name is that of something to do after a roll, such as "Push".
        version._replace(name=tr("Without {name}", name=listed(names)), then=others),
        # Translators: The name is that of something to do after a roll, such as "Push".
        version._replace(name=tr("With {name}", name=listed(names)), then=[*others, *names]),
    ]
