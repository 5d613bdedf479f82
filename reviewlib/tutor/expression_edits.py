"""Slips inside an expression, each as the edit that would undo it."""

import ast
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import combinations
from typing import Any

import numpy as np

from reviewlib.tutor.edits import (
    CERTAIN,
    INDEXERS,
    Code,
    Edit,
    but,
    fill,
    name_of,
    quoted,
    replaced,
    slip,
    variable,
)
from reviewlib.tutor.program import SAFE_BUILTINS, is_safe_attribute

OPERATORS: dict[type, tuple[str, list[type]]] = {
    ast.Add: ("adds", [ast.Sub, ast.Mult, ast.Div, ast.BitOr]),
    ast.Sub: ("subtracts", [ast.Add, ast.Mult, ast.Div]),
    ast.Mult: ("multiplies", [ast.Div, ast.Add, ast.Sub, ast.Pow, ast.MatMult]),
    ast.Div: ("divides", [ast.Mult, ast.FloorDiv, ast.Sub, ast.Mod]),
    ast.FloorDiv: ("divides and rounds down", [ast.Div, ast.Mod, ast.Mult]),
    ast.Mod: ("takes a remainder", [ast.FloorDiv, ast.Div]),
    ast.Pow: ("raises to a power", [ast.Mult]),
    ast.MatMult: ("takes a dot product", [ast.Mult]),
    ast.BitXor: ("uses `^`, which in Python is not a power,", [ast.Pow]),
    ast.BitAnd: ("asks for both conditions", [ast.BitOr]),
    ast.BitOr: ("asks for either condition", [ast.BitAnd]),
    ast.And: ("asks for both conditions", [ast.Or]),
    ast.Or: ("asks for either condition", [ast.And]),
}
ON_A_TIE = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt}
COMPARISONS = [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq]
MEMBERSHIP = {ast.In: ast.NotIn, ast.NotIn: ast.In, ast.Is: ast.Eq, ast.IsNot: ast.NotEq}
INFINITIES = {np.inf: "np.inf", -np.inf: "-np.inf"}
RELATED = [
    "sum mean max min len size count_nonzero median prod cumsum var std",
    "maximum minimum max min", "argmax argmin argsort max min sort", "zeros ones empty",
    "zeros_like ones_like", "eye ones", "log log2 log10 log1p exp sqrt abs square", "any all sum",
    "floor ceil round int float", "lower upper", "append extend add update",
    "sorted reversed list set",
    "dot multiply outer", "vstack hstack column_stack concatenate", "split array_split",
    "inv pinv", "nan inf", "keys values items", "comb perm", "strip split", "get setdefault",
    "logical_and logical_or", "startswith endswith", "where flatnonzero",
]  # fmt: skip
MEANINGS = {
    "sum": "the total", "mean": "the mean", "max": "the largest value", "min": "the smallest value",
    "len": "the number of entries", "size": "the number of entries", "var": "the variance",
    "std": "the standard deviation", "count_nonzero": "a count", "cumsum": "running totals",
    "argmax": "the position of the largest", "argmin": "the position of the smallest",
    "maximum": "the larger of each pair", "minimum": "the smaller of each pair",
    "argsort": "positions in sorted order", "sort": "values in sorted order", "zeros": "zeros",
    "ones": "ones", "log": "the natural logarithm", "log2": "the logarithm to base 2",
    "log10": "the logarithm to base 10", "sqrt": "the square root", "abs": "the absolute value",
}  # fmt: skip
REDUCTIONS = "sum mean max min std var norm"
# Functions, the settings that a call of one may lack, and the fault.
SETTINGS = [
    (f"{REDUCTIONS} cumsum any all", "axis=0", "works along the wrong axis"),
    (f"{REDUCTIONS} cumsum any all", "axis=1", "works along the wrong axis"),
    (REDUCTIONS, "keepdims=True", "loses an axis that is needed to line it up"),
    (REDUCTIONS, "axis=1, keepdims=True", "gives one number in all, where each row needs its own"),
    ("sorted sort", "reverse=True", "sorts in the opposite order"),
    ("enumerate", "start=1", "starts counting in the wrong place"),
    ("argsort", "kind='stable'", "may reorder equal values"),
    (
        "zeros_like ones_like empty_like array full zeros",
        "dtype=float",
        "can be an array of integers, which cuts off fractions",
    ),
]


