"""Slips in whole statements: their place, their presence, and what becomes of their result."""

import ast
from collections.abc import Iterator
from itertools import permutations
from typing import Any

from reviewlib.tutor.edits import SUSPICIOUS, Code, Edit, but, fill, quoted, substitute, variable
from reviewlib.tutor.program import local_names, names_in

Loop = ast.For | ast.While


def statement_edits(code: Code) -> Iterator[Edit]:
    for block in code.blocks():
        for statement in filter(_does_something, block):
            yield from _assignments(statement, code)
            yield from _lost_results(statement, code)
            yield from _control(statement, code)
            yield from _moves_out(statement, block, code.parents[statement])
            yield from _moves_in(statement, block)
            yield from _moves_past(statement, block)
        yield from _missing_updates(block[-1], code)


def _does_something(statement: ast.stmt) -> bool:
    is_docstring = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return not is_docstring and not isinstance(statement, ast.Import | ast.ImportFrom)


def _assignments(statement: ast.stmt, code: Code) -> Iterator[Edit]:
    match statement:
        case ast.Assign([ast.Name() | ast.Subscript() as target], value):
            loops = code.loops_around(statement)
            replaces = f"{{line}} replaces {quoted(target)}"
            why = f"{replaces}, so what it held before is lost."
            if loops:
                why = f"{replaces} each time round, so only the last one counts."
            cost = SUSPICIOUS if _is_never_read_in_its_loop(target, code) else 0.9
            for op in ast.Add(), ast.Sub(), ast.Mult():
                yield Edit(cost, why, {statement: ast.AugAssign(target, op, value)})
            for best in ["max(X, Y)", "min(X, Y)"] if loops else []:
                kept = fill(best, X=but(target, ctx=ast.Load()), Y=value)
                yield Edit(cost, why, {statement: but(statement, value=kept)})
            if isinstance(value, ast.UnaryOp):  # `=-` for `-=`
                yield Edit(0.9, why, {statement: ast.AugAssign(target, ast.Sub(), value.operand)})
        case ast.Assign([first, second], value):
            why = f"{{line}} gives {quoted(first)} and {quoted(second)} one and the same object."
            apart = [ast.Assign([each], substitute(value, {})) for each in (first, second)]
            yield Edit(0.9, why, {statement: apart})
        case ast.AugAssign(target, op, value):
            why = f"{{line}} builds on the old {quoted(target)}, which should be replaced instead."
            yield Edit(1.1, why, {statement: ast.Assign([target], value)})
            why = (
                f"{{line}} changes the array {quoted(target)} in place. Every other name for that "
                "array sees the change, and an array of integers cannot take a fraction."
            )
            fresh = ast.BinOp(but(target, ctx=ast.Load()), op, value)
            yield Edit(0.9, why, {statement: ast.Assign([target], fresh)})
    for stored in getattr(statement, "targets", [getattr(statement, "target", None)]):
        for old in stored.elts if isinstance(stored, ast.Tuple) else [stored]:
            if isinstance(old, ast.Name):
                why = f"{{line}} puts its result in `{old.id}`, which is the wrong variable."
                for name in [*(name for name in code.variables if name != old.id), "_"]:
                    yield Edit(1.0 if old.id in code.unused else 1.6, why, {old: but(old, id=name)})


def _is_never_read_in_its_loop(target: ast.expr, code: Code) -> bool:
    loop = code.parents[code.parents[target]]
    reads = [node for node in code.reads if node.id == getattr(target, "id", None)]
    is_read_there = any(loop in code.loops_around(node) for node in reads)
    return isinstance(loop, Loop) and bool(reads) and not is_read_there


