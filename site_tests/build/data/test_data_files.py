import pytest

from macros.data.files import read_data
from macros.data.numbers import number_in
from macros.data.table import cell_text
from macros.problems import BookError
from site_tests.build.written import Written

CLEAN = "Item,Weight,Note\nÉpée,1.5,Sharp – very\nRope,10,no\n"
TABLE = [
    {"Item": "Épée", "Weight": "1.5", "Note": "Sharp – very"},
    {"Item": "Rope", "Weight": "10", "Note": "no"},
]
SEMICOLONS = CLEAN.replace(",", ";")
SAVED = {
    "clean": CLEAN.encode(),
    "semicolons": SEMICOLONS.encode(),
    "tabs": CLEAN.replace(",", "\t").encode(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "utf-16 unmarked": CLEAN.encode("utf-16-be"),
    "windows": CLEAN.encode("cp1252"),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "blank rows": ("\n" + CLEAN.replace("\n", "\n,,\n\n")).encode(),
    "title": f"My gear\n\n{CLEAN}".encode(),
    "padded title": f"My gear;;\n{SEMICOLONS}".encode(),
    "decimal commas": SEMICOLONS.replace("1.5", "1,5").encode(),
    "spaces": f"My gear\n{CLEAN}".replace(",", ", ").encode(),
    "header again": CLEAN.replace("Rope", "ITEM,weight,Note\nRope").encode(),
    "fenced": f"```csv\n{CLEAN}```\n".encode(),
    "declared separator": f"sep=;\n{SEMICOLONS}".encode(),
}


def load(tmp_path, name, content, encoding=""):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_data(tmp_path / name, name, encoding)


def read(*arguments):
    data = load(*arguments)
    return [dict(zip(data.columns, row.values, strict=True)) for row in data.rows]


@pytest.mark.parametrize("way", SAVED)
def test_however_it_was_saved_it_is_the_same_table(tmp_path, way):
    assert read(tmp_path, "gear.csv", SAVED[way]) == TABLE


@pytest.mark.parametrize("name", ["gear.yml", "gear.json"])
def test_a_fence_round_the_file_is_left_out(tmp_path, name):
    assert read(tmp_path, name, '\n~~~\n[{"name": "Rope"}]\n~~~') == [{"name": "Rope"}]


def test_yaml_stays_as_typed(tmp_path):
    rows = read(tmp_path, "gear.yml", "- name: no\n  code: 010\n  time: 1:30\n")
    assert rows == [{"name": "no", "code": "010", "time": "1:30"}]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "d6,Loot\n1-2,Gold\n03-Jun,Gem\n", "a.csv:3: .*turned into a date"),
        ("a.csv", "Item;Cost\nA;1,5\nB;2.5\n", "a.csv:3: .*mixes decimal"),
        ("a.csv", "Item,Cost\nA,1\nB,2\nC,1,5\n", "a.csv:4: .*3 cells"),
        ("a.csv", "```\nItem,Cost\nA,1\nB,2\nC,1,5\n```", "a.csv:5: .*3 cells"),
        ("a.csv", 'Item,Cost\nA,1\n"B,2\nC,3\n', "a.csv:3: .*not closed"),
        ("a.csv", "Name\nSword,long\nRope\nAxe\n", "a.csv:2: .*2 cells"),
        ("a.json", '[{"a": 1},\n{"a" 2}]', "a.json:2: This is not JSON"),
        ("a.json", '[{"a": 1},\n{"a": 2},]', "a.json:2: This is not JSON.*no comma before"),
        ("a.json", '[{"a": 1}]\n\n# Gear', "a.json:3: This is not JSON.*no comments"),
        ("a.json", '[{"a": "}"},\n{"a": 1, "A": 2}]', "a.json:2: .*same name twice"),
        ("a.csv", b"PK\x03\x04", "Save it as CSV"),
        ("a.csv", "Item,Cost\n" + "A,1\n" * 5001, "at most 5,000 rows"),
        ("a.csv", "x" * 2_000_001, "at most 2,000,000 bytes"),
        ("a.yml", "- name: A\n  wounds: Any: 4\n", "a.yml:2: .*quotation marks"),
        ("a.yml", "- &a {name: A}\n- *a\n", "Aliases"),
    ],
    ids=range(15),
)
def test_what_is_ambiguous_names_file_row_and_cause(tmp_path, name, content, message):
    with pytest.raises(BookError, match=message):
        read(tmp_path, name, content)


