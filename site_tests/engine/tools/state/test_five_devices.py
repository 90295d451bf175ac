"""Five devices play apart, and swap seldom and by every route. A plain model judges the end."""

import itertools
import random
from dataclasses import dataclass

import pytest

from rules_engine.tools.state.records import to_data
from site_tests.engine.reader import Reader
from site_tests.engine.support import FUZZ
from site_tests.engine.tools.state.campaigns import CAMPAIGNS, Meant
from site_tests.engine.tools.state.routes import (
    ROUTES,
    at_a_table,
    backup_of,
    by_character,
    by_link,
    link_to,
    restored,
)
from site_tests.engine.wandering import wander


@dataclass(eq=False, repr=False)
class Deed:
    """Something that a player meant, and the deeds that they then knew of."""

    meant: Meant
    device: "Device"
    knew: frozenset
    id: str
    is_undone: bool = False


class Device:
    def __init__(self, reader):
        self.reader, self.knows, self.last, self.backups = reader, set(), None, []

    def shows_as_set_aside(self, deed):
        session = self.reader.session
        steps = (step for step in session.history.backwards() if step.event.id == deed.id)
        lines = [session.line(step) for step in steps]
        return any(line.startswith("Set aside") and line in session.log for line in lines)


class Evening:
    def __init__(self, campaign, chance, routes):
        self.campaign, self.chance, self.routes, self.deeds = campaign, chance, routes, []
        self.ticks, seeds = itertools.count(), itertools.count(chance.randrange(10**9))
        first = campaign.setup(campaign.reader(0, device="0", seeds=seeds))
        self.start, link = first.state, link_to(first.session)
        others = (campaign.reader(n, device=str(n), link=link, seeds=seeds) for n in range(1, 5))
        self.devices = [Device(each) for each in (first, *others)]

    def act(self, device):
        reader, tick = device.reader, next(self.ticks)
        moves = self.campaign.moves(reader.state, self.chance, f"w{tick}", reader.preset)
        meant = self.chance.choice([*moves])
        assert reader.send(press=meant.press).reply.acted, reader.reply.announce
        id = reader.session.history.recent[-1].event.id
        device.last = Deed(meant, device, frozenset(device.knows), id)
        device.knows.add(device.last)
        self.deeds.append(device.last)

    def undo(self, device):
        if device.last:
            assert device.reader.press("undo").reply.acted
            device.last.is_undone, device.last = True, None

    def swap(self, sender, device, route=None):
        route = route or ROUTES[self.chance.choice(self.routes)]
        route(sender.reader, device.reader)
        device.knows |= sender.knows
        # Undo would now take back the merge, but at a live table it is still for one's own action.
        device.last = device.last if route is at_a_table else None

    def merge_by_mistake(self, sender, device):
        reader = device.reader
        state, save = reader.state, reader.save
        if by_link(sender.reader, reader).save != save:
            assert reader.press("undo").state == state
            device.last = None

    def send_alone(self, sender, device):
        key = self.chance.choice(self.start["characters"])["id"]
        by_character(sender.reader, device.reader, key)
        device.knows |= {deed for deed in sender.knows if key in deed.meant.part}
        device.last = None

    def restore(self, device, other):
        """Either over newer play, or on a browser that was cleared after another had merged it."""
        if not device.backups:
            return device.backups.append((backup_of(device.reader), set(device.knows)))
        backup, knew = device.backups.pop()
        if self.chance.random() < 0.5:
            self.swap(device, other, ROUTES["file"])
            reader = device.reader
            for deed in self.deeds:
                deed.device = other if deed.device is device else deed.device
            known = {"game": reader.game, "preset": reader.preset, "device": reader.device}
            known["seeds"] = reader.seeds
            device.reader, device.knows = Reader(f".{reader.tool}", **known), knew
        restored(device.reader, backup)
        device.last = None
        return None

    def play(self, turns):
        for turn in range(turns):
            if turn == turns // 2:
                for device in self.devices:
                    device.reader.preset, device.reader.drafts = self.campaign.editions[-1], {}
            (device, other), luck = self.chance.sample(self.devices, 2), self.chance.random()
            if luck < 0.07:
                self.swap(other, device)
            elif luck < 0.11 and self.campaign.has_party:
                self.send_alone(other, device)
            elif luck < 0.13:
                self.merge_by_mistake(other, device)
            elif luck < 0.18:
                self.restore(device, other)
            elif luck < 0.28:
                self.undo(device)
            else:
                self.act(device)

    def settle(self):
        """Each passes their game to the next, twice round."""
        for sender, device in itertools.pairwise([*self.devices * 2, self.devices[0]][:-1]):
            self.swap(sender, device)
        for device in self.devices:
            self.swap(self.devices[-1], device)

    def check(self):
        final, read = self.devices[0].reader.state, self.campaign.read
        assert [device.reader.state for device in self.devices] == [final] * 5
        for part in {deed.meant.part for deed in self.deeds}:
            every = [deed for deed in self.deeds if deed.meant.part == part]
            deeds, value = [deed for deed in every if not deed.is_undone], read(final, part)
            how, begun = every[0].meant.how, read(self.start, part)
            if how == "add":
                assert value == begun + sum(deed.meant.value for deed in deeds), part
            elif how == "put":
                new = [each for each in value if each.lstrip("N")[0] == "w"]
                assert sorted(new) == sorted(deed.meant.value for deed in deeds), part
            else:
                # What a player has knowingly written over need not count.
                latest = [deed for deed in deeds if not any(deed in each.knew for each in every)]
                for deed in latest:
                    assert value == deed.meant.value or deed.device.shows_as_set_aside(deed), part
                assert value in [begun, *(deed.meant.value for deed in every)]
                if len(deeds) == len(every):
                    assert value in [deed.meant.value for deed in deeds], part


@pytest.mark.parametrize("seed", range(FUZZ))
@pytest.mark.parametrize("routes", [[*ROUTES], ["link"]], ids=["every route", "links alone"])
@pytest.mark.parametrize("name", CAMPAIGNS)
def test_all_that_was_meant_counts_or_is_shown_as_set_aside(name, routes, seed):
    evening = Evening(CAMPAIGNS[name], random.Random(f"{name} {routes} {seed}"), routes)
    evening.play(150)
    evening.settle()
    assert len(evening.deeds) > 80
    evening.check()


@pytest.mark.parametrize("seed", range(FUZZ))
@pytest.mark.parametrize("name", ["homebrew-d20", "alpha", "pool-party", "new-combat"])
def test_careless_players_of_whole_fights_end_with_one_game(name, seed):
    chance = random.Random(f"{name} {seed}")
    evening = Evening(CAMPAIGNS[name], chance, [*ROUTES])
    origin = evening.devices[0].reader.session.origin
    for _ in range(14):
        device, other = chance.sample(evening.devices, 2)
        before = device.reader.save
        wander(device.reader, chance, 14)
        device.reader.drafts = {}
        if device.reader.session.origin != origin:
            device.reader.save = before
        evening.swap(device, other)
    evening.settle()
    states = [to_data(device.reader.session.position.state) for device in evening.devices]
    assert states == [states[0]] * 5
    assert states[0] != evening.start
