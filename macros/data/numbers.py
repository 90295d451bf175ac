"""Reads the numbers in a data file's columns, as different countries write them, for sorting."""

import re
from collections.abc import Mapping
from unicodedata import normalize

from macros.data.table import DataFile
from rules_engine.dice.bands import looks_like_date
from rules_engine.errors import quoted

# The filled cells of one column, by row.
Column = Mapping[int, str]

_UNIT = r"(?: ?[^\W\d]{1,8}\.?| ?[$€£¥%])?"
_SIGN = r"(?:[$€£¥] ?)?[-+−]?"
_POINT = re.compile(rf"{_SIGN}(?:\d+|[1-9]\d{{0,2}}(?:[, ]\d{{3}})+)(?:\.\d+)?{_UNIT}")
_COMMA = re.compile(rf"{_SIGN}(?:\d+|[1-9]\d{{0,2}}(?:[. ]\d{{3}})+)(?:,\d+)?{_UNIT}")
_COPPERS = {"cp": 1, "sp": 10, "ep": 50, "gp": 100, "pp": 1_000}
_COIN = re.compile(r"(\d[\d,./]*) ?([csegp]p)\b")
_PRICE = re.compile(rf"(?:{_COIN.pattern}[ ,.+]{{0,3}}){{1,5}}")
_VULGAR = re.compile("[¼-¾⅐-⅞]")
_RANGE = re.compile(r"\d+ ?[-–] ?\d+")
_ROLLS = re.compile(r"(?:roll\W*)?\d*d(?:\d+|%|f)\b.*|roll", re.IGNORECASE)


def settle_numbers(data: DataFile) -> None:
    """Work out what each cell sorts by. Only a decimal comma in a semicolon file is rewritten."""
    columns = [
        {
            n: text
            for n, row in enumerate(data.rows)
            if isinstance(text := row.values[c], str) and text
        }
        for c in range(len(data.columns))
    ]
    for index, cells in enumerate(columns):
        _refuse_dates(data, index, cells)
    numbers = [
        {} if _ROLLS.fullmatch(name) else _numbers(cells)
        for name, cells in zip(data.columns, columns, strict=True)
    ]
    has_commas = any(_only(_COMMA, each, ",") for each in numbers)
    for index, cells in enumerate(columns):
        if _has_decimal_comma(data, index, numbers[index], has_commas):
            points = {row: _with_point(text) for row, text in numbers[index].items()}
            for row, text in numbers[index].items():
                if "," in text and data.delimiter == ";":
                    data.rows[row].values[index] = points[row]
            cells = {**cells, **points}
        if orders := orders_of(cells):
            data.orders[index] = orders


def orders_of(cells: Column) -> dict[int, float]:
    """What each cell of a column sorts by, if most are numbers. Mixed coins go by their worth."""
    orders = {row: n for row, text in cells.items() if (n := number_in(text)) is not None}
    coins = {
        row: _COIN.findall(text.lower())
        for row, text in cells.items()
        if _PRICE.fullmatch(text.lower())
    }
    if len(kinds := {coin for found in coins.values() for _, coin in found}) > 1:
        # A bare number among coins is taken to be of the kind that is usual.
        unit = _COPPERS["gp"] if "gp" in kinds else max(_COPPERS[kind] for kind in kinds)
        for row, found in coins.items():
            orders[row] = sum((number_in(n) or 0) * _COPPERS[coin] for n, coin in found) / unit
    return orders if 2 * len(orders) > len(cells) else {}


def _has_decimal_comma(data: DataFile, index: int, numbers: Column, elsewhere: bool) -> bool:
    """Whether a column writes 1.250,5 rather than 1,250.5."""
    comma, point = _only(_COMMA, numbers, ","), _only(_POINT, numbers, "")
    if data.delimiter != ";":
        return bool(comma) and not point
    if comma and point:
        row = next(row for row, text in numbers.items() if text == point)
        raise _refusal(
            data, index, row, f"mixes decimal points with commas, as in {quoted(comma)}."
        )
    if comma or point:
        return bool(comma)
    # Spreadsheets separate with semicolons where the comma is the decimal mark.
    for row, text in numbers.items():
        if not elsewhere and (mark := re.search(r"\d([.,])\d", text)):
            says = f"{quoted(text)} under {quoted(data.columns[index])} is sorted as thousands."
            data.note(data.rows[row].line, f"{says} For a decimal, drop or add a digit.")
            return mark[1] == "."
    return elsewhere


def _refuse_dates(data: DataFile, index: int, cells: Column) -> None:
    if any(map(_RANGE.fullmatch, cells.values())):
        for row in (row for row, text in cells.items() if looks_like_date(text)):
            raise _refusal(
                data, index, row, "looks like a range that a spreadsheet turned into a date."
            )


def _refusal(data: DataFile, index: int, row: int, cause: str) -> Exception:
    line, values = data.rows[row]
    return data.error(line, f"{quoted(values[index])} under {quoted(data.columns[index])} {cause}")


def _numbers(cells: Column) -> Column:
    """The cells that are numbers, if at least half are."""
    found = {row: t for row, t in cells.items() if _POINT.fullmatch(t) or _COMMA.fullmatch(t)}
    return found if 2 * len(found) >= len(cells) else {}


def _only(style: re.Pattern[str], numbers: Column, mark: str) -> str:
    """A number with this mark in it that can be read in one style alone."""
    other = _POINT if style is _COMMA else _COMMA
    return next((t for t in numbers.values() if mark in t and not other.fullmatch(t)), "")


def _with_point(text: str) -> str:
    return re.sub(r"(?<=\d)[. ](?=\d)", "", text).replace(",", ".")


def number_in(text: str) -> float | None:
    """The number that a cell starts with, for sorting: 1,200 gp, 1 200, $5, 2.5 lb or 1/2."""
    text = _VULGAR.sub(
        lambda mark: " " + normalize("NFKC", mark[0]).replace("⁄", "/"), text
    ).strip()
    if part := re.fullmatch(r"(?:(\d+) +)?([1-9])/([2-9]|1[026]) ?[^\d]{0,8}", text):
        return float(part[1] or 0) + int(part[2]) / int(part[3])
    found = re.fullmatch(r"[$€£¥]? ?([-+−]?\d+(?:[,\s]\d{3})*(?:\.\d+)?) ?[^\d]{0,8}", text)
    return float(re.sub(r"[,\s]", "", found[1]).replace("−", "-")) if found else None