def test_cells_sort_by_the_number_that_they_show():
    cells = ("1,200 gp", "1 200", "$5", "−2.5 lb", "1d6", "1/2", "1 1/4 lb", "80/320")
    assert [number_in(cell) for cell in cells] == [1200, 1200, 5, -2.5, None, 0.5, 1.25, None]


@pytest.mark.parametrize(
    ("name", "content", "table"),
    [
        (
            "a.csv",
            "Omen\nA crow\nRain, then hail, at dusk\nBells, far off\nSilence",
            [["Omen"], ["A crow"], ["Rain, then hail, at dusk"], ["Bells, far off"], ["Silence"]],
        ),
        (
            "a.csv",
            "Omen\nRain, then hail\nBells, far off",
            [["Omen"], ["Rain, then hail"], ["Bells, far off"]],
        ),
        ("a.csv", "Name\nAda\nBo, Junior\nCy", [["Name"], ["Ada"], ["Bo, Junior"], ["Cy"]]),
        ("a.csv", "d4,\n1-3,Fog\n4,Hail", [["d4", ""], ["1-3", "Fog"], ["4", "Hail"]]),
        ("a.csv", "Item,\nRope,1\nAxe,2", [["Item", ""], ["Rope", "1"], ["Axe", "2"]]),
        ("a.csv", "Name\nReed, Ada\nMoss, Bo", [["Name"], ["Reed, Ada"], ["Moss, Bo"]]),
        (
            "a.csv",
            "Loot\nAxe, 9 gp\nBow, 4 gp\nPot, 1 sp",
            [["Loot"], ["Axe, 9 gp"], ["Bow, 4 gp"], ["Pot, 1 sp"]],
        ),
        ("a.csv", "Loot\nAxe,9 gp\nBow,4 gp", [["Loot", ""], ["Axe", "9 gp"], ["Bow", "4 gp"]]),
        ("a.csv", "Hat,\nCap,red\nHood,grey", [["Hat", ""], ["Cap", "red"], ["Hood", "grey"]]),
        ("a.csv", "d4\n1-3, Fog\n4, Hail", [["d4", ""], ["1-3", "Fog"], ["4", "Hail"]]),
        ("a.csv", "Skies,\n1d4,Sky\n1-4,Fog", [["1d4", "Sky"], ["1-4", "Fog"]]),
        ("a.csv", "Foes,\nName,Kind\nImp,Fiend", [["Name", "Kind"], ["Imp", "Fiend"]]),
        ("a.csv", ",Bow\nHide,1", [["", "Bow"], ["Hide", "1"]]),
        ("a.csv", 'Move,On\nCut,"5,6"\nStab,6', [["Move", "On"], ["Cut", "5,6"], ["Stab", "6"]]),
        ("a.csv", "GP/DAY,MacBeth,pH\n1,2,3", [["GP/DAY", "MacBeth", "pH"], ["1", "2", "3"]]),
        ("a.yml", "- on: 5,6\n- ON: 6", [["on"], ["5,6"], ["6"]]),
        ("a.yml", "Imp:\n  hp: 1\nOx: {hp: 9}", [["Name", "hp"], ["Imp", "1"], ["Ox", "9"]]),
        ("a.yml", "Imp:\n  hp: 1", [["Name", "hp"], ["Imp", "1"]]),
        ("a.yml", "foes:\n  Imp: {hp: 1}", [["Name", "hp"], ["Imp", "1"]]),
        ("a.yml", "---\n- hp: 1\n---\nhp: 2\n---\n", [["hp"], ["1"], ["2"]]),
        ("a.json", '[\n\t{"a": "\\ud83c\\udfb2", "b": 1.50}]', [["a", "b"], ["🎲", "1.50"]]),
        ("a.json", '[{"a": true}]', [["a"], ["true"]]),
    ],
)
def test_no_row_is_lost_and_all_stays_as_typed(tmp_path, name, content, table):
    data = load(tmp_path, name, content)
    assert [data.columns, *(row.values for row in data.rows)] == table


