"""Each kit is made, built and played. The figures are worked out by hand from its pages."""

import json
import re

import pytest
import yaml

from macros.cli import main
from macros.html.tree import parse
from site_tests.books import ROOT, files_in, hand_over_tables
from site_tests.build.sheet_players import all_values, values
from site_tests.engine.reader import Reader
from site_tests.kits import KITS, site_of

SOURCES = ROOT / "macros/kits"


@pytest.fixture
def sheet(tmp_path_factory):
    """Opens a kit's sheet, as its built page has it."""

    def opened(kit):
        site = site_of(kit, tmp_path_factory.getbasetemp())
        hand_over_tables(site)
        page = parse((site / "sheet/index.html").read_text("utf-8"))
        (tool,) = (each for each in page.descendants() if each.attrs.get("data-tool") == "sheet")
        return Reader("dice.sheet", preset=json.loads(tool.attrs["data-preset"]), device="one")

    return opened


def entries(reader):
    return {each["key"]: each for each in reader.state["characters"][0]["entries"]}


def with_values(reader, **fields):
    for key, value in fields.items():
        assert reader.press(f"set-{key}", value=str(value)).reply.acted
    return reader


def picked(reader, rows, name):
    """Pick a row from the book, and give its id."""
    assert reader.press(f"add-{rows}", item=name).reply.acted
    return entries(reader)[rows]["items"][-1]["id"]


def rolled(reader, action, faces, **inputs):
    assert reader.press(action, faces=faces, **inputs).reply.acted
    return reader.reply.announce


def followed(reader, name, faces=""):
    roll = reader.state["characters"][0]["rolls"][-1]["id"]
    return rolled(reader, "FollowUp", faces, roll=roll, name=name)


def test_d20(sheet):
    ada = with_values(sheet("d20").press("Create", name="Ada"), calling="Wrecker", might=15)
    with_values(ada, grace=8, climb=1, armour="Cork jack", xp=12)
    assert values(ada, "level", "hp", "defence", "climb_mod") == [3, 14 + 10, 10 + 2 - 1, 2 + 3]
    assert "Failure" in rolled(ada, "roll-climb", "6")
    assert "Success" in followed(ada, "Spend luck", "7")
    gaff = picked(ada, "weapons", "Gaff")
    assert "Miss" in rolled(ada, "roll-weapons", "6", row=gaff)
    rolled(ada, "roll-weapons", "20 8 3", row=gaff)
    assert "Deal 11 damage" in ada.page.words
    assert values(with_values(ada, conditions_chilled="on"), "climb_mod", "luck") == [3, 2]
    assert "You are down" in with_values(ada, hp=0).reply.announce
    assert "Sinking 0 → 1" in rolled(ada, "do-cling-on", "9")
    rolled(ada, "do-catch-your-breath", "10")
    assert values(ada, "hp", "sinking", "rations", "conditions") == [10, 0, 2, 0]


def test_pool(sheet):
    ada = with_values(sheet("pool").press("Create", name="Ada"), job="Stoker", sinew=4, cheek=2)
    with_values(ada, bluff=1, brawl=1, stamps=4, strain=4, coat="on")
    assert values(ada, "wounds_max", "strain_max", "guard", "satchel_max") == [8, 5, 2, 3]
    rolled(ada, "roll-weapons", "5 6 5 1 2", row=picked(ada, "weapons", "Sandbag"))
    assert "Wounds dealt: 4" in ada.page.words
    assert "Failure" in rolled(ada, "roll-bluff", "1 2 4")
    said = followed(ada, "Dig deep", "5 3")
    assert "Success" in said
    assert "You crack" in said
    assert values(ada, "strain", "cheek", "wounds") == [0, 1, 0]
    assert values(with_values(ada, strain=5), "strain", "wounds") == [0, 1]
    assert "out of the fight" in with_values(ada, wounds=8).reply.announce
    assert values(ada.press("do-shore-leave"), "wounds", "cheek") == [0, 2]


def test_moves(sheet):
    ada = with_values(sheet("moves").press("Create", name="Ada"), stout=2, odd=-1, lessons=4)
    assert "Miss" in rolled(with_values(ada, favours=1), "roll-stout", "1 2")
    assert values(ada, "lessons", "favours_max") == [5, 3]
    assert "At a price" in followed(ada, "Call in a favour")
    assert values(ada, "lessons", "favours", "favours_max") == [4, 0, 2]
    assert "Miss" in rolled(ada, "do-read-the-signs", "3 4")
    rolled(ada, "roll-tools", "4 4 6", row=picked(ada, "tools", "Billhook"))
    assert "Deal 7" in ada.page.words
    promise = entries(ada.press("add-promises", name="Mend the stile"))["promises"]["items"][0]
    ada.press("set-promises-progress_ticks", row=promise["id"], value="11")
    assert "At a price" in rolled(ada, "roll-promises-progress", "3 4", row=promise["id"])
    assert "You fall" in with_values(ada, pluck=0).reply.announce
    rolled(ada, "do-sit-by-a-fire", "3")
    with_values(ada, conditions_weary="on")
    assert values(ada, "pluck", "forfeits", "stout") == [3, 1, 1]


