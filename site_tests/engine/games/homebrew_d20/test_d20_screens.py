from site_tests.engine.reader import Reader, mara


def test_a_sheet_can_be_corrected_but_not_into_an_illegal_state():
    reader = mara().press("Hit", part="legs").press("Correct", luck="0", arms="2", ideal="healer")
    (sheet,) = reader.state["characters"]
    assert [sheet[name] for name in ("luck", "arms", "legs", "ideal")] == [0, 2, 0, "Healer"]
    assert "core is safe" in reader.press("Correct", core="1").page.words
    assert reader.press("AddFoe", name="Guard").press("RemoveFoe").state["foes"] == []


def test_an_abandoned_correction_never_wipes_later_damage():
    reader = mara().press("Hit", part="arms").tap("Mara Sheet")
    (form,) = (key for key in reader.page.forms if key.startswith("Correct"))
    reader.type(form, arms="0", luck="3").tap("Done").press("Hit", part="arms").tap("Mara Sheet")
    assert (reader.page.forms[form]["arms"][-1], reader.page.forms[form]["luck"][-1]) == ("2", "2")
    # Here the form stays on screen while another tab deals the damage.
    reader.type(form, arms="0").press("Hit", part="arms")
    assert reader.page.forms[form]["arms"][-1] == "3"


def test_luck_is_not_spent_on_a_heal_with_nothing_to_heal():
    reader = mara().press("Hit", part="arms").press("Heal", patient="mara", faces="1")
    assert "Spend luck" in reader.page.words
    assert "Spend luck" not in reader.press("ReceiveHealing").page.words
    assert "nothing left to heal" in reader.press("SpendLuck").page.words
    assert reader.state["characters"][0]["luck"] == 2


def test_the_log_says_when_luck_was_spent_and_what_a_success_did():
    reader = Reader("homebrew-d20.sheet").press("StartScene").submit(faces="1").submit(faces="8")
    reader.press("Hit", who="Pip", part="legs").press("Heal", who="Odo", patient="Pip", faces="10")
    failed, rerolled, _, healed = reader.session.log[1:]
    assert failed == "Mara fails (attack, 3 against 10)."
    assert (
        rerolled == "Mara spends luck and succeeds (attack, 10 against 10). Guard has 1 hit left."
    )
    assert "Pip heals" in healed


def test_the_form_for_a_new_character_says_what_each_pick_gives():
    assert (
        "A shield that takes hits first"
        in Reader("homebrew-d20.sheet").opened("New character").words
    )


def test_the_turn_waits_for_luck_and_then_moves_on_until_the_fight_is_won():
    reader = Reader("homebrew-d20.sheet").tap("Start a ready-made scene").submit(faces="1")
    reader.submit(faces="20")
    for _ in range(2):
        reader.submit(faces="20")
    assert "Ogre attacks" in reader.page.words
    reader.submit(faces="1").submit(faces="20")
    for _ in range(3):
        assert "wins" not in reader.page.words
        reader.submit(faces="20")
    actors = [line.split()[0] for line in reader.session.log[1:]]
    assert actors == ["Mara", "Mara", "Odo", "Pip", "Mara", "Mara", "Mara", "Odo", "Pip"]
    assert "defend" in reader.session.log[5]
    assert "The party wins Down: Guard and Ogre" in reader.page.words
    assert "wins" not in reader.submit().page.words
