"""A game whose actions can clash: each takes coins from one bag, or adds some, by a die."""

from dataclasses import dataclass

from rules_engine import TypedDice, require
from rules_engine.tools import Action, Done, Game, Name, Tracker


@dataclass(frozen=True)
class Bag:
    coins: int = 6
    taken: tuple[str, ...] = ()


class Take(Action):
    verb = "Take"
    tag = Name("Tag")

    def apply(self, dice):
        coins = self.state.coins + dice.roll(6) - 4
        require(coins >= 0, "The bag is too light.")
        return Done(Bag(coins, (*self.state.taken, f"{self.tag}:{dice.drawn[-1].face}")), self.tag)


class Purse(Tracker):
    id, title, actions = "purse", "Purse", (Take,)

    def start(self):
        return Bag()

    def view(self, state, rulings):
        return []


def blank():
    return Game("bags", "Bags", tools=[Purse]).session("purse")


BLANK = blank()


def take(session, tag, face, by):
    return session.act(Take(tag=tag), TypedDice([face]), id=tag, by=by)
