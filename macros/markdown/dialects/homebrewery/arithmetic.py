"""Works out the sums in a brew's variables, such as `signed(floor((str - 10) / 2))`."""

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping
from typing import Any

_Value = float | str
_NAME = re.compile(r"(?<![\w.])[^\W\d]\w*+(?: +\w++)*+(?! *\()")
_LONGEST = 200
_NUMERALS = dict(
    zip(
        "M CM D CD C XC L XL X IX V IV I".split(),
        (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1),
        strict=True,
    )
)


def worked_out(formula: str, value_of: Callable[[str], str | None]) -> str | None:
    """What a formula comes to, or None if it cannot be worked out."""
    if len(formula) > _LONGEST:
        return None
    try:
        numbers = _NAME.sub(lambda name: f"({float(value_of(name[0]) or '')})", formula)
        return _written(_value(ast.parse(numbers.replace("^", "**"), mode="eval").body))
    except (ArithmeticError, LookupError, SyntaxError, TypeError, ValueError):
        return None


def _value(node: ast.expr) -> _Value:
    match node:
        case ast.Constant(int() | float() as number):
            return float(number)
        case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
            return float(_value(operand)) * (-1 if isinstance(sign, ast.USub) else 1)
        case ast.BinOp(left, sign, right):
            return _OPERATORS[type(sign)](float(_value(left)), float(_value(right)))
        case ast.Call(ast.Name(name), [argument], []):
            return _called(name, float(_value(argument)))
    raise ValueError


def _called(name: str, number: float) -> _Value:
    result = _FUNCTIONS[re.sub("(?:Upper|Lower|Caps)$", "", name)](number)
    return _written(result).lower() if name.endswith("Lower") else result


def _written(value: _Value) -> str:
    return value if isinstance(value, str) else f"{value + 0:.12g}"


def _roman(number: float) -> str:
    if not 0 < number < 4000:
        raise ValueError
    numerals = ""
    for letters, worth in _NUMERALS.items():
        times, number = divmod(number, worth)
        numerals += letters * int(times)
    return numerals


def _letters(number: float) -> str:
    """A for 1, and AA for 27."""
    before, last = divmod(int(number) - 1, 26)
    return _letters(before) + chr(ord("A") + last) if number >= 1 else ""


_OPERATORS: Mapping[type[Any], Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
}
_FUNCTIONS: Mapping[str, Callable[[float], _Value]] = {
    # As in JavaScript, a half goes up.
    "round": lambda number: math.floor(number + 0.5),
    "floor": math.floor,
    "ceil": math.ceil,
    "abs": abs,
    "sign": lambda number: "-" if number < 0 else "+",
    "signed": lambda number: "+" * (number >= 0) + _written(number),
    "toRomans": _roman,
    "toChar": _letters,
    # Figures suit a book in any language.
    "toWords": _written,
}
