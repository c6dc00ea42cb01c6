"""The arithmetic of a report: whole numbers, the four operations, `min`, `max`, comparisons and a choice."""

import ast
import operator
from collections.abc import Callable, Mapping
from functools import cache
from typing import TypeAlias

Figures: TypeAlias = Mapping[str, int]
Formula: TypeAlias = Callable[[Figures], int]


class SenselessError(ArithmeticError):
    """With these figures the report would speak of half a seat, or take more than there is."""


def _less(whole: int, part: int) -> int:
    if part > whole:
        raise SenselessError
    return whole - part


def _shared(whole: int, parts: int) -> int:
    if not parts or whole % parts:
        raise SenselessError
    return whole // parts


_OPERATIONS: dict[object, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: _less,
    ast.Mult: operator.mul,
    ast.Div: _shared,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    "min": min,
    "max": max,
}


@cache
def formula(written: str) -> Formula:
    return _compiled(ast.parse(written, mode="eval").body)


def _compiled(node: ast.expr) -> Formula:
    match node:
        case ast.Constant(int(number)):
            return lambda _: number
        case ast.Name(name):
            return operator.itemgetter(name)
        case ast.BinOp(left, sign, right) | ast.Compare(left, [sign], [right]):
            return _combined(_OPERATIONS[type(sign)], _compiled(left), _compiled(right))
        case ast.Call(ast.Name(name), [left, right]):
            return _combined(_OPERATIONS[name], _compiled(left), _compiled(right))
        case ast.IfExp():
            holds, then, otherwise = map(_compiled, (node.test, node.body, node.orelse))
            return lambda figures: then(figures) if holds(figures) else otherwise(figures)
    raise ValueError(f"a report cannot work out {ast.unparse(node)}")


def _combined(operation: Callable[[int, int], int], left: Formula, right: Formula) -> Formula:
    return lambda figures: operation(left(figures), right(figures))
