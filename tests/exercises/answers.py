"""Turning source text into a reader's function, and a solution into its mutants."""

import ast
import copy

from benchmarks.tutor import as_typed as define

__all__ = ["define", "mutants"]

SWAPS = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Mult],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
}
OPPOSITES = {"mean": "sum", "sum": "mean", "max": "min", "min": "max", "zeros": "ones"}
OPPOSITES |= {"maximum": "minimum", "argmax": "argmin", "argmin": "argmax", "lower": "upper"}


def _changes(node):
    def but(**fields):
        changed = copy.copy(node)
        vars(changed).update(fields)
        return changed

    match node:
        case ast.BinOp(op=op) | ast.AugAssign(op=op) | ast.BoolOp(op=op):
            yield from (but(op=other()) for other in SWAPS.get(type(op), []))
        case ast.Compare(ops=[op, *rest]):
            yield from (but(ops=[other(), *rest]) for other in SWAPS.get(type(op), []))
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Constant(value=bool(value)):
            yield but(value=not value)
        case ast.Constant(value=int(value) | float(value)):
            yield from (but(value=value + 1), but(value=value - 1))
        case ast.Attribute(attr=name) if name in OPPOSITES:
            yield but(attr=OPPOSITES[name])
        case ast.Name(id="max" | "min" as name):
            yield but(id=OPPOSITES[name])
        case ast.Name(id="TOLERANCE"):
            yield from (ast.Constant(-1e-8), ast.Constant(0.25))
        case ast.Call(func=ast.Name(id="range"), args=[*first, stop]):
            for op in ast.Add(), ast.Sub():
                yield but(args=[*first, ast.BinOp(stop, op, ast.Constant(1))])


def mutants(source):
    """Each one-step change to the function in `source`, as (the changed line, the new source)."""
    tree = ast.parse(source)
    lines = ast.unparse(tree).splitlines()
    for node in [node for statement in tree.body[-1].body for node in ast.walk(statement)]:
        for replacement in _changes(node):
            mutant = ast.unparse(copy.deepcopy(tree, {id(node): replacement}))
            changed = [new for old, new in zip(lines, mutant.splitlines()) if old != new]
            yield changed[0].strip(), mutant