def expression_edits(code: Code, constants: list) -> Iterator[Edit]:
    """`constants` are the solution's own, which are worth trying in place of the reader's."""
    for node in code.nodes:
        if isinstance(node, ast.BinOp | ast.AugAssign | ast.BoolOp):
            yield from _operators(node)
        if isinstance(node, ast.Compare):
            yield from _comparisons(node)
        if isinstance(node, ast.Attribute | ast.Name):
            yield from _functions(node, code)
        if isinstance(node, ast.Call):
            yield from _arguments(node)
        yield from _order(node)
        yield from _brackets(node)
        yield from _surplus(node)
    for node in code.expressions():
        if isinstance(node, ast.Constant):
            yield from _constants(node, code.parents[node], constants)
        yield from _variables(node, code)


def _operators(node: ast.BinOp | ast.AugAssign | ast.BoolOp) -> Iterator[Edit]:
    does, others = OPERATORS.get(type(node.op), ("", []))
    for rank, other in enumerate(others):
        if other in (ast.Mult, ast.Div) and _ends_in_one(node):
            continue  # that would only hide the 1
        fault = f"{does} where another operation is needed"
        if {type(node.op), other} == {ast.Add, ast.Sub}:
            fault = f"{does} its last term, which has the wrong sign"
        elif isinstance(node.op, ast.FloorDiv) and other is ast.Div:
            fault = "rounds down, so the fraction is lost"
        yield slip(1 + rank / 20, f"{quoted(node)} {fault}", {node: but(node, op=other())})
    match node:
        case ast.BoolOp(values=[ast.Compare(ops=[_]) as test, ast.Constant() as bare]):
            fault = f"the {quoted(bare)} in {quoted(node)} is not compared with anything"
            yield slip(0.9, fault, {bare: but(test, comparators=[bare])})


def _ends_in_one(node: ast.AST) -> bool:
    return isinstance(node, ast.BinOp) and getattr(node.right, "value", 0) == 1


def _comparisons(node: ast.Compare) -> Iterator[Edit]:
    old, test = type(node.ops[0]), f"the test {quoted(node)}"
    for new in [MEMBERSHIP[old]] if old in MEMBERSHIP else COMPARISONS:
        changed = but(node, ops=[new(), *node.ops[1:]])
        if new is ON_A_TIE.get(old):
            fault = f"{test} goes the wrong way when the two sides are equal"
            yield slip(0.95, fault, {node: changed})
            # As in `score >= 1` for `score > 0`, which agree only on whole numbers.
            if type(limit := getattr(node.comparators[0], "value", None)) is int:
                for shift in -1, 1:
                    moved = but(node, ops=[new()], comparators=[ast.Constant(limit + shift)])
                    yield slip(1.3, f"{test} draws its line in the wrong place", {node: moved})
        elif new is not old:
            yield slip(1.1, f"{test} picks out the wrong cases", {node: changed})


def _functions(node: ast.Attribute | ast.Name, code: Code) -> Iterator[Edit]:
    old = name_of(node)
    if isinstance(node, ast.Name) and old in code.variables:
        return
    related = [name for group in RELATED if old in group.split() for name in group.split()]
    for new in dict.fromkeys(name for name in related if name != old):
        fault = f"`{old}` is not the function for the job"
        if MEANINGS.keys() >= {old, new}:
            fault = f"`{old}` gives {MEANINGS[old]}, not {MEANINGS[new]}"
        late = 0.7 * (new == "abs")  # it often changes nothing, and `old` then does not belong
        if new in SAFE_BUILTINS.split():
            yield slip(1.15 + late, fault, {node: variable(new)})
        if isinstance(node, ast.Attribute):
            yield slip(1.1 + late, fault, {node: but(node, attr=new)})
        elif hasattr(np, new):
            yield slip(1.2 + late, fault, {node: fill(f"np.{new}")})
    if isinstance(node, ast.Attribute) and id(node) not in code.values:  # looking it up failed
        for owner in code.values.get(id(node.value), [])[:1]:
            for new in get_close_matches(old, dir(owner), n=2):
                if new != old and is_safe_attribute(owner, new):
                    yield slip(0.9, f"`{old}` is misspelt", {node: but(node, attr=new)})


