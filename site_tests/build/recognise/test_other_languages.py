"""The dice and tables of a book that is not in English."""

import markdown
import pytest

from macros.hosts.extension import RollbookExtension
from macros.html.tree import parse
from macros.problems import Level
from rules_engine.language import speaking
from site_tests.build.written import EXTENSIONS, Rolled, Written, pipes

FOUR = " / 1, Teer / 2, Salz / 3, Rauch / 4, Fisch"
LIST = "1. Teer\n2. Salz\n3. Rauch\n4. Fisch\n"


def written(folder, tag, text, files=None):
    return Written(folder, text, files, meta={"lang": tag})


def rolled(page, faces, number=0):
    with speaking(page.book.pages["index.md"].language):
        return page.tables[number].roll(faces)


@pytest.mark.parametrize(
    ("tag", "text", "faces"),
    [
        *(
            ("de", pipes(f"{head}, Geruch" + FOUR), "3")
            for head in ("W4", "1w4", "Wurf (W4)", "Wurf", "Ergebnis", 'Nr. {dice="W4"}')
        ),
        ("de", pipes("W7, Geruch / bis 2, Teer / 3 bis 5, Rauch / 6 oder mehr, Salz"), "5"),
        ("de", pipes("W44, Geruch / 11-24, Teer / 31-44, Rauch"), "3 1"),
        ("de", pipes("W4/W6, 1-3, 4-6 / 1-2, Teer, Salz / 3-4, Rauch, Fisch"), "3 1"),
        (
            "de",
            "Es stinkt. Würfle 1W4 auf der folgenden Tabelle.\n\n" + pipes("Nase, Geruch" + FOUR),
            "3",
        ),
        ("de", f"Würfle einen W4:\n\n{LIST}", "3"),
        ("de", "Gerüche (W6)\n\n- 1 bis 2 Teer\n- 3 bis 5 Rauch\n- ab 6 Salz\n", "4"),
        (
            "fr",
            "Lancez 2d6 :\n\n- 6 ou moins : Teer\n- 7 à 9 : Rauch\n- 10 ou plus : Salz\n",
            "4 4",
        ),
        ("fr", pipes("Jet de dé, Odeur" + FOUR), "3"),
        ("tr", "Koku için 1z4 atın ve çizelgeye bakın.\n\n" + pipes("Burun, Koku" + FOUR), "3"),
        ("ru", "Пахнет. Бросьте 1к4 по таблице.\n\n" + pipes("Нос, Запах" + FOUR), "3"),
        ("pl", pipes("4k6k3, Zapach / do 9, Teer / od 10 do 12, Rauch / od 13, Salz"), "1 4 4 4"),
    ],
)
def test_it_rolls(tmp_path, tag, text, faces):
    page = written(tmp_path, tag, text)
    assert (rolled(page, faces), page.said(Level.NOTE), page.faults) == ("Rauch", [], [])


@pytest.mark.parametrize(
    ("tag", "text"),
    [
        ("en", pipes("W4, Smell" + FOUR)),
        ("de", pipes("Trefferwürfel (W4), Gabe" + FOUR)),
        ("de", pipes("Stufe (W4), Gabe" + FOUR)),
        ("fr", pipes("Dés de vie (d4), Don" + FOUR)),
        ("de", "Je nach Wunde:\n\n" + pipes("," + FOUR)),
        (
            "de",
            "Wer in der Nacht verletzt wurde, liest hier die Zahl seiner Wunden ab:\n\n"
            + pipes("," + FOUR),
        ),
        ("de", f"Würfle 1W4, dann:\n\n{LIST}"),
        ("de", f"Würfle 1W4 für die Initiative:\n\n{LIST}"),
        ("de", "Die Wachen machen W4 Schaden.\n\n" + pipes("#, Ort" + FOUR)),
    ],
)
def test_it_is_looked_up(tmp_path, tag, text):
    page = written(tmp_path, tag, text)
    assert (page.tables, page.faults) == ([], [])


