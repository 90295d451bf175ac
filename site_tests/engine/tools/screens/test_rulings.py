from site_tests.engine.reader import GAMES, Reader, query


def test_a_switch_changes_the_figures_that_it_shows():
    for game in GAMES.values():
        for name, switch in game.rulings.inputs.items():
            if hasattr(switch, "effect"):
                assert switch.effect(game.rulings(**{name: "on"})) != switch.effect(game.rulings())


def test_house_numbers_are_edited_checked_and_reset():
    reader = Reader("new-combat.rulings").type("rulings", health="12")
    assert reader.rulings == {"health": "12"}
    assert "Health must be" in reader.type("rulings", health="0").page.words
    assert reader.rulings == {"health": "12"}
    assert reader.press("reset").rulings == {}


def hardy_duel():
    """A link to a duel with 500 health, in which a fighter has lost 24."""
    sender = Reader("new-combat.duel", rulings={"health": "500"})
    return sender.press("Begin", hurt="24").link


def test_an_adopted_game_keeps_its_rulings_on_reload():
    adopted = Reader("new-combat.duel", link=hardy_duel()).press("adopt")
    reloaded = Reader("new-combat.duel", save=adopted.save)
    assert "476/500" in reloaded.page.words
    assert reloaded.rulings == {}
    assert "476/500" in reloaded.press("follow").page.words
    assert "/500" not in reloaded.press("Leave").press("Begin").page.words


def test_a_game_of_ones_own_follows_ones_rulings():
    save = Reader("new-combat.duel").press("Begin", faces="1").save
    assert "40% for" in Reader("new-combat.duel", save=save, rulings={"base_hit": "40"}).page.words


def test_making_a_switch_mine_leaves_my_other_switch_on():
    preset = {"switch": "ghoul_any"}
    link = query(
        Reader("pool-party.rulings", preset=preset).type("rulings", ghoul_any="on").page.links[0]
    )
    reader = Reader(
        "pool-party.rulings", preset=preset, rulings={"ordered_wounds": "on"}, link=link
    )
    assert reader.press("adopt").rulings == {"ghoul_any": "on", "ordered_wounds": "on"}


def test_a_refused_number_goes_back_and_the_others_are_kept():
    reader = Reader("new-combat.rulings").type("before", health="30")
    for typed in ("6", "60", "600"):
        reader.type("rulings", health=typed)
    assert (reader.rulings, "It stays at 30" in reader.page.words) == ({}, True)
    assert reader.type("rulings", stamina="9").rulings == {"stamina": "9"}