def _lost_results(statement: ast.stmt, code: Code) -> Iterator[Edit]:
    match statement:
        case ast.Expr(ast.Compare(ast.Name() | ast.Subscript() as left, [ast.Eq()], [right])):
            why = "{line} compares with `==`, and so changes nothing."
            assignment = ast.Assign([but(left, ctx=ast.Store())], right)
            yield Edit(SUSPICIOUS, why, {statement: assignment})
        case ast.Expr(ast.Call(ast.Name("print"), [*_, value])):
            why = "{line} prints the result. The function needs a `return`."
            yield Edit(0.9, why, {statement: ast.Return(value)})
        case ast.Expr(value):
            why = "{line} works out a result, but nothing keeps it."
            yield Edit(0.9, why, {statement: ast.Return(value)})
            names = [name for name in code.variables if name in names_in(value)]
            for target in _one_or_two(names, ast.Store()):
                yield Edit(0.9, why, {statement: ast.Assign([target], value)})
    if statement is code.tree.body[-1] and not isinstance(statement, ast.Return):
        why = "The function ends after {line} without a `return`."
        end = (statement.end_lineno or statement.lineno,)
        for result in [*_one_or_two(code.variables, ast.Load()), *map(ast.Constant, (0, 1, -1))]:
            yield Edit(1.3, why, {statement: [statement, ast.Return(result)]}, end)


def _one_or_two(names: list[str], context: ast.expr_context) -> list[ast.expr]:
    singles: list[ast.expr] = [ast.Name(name, context) for name in names]
    return [*singles, *(ast.Tuple(list(pair), context) for pair in permutations(singles, 2))]


def _missing_updates(last: ast.stmt, code: Code) -> Iterator[Edit]:
    """A variable that starts from a constant, and should be reset or brought up to date here."""
    if not code.loops_around(last) or not isinstance(code.parents[last], ast.If):
        return
    for node in code.nodes:
        match node:
            case ast.Assign([ast.Name(name)], ast.Constant() | ast.UnaryOp() | ast.List()):
                why = f"`{name}` keeps its old value after {{line}}, where it needs a new one."
                others = [variable(n) for n in code.variables_like(code.kinds[name]) if n != name]
                for value in [substitute(node.value, {}), *others]:
                    yield Edit(2.0, why, {last: [last, ast.Assign(node.targets, value)]})


def _control(statement: ast.stmt, code: Code) -> Iterator[Edit]:
    """A statement that should not run, or a test or loop that runs the wrong ones."""
    why = f"{{line}}, {quoted(statement)}, does not belong: the function is right without it."
    yield Edit(1.6 + 0.1 * isinstance(statement, ast.If), why, {statement: []})
    match statement:
        case ast.Pass() if code.loops_around(statement):
            why = "The `pass` on {line} does nothing, so the rest of the loop still runs."
            yield Edit(SUSPICIOUS, why, {statement: ast.Continue()})
        case ast.Break():
            why = "The `break` on {line} ends the whole loop, so the remaining items are skipped."
            yield Edit(0.9, why, {statement: ast.Continue()})
        case ast.For(body=[ast.For() as inner]):
            why = f"The loops on {{line}} and line {inner.lineno} are nested the wrong way round."
            swapped = but(inner, body=[but(statement, body=inner.body)])
            yield Edit(1.2, why, {statement: swapped}, (statement.lineno, inner.lineno))
        case ast.If():
            yield from _branches(statement)


def _branches(test: ast.If) -> Iterator[Edit]:
    why = f"The test on {{line}} keeps line {test.body[0].lineno} from running when it should."
    yield Edit(1.7, why, {test: test.body})
    if test.orelse:
        alone, other = but(test, orelse=[]), test.orelse[0].lineno
        why = f"Line {other} runs only when the test on {{line}} fails, but is needed either way."
        yield Edit(1.3, why, {test: [alone, *test.orelse]}, (test.lineno, other))
        yield Edit(1.3, why, {test: [*test.orelse, alone]}, (test.lineno, other))
        why = "The `else` of the test on {line} does something that it should not."
        yield Edit(1.7, why, {test: alone}, (test.lineno, other))
    *before, inner = test.body
    if isinstance(inner, ast.If) and bool(inner.orelse) != bool(test.orelse):
        first = (inner.orelse or test.orelse)[0].lineno
        why = "The `else` above {line} is lined up with the wrong `if`."
        swapped = but(test, body=[*before, but(inner, orelse=test.orelse)], orelse=inner.orelse)
        yield Edit(0.9, why, {test: swapped}, (first, first - 1))