def _arguments(call: ast.Call) -> Iterator[Edit]:
    name, given = name_of(call.func), {each.arg for each in call.keywords}
    for functions, settings, fault in SETTINGS:
        if name in functions.split():
            added = fill(f"f({settings})").keywords
            if given.isdisjoint(each.arg for each in added):
                changed = but(call, keywords=call.keywords + added)
                yield slip(1.5, f"{quoted(call)} {fault}", {call: changed})
    for setting in call.keywords:
        yield slip(1.5, f"the setting {quoted(setting)} changes the result", {setting: []})
    for each in call.args if name in ("range", "split", "strip") else call.args[1:]:
        yield slip(1.6, f"the argument {quoted(each)} of `{name}` does not belong", {each: []})


def _order(node: ast.AST) -> Iterator[Edit]:
    parts, cost = [], 1.2
    match node:
        case ast.BinOp(op=ast.Add() | ast.Mult()):
            return
        case ast.BinOp(one, _, other) | ast.IfExp(_, one, other) | ast.DictComp(one, other):
            parts = [one, other]
        case ast.Call():
            parts = node.args
        case ast.Tuple() | ast.List():
            parts, cost = node.elts, 0.92
        case ast.Slice(start, end):
            for lower, upper in (end, start), (None, end), (start, None):
                if (lower, upper) != (start, end):
                    fault = f"the slice {quoted(node)} takes the wrong part"
                    yield slip(1.6, fault, {node: but(node, lower=lower, upper=upper)})
    for one, other in combinations(parts, 2):
        fault = f"{quoted(one)} and {quoted(other)} are in each other's places"
        yield slip(cost, fault, {one: other, other: one})


def _brackets(outer: ast.AST) -> Iterator[Edit]:
    """Two operations are done in the other order, as in `(a + b) * c` for `a + b * c`."""
    for side, inner in _operands(outer).items():
        if isinstance(inner, ast.Call) and name_of(inner.func) == "len":
            continue  # `len(x - 1)` would only hide the 1
        for inner_side, shared in _operands(inner).items():
            if side == inner_side != "inside":
                continue  # no moving of brackets would do that
            first = quoted(inner)
            fault = f"the brackets do not match the formula: Python works out {first} first"
            cost = 0.9 + 0.3 * [side, inner_side].count("inside")
            if side == "left" and _ends_in_one(inner) and isinstance(inner.op, ast.Div):
                cost = CERTAIN  # as in `1 / 1 + x`
            regrouped = replaced(outer, inner, shared)
            yield slip(cost, fault, {outer: replaced(inner, shared, regrouped)})
            match inner:  # `a * b + c + d`, meant as `a * (b + c + d)`
                case ast.BinOp(ast.BinOp() as head) if (side, inner_side) == ("left", "right"):
                    tail = replaced(outer, inner, but(inner, left=head.right))
                    yield slip(1.3, fault, {outer: but(head, right=tail)})


def _operands(node: ast.AST) -> dict[str, Any]:
    match node:
        case ast.BinOp():
            return {"left": node.left, "right": node.right}
        case ast.UnaryOp():
            return {"right": node.operand}
        case ast.Call(args=[last] | [_, last]):
            return {"inside": last}
    return {}