def test_dice_in_a_cell_are_rolled_only_if_they_count_something(tmp_path):
    page = written(
        tmp_path, "de", pipes("W4, Fund / 1-2, 1W4 Ratten / 3, 1W6 Schaden / 4, Wirf 1W6 Würfel")
    )
    assert [rolled(page, faces) for faces in ("1 2", "3", "4")] == [
        "2 (1W4) Ratten",
        "1W6 Schaden",
        "Wirf 1W6 Würfel",
    ]


def test_a_row_leads_on_in_the_books_words(tmp_path):
    text = pipes(
        "W4, Fund / 1, Teer / 2, Salz / 3, Würfle zweimal"
        " / 4, Wirf zweimal auf der Tabelle [Geruch](#geruch)"
    )
    page = written(tmp_path, "de", f"{text}## Geruch\n\n" + pipes("W4, Geruch" + FOUR))
    rolled(page, "3 1 2")
    assert all(each in page.tables[0].shown.text for each in ("Teer", "Salz"))
    rolled(page, "4 3 4")
    assert all(each in page.tables[0].shown.text for each in ("Rauch", "Fisch"))


def test_dice_with_the_pages_own_letter_are_checked_and_reported_in_english(tmp_path):
    page = written(tmp_path, "de", "Es sind 99999W6.\n\n" + pipes("W6, Geruch" + FOUR))
    assert [each.partition(". ")[0] for each in page.said(Level.WARNING)] == [
        "1: “99999W6” cannot be rolled",
        "8: No row covers 5, 6.",
    ]


def test_a_tables_anchor_does_not_depend_on_the_catalogue(tmp_path):
    text = "## Koku (z4)\n\n" + pipes("," + FOUR)
    (before,), (after,) = (written(tmp_path / tag, tag, text).tables for tag in ("en", "tr"))
    assert (after.title, after.anchor) == ("Koku", before.anchor)


def test_obsidians_dice(tmp_path):
    assert written(tmp_path, "de", "Es kommen `dice: 2W6|nodice` Ratten.").dice == ["2W6"]


def test_a_move_and_a_data_file(tmp_path):
    move = '{{ move("Fuir", "2k6", {"do 6": "Nie", "od 7 do 9": "Może", "10 lub więcej": "Tak"}) }}'
    page = written(
        tmp_path,
        "pl",
        move + '\n\n{{ table("t.csv") }}',
        {"t.csv": "Zapachy\n2k4,Zapach\n2 do 4,Teer\n5 lub więcej,Rauch\n"},
    )
    assert (rolled(page, "2 3"), page.faults) == ("Rauch", [])
    assert "41,7" in page.root.text


def test_a_table_is_reached_from_a_page_in_another_language(tmp_path):
    polish = pipes("k4, Zapach / do 2, 1k4 szczury / 3, Sól / 4, Rzuć dwa razy")
    book = written(tmp_path, "pl", f"# Zapachy\n\n{polish}").book
    text = pipes("d2, Find / 1, Tar / 2, [Smells](../#zapachy)")
    book.list_page("en.md", "en/", text, {})
    page = book.open("en.md", "en/", text, {})
    extensions = [*EXTENSIONS, RollbookExtension(book, lambda *_: page)]
    root = parse(book.complete(markdown.markdown(text, extensions=extensions)))
    table = Rolled(next(each for each in root.descendants() if each.has_class("rb-random")))
    table.roll("2 4 3 1 2")
    assert all(each in table.shown.text for each in ("Sól", "2 (1d4) szczury"))


@pytest.mark.parametrize(
    ("tag", "dice", "button"),
    [
        ("fi", "d4", "Roll d4"),
        ("fi", "n4", "Roll n4"),
        ("ru", "д4", "Roll д4"),
        ("fi", "Heitto", "Roll n4"),
    ],
)
def test_dice_have_the_letter_that_the_book_writes(tmp_path, tag, dice, button):
    assert written(tmp_path, tag, pipes(f"{dice}, Haju" + FOUR)).all("rb-roll")[0].text == button
