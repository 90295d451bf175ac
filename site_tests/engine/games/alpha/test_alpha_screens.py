from rules_engine.tools.screens.request import Press
from site_tests.engine.reader import Reader


def test_a_hits_effect_is_offered_and_lasts_until_it_is_ended():
    reader = Reader("alpha.gm").press("Create", name="Brand").press("AddFoe", name="Orc")

    def take(action):
        reader.send(press=Press(**next(p for p in reader.page.presses if p["action"] == action)))
        return [each["effects"] for each in reader.state["characters"]]

    assert "Apply daze" not in reader.press("Strike", who="brand", faces="1 6").page.words
    assert "Apply daze to Orc" in reader.press("Strike", who="brand", faces="6 1 19 2").page.words
    assert take("ApplyEffect") == [[], ["daze"]]
    assert "Apply daze" not in reader.press("Strike", who="brand", faces="6 1 19 2").page.words
    reader.tap("Effects")
    assert take("EndEffect") == [[], []]


def test_no_effect_is_offered_on_a_foe_who_has_fallen():
    reader = Reader("alpha.gm").press("Create", name="Brand")
    reader.press("AddFoe", name="Rat", hit_points="1").press(
        "Strike", who="brand", faces="6 1 19 2"
    )
    assert "Rat is at 0 hp" in reader.page.words
    assert "Apply daze" not in reader.page.words


def test_a_foes_hit_is_coloured_as_bad_news():
    reader = Reader("alpha.gm").press("Create", name="Brand").press("AddFoe", name="Orc")
    for who, tone in (("Brand", "good"), ("Orc", "bad")):
        html = reader.press("Strike", who=who, faces="6 1 19 2").reply.html
        assert f'class="rb-verdict" data-tone="{tone}"' in html


def test_a_shape_is_never_overwritten_by_a_new_one_and_can_be_renamed_and_deleted():
    reader = Reader("alpha.gm").tap("Menu").tap("Body shapes").submit()
    assert "There is a shape called" in reader.submit(table="1-20 blob").page.words
    reader.press("SaveShape", was="Four legs", name="Wolf", table="1-20 fur", replaces="off")
    assert reader.state["shapes"] == [{"name": "Wolf", "table": "1-20 fur"}]
    assert reader.tap("Delete Wolf").state["shapes"] == []


def test_the_text_of_a_skill_or_a_spell_can_be_read_again_and_renamed():
    reader = Reader("alpha.sheet").press("Create", name="Brand").press("LearnSkill")
    reader.press("InventSpell", name="Zap", does="a spark leaps").tap("Brand Sheet")
    assert "Lockpicking: open locks with tools" in reader.page.words
    reader.press("RenameEntry", entry="the spell Zap", name="Jolt")
    assert "Jolt: a spark leaps" in reader.page.words


def test_regaining_hit_points_stays_chosen():
    reader = Reader("alpha.sheet").press("Create", name="Brand").press("Harm", points="5")
    assert reader.tap("Regain hp").submit().submit().state["characters"][0]["damage"] == 3


def test_spare_dice_after_a_miss_are_no_error():
    for reader in (
        Reader("alpha.attack").type(faces="1 6 19 2").press("real"),
        Reader("alpha.gm").press("Create", name="Brand").press("Strike", faces="1 6 19 2"),
    ):
        assert "ended before it needed 19 and 2" in reader.page.words
    assert "leaves “2” over" in Reader("alpha.check").type(faces="1 2").press("real").page.words