def _surplus(node: ast.AST) -> Iterator[Edit]:
    def without(extra: str, kept: ast.AST, cost: float = 1.7) -> Edit:
        return slip(cost, f"{extra} does not belong in {quoted(node)}", {node: kept})

    match node:
        case ast.BinOp(one, _, other) | ast.BoolOp(values=[one, other]):
            yield without(quoted(other), one)
            yield without(quoted(one), other)
        case ast.BoolOp(values=values):
            yield from (without(quoted(each), replaced(node, each, [])) for each in values)
        case ast.UnaryOp(op, operand):
            sign = "the minus sign" if isinstance(op, ast.USub) else "the negation"
            yield without(sign, operand, 1.3)
        case ast.Subscript(value, index, ast.Load()) if name_of(value) not in INDEXERS:
            yield without("the index", value)
            if isinstance(index, ast.Name):
                fault = f"{quoted(node)} is an item, where its position is needed"
                yield slip(1.9, fault, {node: index})
        case ast.Attribute(value, "T"):
            yield without("the transpose", value)
        case ast.IfExp(_, one, other):
            yield from (without("the choice", kept, 1.9) for kept in (one, other))
        case ast.Call(function, args):
            owner = [function.value] if isinstance(function, ast.Attribute) else []
            extra = f"`{name_of(function)}`" if name_of(function) else "the call"
            yield from (without(extra, kept) for kept in args[:2] + owner)
        case ast.comprehension(ifs=[test, *_]):
            fault = f"the test {quoted(test)} leaves out items that should count"
            yield slip(1.7, fault, {test: []})
        case ast.SetComp(element, generators):
            fault = "the set drops repeats, which should count"
            yield slip(1.7, fault, {node: ast.ListComp(element, generators)})


def _constants(node: ast.Constant, parent: ast.AST, constants: list) -> Iterator[Edit]:
    texts = [each for each in constants if isinstance(each, str)]
    match node.value:
        case bool(old):
            yield slip(1.1, f"`{old}` is the wrong way round", {node: ast.Constant(not old)})
        case str(old):
            for text in dict.fromkeys(each for each in [" ", "", *texts] if each != old):
                yield slip(1.1, f"{quoted(node)} is the wrong text", {node: ast.Constant(text)})
        case int(old) | float(old):
            others = [0, 1, -1, 2, old + 1, old - 1, -old, 0.5, *INFINITIES, *constants]
            for new in dict.fromkeys(each for each in others if each not in [old, *texts]):
                number = fill(INFINITIES[new]) if new in INFINITIES else ast.Constant(new)
                yield slip(1.05, _wrong_number(old, new, parent), {node: number})


def _wrong_number(old: float, new: float, parent: ast.AST) -> str:
    where = quoted(parent)
    match parent:
        case ast.keyword("axis") | ast.Subscript(ast.Attribute(attr="shape")):
            return f"{where} is the wrong axis: 0 runs down the rows, and 1 across the columns"
        case ast.Call(ast.Name("range")):
            return f"{where} leaves out a number, or includes one too many"
        case ast.Assign([target, *_]):
            return f"{quoted(target)} starts from the wrong value"
    return f"the `{old}` in {where} is too {'large' if old > new else 'small'}"


def _variables(node: ast.expr, code: Code) -> Iterator[Edit]:
    """A number or a variable that stands where another variable should."""
    match node:
        case ast.Constant(bool()):
            return
        case ast.Constant(int() | float()) | ast.UnaryOp(operand=ast.Constant()):
            fault = f"the fixed number {quoted(node)} stands where a variable is needed"
            usual = 1.3 if isinstance(node, ast.UnaryOp) else 1.8
            for name in code.variables_like({"number"}):
                yield slip(1.0 if name in code.unused else usual, fault, {node: variable(name)})
        case ast.Name(old) if old in code.variables or id(node) not in code.values:
            alike = code.variables_like(code.kinds_of(node))
            for name in (name for name in code.variables if name != old):
                why = f"On {{line}}, `{old}` is the wrong variable."
                if old not in code.variables:
                    why = f"On {{line}}, `{old}` is not defined. Check its spelling."
                elif name in code.unused:
                    why = f"`{name}` is never used, and {{line}} uses `{old}` where it should not."
                cost = 0.95 if name in code.unused else 1.15 if name in alike else 1.9
                yield Edit(cost, why, {node: variable(name)})