def _moves_out(statement: ast.stmt, block: list[ast.stmt], holder: ast.AST) -> Iterator[Edit]:
    """Out of the loop or the `if` that holds it, alone or with the rest of its block."""
    if not isinstance(holder, Loop | ast.If) or holder.lineno == statement.lineno:
        return
    inside = f"{{line}} is inside the loop on line {holder.lineno}"
    why, cost = f"{inside}, so it runs every time round instead of once.", 0.0
    if isinstance(holder, ast.If):
        why = f"{{line}} is inside the `if` on line {holder.lineno}, so sometimes it does not run."
    elif isinstance(statement, ast.Return):
        why = "Your `return` on {line} is inside the loop, so you stop after the first time round."
        cost = SUSPICIOUS
    rest = block[block.index(statement) :]
    yield _move(cost or 0.8, why, rest, after=holder)
    if rest[1:]:
        yield _move(cost or 1.3, why, [statement], after=holder)
    if isinstance(holder, Loop) and (target := _what_it_resets(statement)):
        why = f"{inside}, so {target} starts again every time round."
    yield _move(0.85, why, [statement], before=holder)


def _moves_in(statement: ast.stmt, block: list[ast.stmt]) -> Iterator[Edit]:
    """Into a loop or an `if` beside it."""
    here = block.index(statement)
    for there, other in enumerate(block):
        if not isinstance(other, Loop | ast.If) or there == here:
            continue
        head, result = "loop", "runs once, not every time round"
        if isinstance(other, ast.If):
            head, result = "`if`", "runs when it should not"
        why = f"{{line}} is outside the {head} on line {other.lineno}, so it {result}."
        if there < here:
            # Once a loop is over, its own variable is seldom wanted.
            reads = names_in(statement) - {*local_names(statement)}
            is_stale = isinstance(other, ast.For) and names_in(other.target) & reads
            moved = block[there + 1 : here + 1]
            cost = SUSPICIOUS if is_stale else 0.85 + len(moved) / 20
            yield _move(cost, why, moved, after=other.body[-1])
        else:
            if isinstance(other, Loop) and (target := _what_it_resets(statement)):
                result = "carries over from one time round the loop to the next"
                why = f"{{line}} sets {target} only once, so it {result}."
            yield _move(1.0, why, [statement], before=other.body[0])


def _moves_past(statement: ast.stmt, block: list[ast.stmt]) -> Iterator[Edit]:
    for distance, other in enumerate(block, start=-block.index(statement)):
        lines = statement.lineno, other.lineno
        if distance > 0:
            why = f"{{line}} runs before line {other.lineno}, and should come after it."
            yield Edit(1.2 + distance / 20, why, {statement: [], other: [other, statement]}, lines)
        elif distance < -1 and _does_something(other):
            why = f"{{line}} runs after line {other.lineno}, and should come before it."
            yield Edit(1.3, why, {statement: [], other: [statement, other]}, lines)


def _move(
    cost: float, why: str, moved: list[ast.stmt], before: Any = None, after: Any = None
) -> Edit:
    put = {before: [*moved, before]} if before else {after: [after, *moved]}
    lines = tuple(each.lineno for each in moved[:3])
    return Edit(cost, why, {each: [] for each in moved} | put, lines)


def _what_it_resets(statement: ast.stmt) -> str:
    """The target of an assignment that takes no account of the old value, in backquotes."""
    match statement:
        case ast.Assign([target, *_], value) if not names_in(value) & names_in(target):
            return quoted(target)
    return ""
