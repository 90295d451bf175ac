"""The source of dice that a mechanic is given when its odds are wanted."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from rules_engine.dice.die import AnyDie, Die
from rules_engine.dice.named import Deck, cards_left, side_of
from rules_engine.dice.notation.rolling import Roll
from rules_engine.dice.solvers.expression_odds import odds
from rules_engine.dice.sources import Dice, Scratch, checked_label, pool_size, roll
from rules_engine.dice.tallies import Kind, copies_of, counts_for, faces_of, read_pools
from rules_engine.dice.walking.branches import Branch
from rules_engine.dice.walking.forks import Fork, fork_of, pool_fork
from rules_engine.dice.walking.keys import Keys, face_types
from rules_engine.dice.walking.limits import FOR_A_STEP, FOR_A_SUM, Budget, TooBig
from rules_engine.dice.walking.powers import sum_of
from rules_engine.dice.walking.results import Unmerge, code_of
from rules_engine.dice.walking.scans import scan_odds
from rules_engine.errors import RulesError, quoted

Rule = Callable[..., Any]

# Each costs a fresh start, so past this many no expression is merged.
_MOST_UNMERGED = 20


class Walker(Dice):
    """Gives what its branch shows, and opens a new fork for each draw past the end of that.

    Attributes:
        unmerged: The expressions, rules and decks that must be followed face by face.
        in_step: The rule of the step that is being worked out, if one is.
    """

    def __init__(self, step_fork: Callable[[Rule, tuple[Any, ...]], Fork], budget: Budget) -> None:
        super().__init__()
        self._step_fork, self._budget = step_fork, budget
        self.keys = Keys()
        self.unmerged: set[Hashable] = set()
        self.in_step: Rule | None = None
        # A draw of cards has to be noted even when it is repeated, and most rules have none.
        self._has_cards = False
        self._forks: dict[Hashable, Fork] = {}
        # The decks that each scan's fork draws from.
        self._scanned: dict[Fork, list[Deck[Any]]] = {}
        self._nothings: dict[Hashable, Any] = {}
        self._samples: dict[Hashable, Roll | None] = {}
        # The cards that this run has dealt from each deck, or None if they were merged away.
        self.dealt: dict[Deck[Any], list[int] | None] = {}
        self.follow(Branch())

    def follow(self, branch: Branch) -> None:
        """Start a run down a branch."""
        self._branch, self._shown, self.depth = branch, branch.shown, 0
        self.dealt.clear()

    # These run once for each draw of each branch, and most draws repeat those of the run before.
    # So each starts by giving what the branch shows, with no further call.

    def pool(self, count: int, die: AnyDie, label: str = "") -> Any:
        if (depth := self.depth) < len(self._shown) and not self._has_cards:
            self.depth = depth + 1
            return self._shown[depth]
        if isinstance(die, Deck):
            return tuple([side_of(die, number) for number in self._numbers(count, die, label)])
        if depth == len(self._shown):
            checked_label(label)
            self._branch.open(self._pool_fork(count, die))
        return self._next()

    def roll(self, die: AnyDie, label: str = "") -> Any:
        if (depth := self.depth) < len(self._shown) and not self._has_cards:
            self.depth = depth + 1
            return self._shown[depth][0]
        return self.pool(1, die, label)[0]

    def chance(self, probability: Fraction, label: str = "") -> bool:
        ways, total = probability.as_integer_ratio()
        if not 0 < ways < total:
            return ways >= total
        if self.depth == len(self._shown):
            self._branch.open(Fork(2, total, [(True, ways), (False, total - ways)]))
        return bool(self._next())

    def total(
        self, expression: str, label: str = "", *, values: Mapping[str, int] | None = None
    ) -> Any:
        if (depth := self.depth) == len(self._shown):
            checked_label(label)
            self._branch.open(self._total_fork(expression, values))
        self.depth = depth + 1
        return self._shown[depth]

    def step(self, rule: Rule, *args: Any) -> Any:
        if self.unmerged and code_of(rule) in self.unmerged:
            return super().step(rule, *args)
        if (depth := self.depth) == len(self._shown):
            self._branch.open(self._step_fork(rule, args))
        self.depth = depth + 1
        return self._shown[depth]

    def repeat(self, count: int, rule: Rule, *args: Any) -> Any:
        if not count:
            if (key := self.keys.of((rule, args))) not in self._nothings:
                self._nothings[key] = super().repeat(0, rule, *args)
            return self._nothings[key]
        if self.unmerged and code_of(rule) in self.unmerged:
            return super().repeat(count, rule, *args)
        if (depth := self.depth) == len(self._shown):
            self._branch.open(self._sum_fork(pool_size(count), self._step_fork(rule, args)))
        self.depth = depth + 1
        return self._shown[depth]

    def tally(self, count: int, die: AnyDie, *kinds: Kind, label: str = "") -> Any:
        if not count:
            return (0,) * len(kinds)
        if (depth := self.depth) < len(self._shown) and not self._has_cards:
            self.depth = depth + 1
            return self._shown[depth]
        if isinstance(die, Deck):
            if die in self.unmerged:
                return super().tally(count, die, *kinds, label=label)
            return self._tally_cards(pool_size(count), die, kinds)
        if depth == len(self._shown):
            checked_label(label)
            self._branch.open(self._sum_fork(pool_size(count), self._kinds_fork(die, kinds)))
        return self._next()

    def scan(
        self,
        rule: Rule,
        start: Any,
        *pools: Sequence[AnyDie],
        until: Rule | None = None,
        labels: Sequence[str] = (),
    ) -> Any:
        if self.unmerged and code_of(rule) in self.unmerged:
            return super().scan(rule, start, *pools, until=until, labels=labels)
        if (depth := self.depth) < len(self._shown) and not self._has_cards:
            self.depth = depth + 1
            return self._shown[depth]
        if depth == len(self._shown):
            read = read_pools(pools, labels)
            decks = [die for pool in read for _, die in pool if isinstance(die, Deck)]
            self._has_cards |= bool(decks)
            # Two hands from one deck are not independent.
            if len(set(decks)) == len(decks) and self.unmerged.isdisjoint(decks):
                left = tuple(tuple((n, self._unseen(n, die)) for n, die in pool) for pool in read)
                types = tuple([face_types(die) for pool in read for _, die in pool])
                key = ("scan", self.keys.of((rule, start, until)), read, left, types)
                if key not in self._forks:
                    ways = scan_odds(rule, start, until, left, faces_of(read), self._budget)
                    self._forks[key] = fork_of(ways, sum(ways.values()))
                    self._scanned[self._forks[key]] = decks
                self._branch.open(self._forks[key])
                return self._next()
        elif (fork := self._branch.forks[depth]) in self._scanned:
            self.dealt.update(dict.fromkeys(self._scanned[fork]))
            return self._next()
        return super().scan(rule, start, *pools, until=until, labels=labels)

    def _merged_roll(self, expression: str, values: Mapping[str, int] | None) -> Roll | None:
        if expression in self.unmerged or len(self.unmerged) > _MOST_UNMERGED:
            return None
        key = (expression, *values.items()) if values else expression
        if key not in self._samples:
            try:
                self._total_fork(expression, values)
                self._samples[key] = roll(expression, dice=Scratch(), values=values)
            except TooBig:
                self._samples[key] = None
        sample = self._samples[key]
        return sample and _Total(expression, sample, self.total(expression, values=values))

    def _numbers(self, count: int, die: Die, label: str) -> Any:
        if not isinstance(die, Deck):
            return self.pool(count, Die(die.name, die.faces), label)
        dealt = self._dealt_from(die)
        if self.depth == len(self._shown):
            checked_label(label)
            self._branch.open(pool_fork(pool_size(count), cards_left(die, dealt, count)))
        dealt += (hand := self._next())
        return hand

    def _face(self, die: Die, label: str, wanted: int) -> int:
        return int(self._numbers(1, die, label)[0])

    def _next(self) -> Any:
        self.depth += 1
        return self._shown[self.depth - 1]

    def _dealt_from(self, deck: Deck[Any]) -> list[int]:
        self._has_cards = True
        if self.in_step:
            # What a step draws depends on the cards before it, and changes those after it.
            raise Unmerge(code_of(self.in_step))
        if (dealt := self.dealt.setdefault(deck, [])) is None:
            raise Unmerge(deck)
        return dealt

    def _unseen(self, count: int, die: Die) -> Die:
        """A die, or what is left of a deck, from which cards now go without being named."""
        if not isinstance(die, Deck):
            return die
        dealt = self._dealt_from(die)
        self.dealt[die] = None
        return cards_left(die, dealt, count)

    def _tally_cards(self, count: int, deck: Deck[Any], kinds: Sequence[Kind]) -> Any:
        left = self._unseen(count, deck)
        if self.depth == len(self._shown):
            # Cards that count alike are one face, so the odds take a few steps and not 52.
            alike = copies_of(counts_for(deck, number, kinds) for number in left.faces)
            if (key := ("cards", count, *alike.items())) not in self._forks:
                numbers = [n for n, copies in enumerate(alike.values()) for _ in range(copies)]
                hand, faces = ((count, Deck._made("", numbers, ())),), list(enumerate(alike))
                ways = scan_odds(_add_times, (0,) * len(kinds), None, [hand], faces, self._budget)
                self._forks[key] = fork_of(ways, sum(ways.values()))
            self._branch.open(self._forks[key])
        return self._next()

    def _pool_fork(self, count: int, die: AnyDie) -> Fork:
        if type(die) is not int:
            return pool_fork(pool_size(count), Die.of(die))
        # To make a die from its sides takes longer than to walk a branch.
        if (key := ("pool", count, die)) not in self._forks:
            self._forks[key] = pool_fork(pool_size(count), Die.of(die))
        return self._forks[key]

    def _total_fork(self, expression: str, values: Mapping[str, int] | None) -> Fork:
        key = ("total", expression, *(values or {}).items())
        if key not in self._forks:
            try:
                found = odds(expression, values)
            except RulesError:
                # If it cannot be rolled either, that is the error to give.
                roll(expression, dice=Scratch(), values=values)
                dice = quoted(expression)
                advice = f"{dice} is too big for exact odds. Use fewer dice in it."
                raise TooBig(advice) from None
            self._budget.spend(20 + len(found) / 2, FOR_A_STEP)
            self._forks[key] = fork_of(found.ways, found.total)
        return self._forks[key]

    def _kinds_fork(self, die: AnyDie, kinds: tuple[Kind, ...]) -> Fork:
        key = ("kinds", self.keys.of((die, *kinds)))
        if key not in self._forks:
            shape = Die.of(die)
            self._budget.spend(len(shape.faces) * len(kinds) / 2, FOR_A_SUM)
            ways = copies_of([counts_for(shape, number, kinds) for number in shape.faces])
            self._forks[key] = fork_of(ways, len(shape.faces))
        return self._forks[key]

    def _sum_fork(self, count: int, one: Fork) -> Fork:
        if one.size and count not in one.sums:
            ways = sum_of(count, one.ways(), self._budget, is_endless=bool(one.lost))
            one.sums[count] = fork_of(ways, one.total**count)
        return one.sums.get(count, one)


class _Total(Roll):
    """A roll of which only the total is known. To ask for more is to ask for its faces."""

    def __init__(self, expression: str, sample: Roll, total: int) -> None:
        vars(self).update(
            _expression=expression,
            total=total,
            success=None if sample.success is None else bool(total),
            reading=sample.reading,
            label=sample.label,
        )

    def __getattribute__(self, name: str) -> Any:
        known = object.__getattribute__(self, "__dict__")
        if name in known:
            return known[name]
        if name == "__class__":
            return Roll
        if name == "__dict__" and not known:
            return known
        raise Unmerge(known["_expression"])


def _add_times(counts: tuple[int, ...], more: tuple[int, ...], times: int) -> tuple[int, ...]:
    return tuple([count + each * times for count, each in zip(counts, more, strict=True)])