def test_percentile(sheet):
    ada = with_values(sheet("percentile").press("Create", name="Ada"), dodge=44, aim=70, cases=5)
    for face, verdict in [("44", "Exemplary"), ("43", "Success"), ("55", "Blunder")]:
        assert verdict in rolled(ada, "roll-dodge", face)
    assert "Failure" in rolled(ada, "roll-dodge", "45")
    assert "Success" in followed(ada, "Work late", "1")
    rolled(ada, "roll-weapons", "66 10 2", row=picked(ada, "weapons", "Rook rifle"))
    assert "Deal 12 damage" in ada.page.words
    ada.press("set-equipment-worn", row=picked(ada, "equipment", "Greatcoat"), value="on")
    assert "You are injured" in ada.press("do-take-a-blow", amount="7").reply.announce
    assert values(ada, "hp", "dodge", "overtime") == [12 - (7 - 1), 34, 4]
    assert "You bolt" in rolled(with_values(ada, composure=4), "do-keep-calm", "61 4")
    assert values(ada, "composure", "will", "black_marks") == [6, 50, 1]


def is_a_wader(has):
    pairs = ["climb haul", "sneak tinker", "lore notice", "parley rally"]
    dots = sorted([has[skill] for skill in pair.split()] for pair in pairs)
    return dots == [[0, 0]] * 3 + [[1, 1]] and has["hp"] >= 10 and 3 <= has["purse"] <= 18


def is_a_courier(has):
    return has["sinew"] + has["craft"] + has["cheek"] == 8 and has["satchel"] <= has["satchel_max"]


def is_a_warden(has):
    return sorted([has["stout"], has["kind"], has["odd"]]) == [-1, 1, 2]


def is_a_clerk(has):
    tracks = [has["hp"], has["composure"]] == [has["body"] / 5, has["will"] / 5]
    return tracks and 3 <= has["locks"] - has["hands"] // 2 <= 50


@pytest.mark.parametrize(
    ("kit", "chosen", "carried", "is_legal"),
    [
        ("d20", "calling", ["weapons", "charms"], is_a_wader),
        ("pool", "job", ["weapons", "satchel"], is_a_courier),
        ("moves", "trade", ["tools", "promises"], is_a_warden),
        ("percentile", "post", ["weapons", "equipment"], is_a_clerk),
    ],
)
def test_a_rolled_character_is_whole_and_legal(sheet, kit, chosen, carried, is_legal):
    pages = "".join(path.read_text("utf-8") for path in (SOURCES / kit).rglob("*.md"))
    for seed in range(6):
        reader = sheet(kit).press("RollUp", seed=seed)
        own = entries(reader)
        items = [item["name"] for key in carried for item in own[key]["items"]]
        assert len(items) == len(carried)
        for name in (reader.state["characters"][0]["name"], own[chosen]["text"], *items):
            assert f"| {name} |" in pages
        assert is_legal(all_values(reader))


@pytest.mark.parametrize("kit", KITS)
def test_a_kit_s_foes_can_be_rolled_and_it_types_no_chance(tmp_path_factory, kit):
    page = (site_of(kit, tmp_path_factory.getbasetemp()) / "foes/index.html").read_text("utf-8")
    foes = yaml.safe_load((SOURCES / kit / "docs/foes.yml").read_bytes())
    for roll in (each["desc"].partition(",")[0] for foe in foes for each in foe["actions"]):
        assert re.search(rf'class="rb-dice[^>]*>{re.escape(roll.partition(" harm")[0])}<', page)
    for path in (SOURCES / kit).rglob("*.md"):
        assert not re.search(r"\d ?(%|per ?cent)", path.read_text("utf-8"))


def test_a_kit_has_the_plain_starter_s_plumbing_and_none_of_its_pages(tmp_path, tmp_path_factory):
    assert main(["new", str(tmp_path)]) == 0
    plain, kit = files_in(tmp_path), site_of("d20", tmp_path_factory.getbasetemp()).parent
    assert not (kit / "docs/gear.csv").exists()
    for name in plain.keys() - {"docs/gear.csv", "docs/index.md", "mkdocs.yml"}:
        assert (kit / name).read_bytes() == plain[name]


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("D20", "The Long Ebb"),
        ("Dice Pool", "Thunderpost"),
        ("dice-pool", "Thunderpost"),
        ("d100", "Room Nine"),
    ],
)
def test_a_kit_goes_by_what_people_call_it(tmp_path, name, title):
    assert main(["new", str(tmp_path), "--kit", name]) == 0
    assert (tmp_path / "mkdocs.yml").read_text("utf-8").startswith(f'site_name: "{title}"')


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["game", "--kit", "cards"], "d20, pool, moves, percentile"),
        (["game", "--kit", ""], "d20, pool, moves, percentile"),
        (["--from", ".", "--kit", "d20"], "cannot go with --from"),
    ],
)
def test_a_refusal_writes_nothing(tmp_path, monkeypatch, capsys, arguments, says):
    monkeypatch.chdir(tmp_path)
    assert main(["new", *arguments]) == 2
    assert says in capsys.readouterr().err
    assert files_in(tmp_path) == {}


def test_the_manual_s_game_is_the_kit():
    """Its pages include the kit's. Its data is a copy, since that must be within the book."""
    kit, shown = files_in(SOURCES / "moves/docs"), files_in(ROOT / "docs/manual/nether-wend")
    assert kit.keys() == shown.keys()
    for name, content in shown.items():
        assert content == kit[name] or f'"macros/kits/moves/docs/{name}"'.encode() in content