@pytest.mark.parametrize(
    ("content", "shown", "orders"),
    [
        ("A;B\na;2.400\nb;7", ["2.400", "7"], [2400, 7]),
        ("A;B\na;0,375\nb;2,400", ["0.375", "2.400"], [0.375, 2.4]),
        ("A;B\na;1.000,5 kg\nb;2.000 kg", ["1000.5 kg", "2.000 kg"], [1000.5, 2000]),
        ("A;B\na;0.375\nb;2.400", ["0.375", "2.400"], [0.375, 2.4]),
        ("A;B\n0,5;2,400\n1;7", ["2.400", "7"], [2.4, 7]),
        ("A;B\na;2,400\nb;7", ["2,400", "7"], [2400, 7]),
        ("A\tB\na\t0,5\nb\t7", ["0,5", "7"], [0.5, 7]),
        ('A,B\na,"2,400"\nb,2.400', ["2,400", "2.400"], [2400, 2.4]),
    ],
)
def test_what_a_number_sorts_by_is_apart_from_how_it_is_shown(tmp_path, content, shown, orders):
    data = load(tmp_path, "a.csv", content)
    assert ([row.values[1] for row in data.rows], [*data.orders[1].values()]) == (shown, orders)


@pytest.mark.parametrize(("word", "encoding"), [("Żagiel", "cp1250"), ("Fléau", "mac_roman")])
def test_another_encoding_is_named_in_the_log_and_can_be_given(tmp_path, word, encoding):
    saved = f"Item,Price\n{word},1\n".encode(encoding)
    (note,) = load(tmp_path, "a.csv", saved).notes
    assert (note.line, "Windows-1252" in note.message, "encoding=" in note.message) == (2, 1, 1)
    page = Written(tmp_path, f'{{{{ table("a.csv", encoding="{encoding}") }}}}', {"a.csv": saved})
    assert (word in page.root.text, page.book.problems()) == (True, [])


def test_stat_blocks_show_headers_as_typed_and_match_them_in_any_case(tmp_path):
    files = {
        "a.csv": "NAME,kind,XP/HD\nImp,Fiend,5\n",
        "own.html": '{{ stats["Xp/hd"] }}!',
        "twice.csv": "Item,item\nA,1\n",
    }
    calls = ('"a.csv", "imp"', '"a.csv", template="own.html"', '"twice.csv"')
    page = Written(tmp_path, "\n\n".join(f"{{{{ stat_block({c}) }}}}" for c in calls), files)
    assert page.root.text == "Imp Fiend XP/HD 5 5!"
    assert page.faults == ["1: Two columns are called “item”."]


def test_a_yaml_list_reads_as_words(tmp_path):
    (row,) = read(tmp_path, "a.yml", '- attacks: [Bite, "Howl, 30 ft"]')
    assert cell_text(row["attacks"]) == "Bite; Howl, 30 ft"


@pytest.mark.parametrize("name", ["gear.json", "gear.yml"])
def test_null_is_an_empty_cell(tmp_path, name):
    text = '[{"name": "Null", "cost": null, "tags": ["a", null], "note": "null"}, null]'
    assert read(tmp_path, name, text) == [
        {"name": "Null", "cost": "", "tags": ["a"], "note": "null"}
    ]


@pytest.mark.parametrize(
    ("top", "columns"),
    [
        ("Name,Damage,,Cost\n,Small,Large,", ["Name", "Damage Small", "Damage Large", "Cost"]),
        (
            "Weapon,Damage,,Shop\nName,S,L,Cost",
            ["Weapon Name", "Damage S", "Damage L", "Shop Cost"],
        ),
        ("Name,Small,Large,Cost\n,,,(gp)", ["Name", "Small", "Large", "Cost (gp)"]),
    ],
)
def test_a_header_of_two_rows_is_joined(tmp_path, top, columns):
    data = load(tmp_path, "gear.csv", f"{top}\nAxe,1d4,1d6,5\nBow,1d6,1d8,30\n")
    assert (data.columns, [row.line for row in data.rows]) == (columns, [3, 4])
    assert "another row of the header" in data.notes[0].message


def test_a_first_row_without_figures_is_still_a_row(tmp_path):
    assert (
        len(read(tmp_path, "foes.csv", "Name,HP,AC\nGhost,none,special\nImp,3,12\nElf,5,13")) == 3
    )
