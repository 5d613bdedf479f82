"""Edits that lend the reader a piece of the solution, rewritten in the reader's own names."""

import ast
from collections.abc import Iterator
from itertools import islice, product
from typing import Any

from reviewlib.tutor.compare import difference
from reviewlib.tutor.edits import Code, Edit, quoted, size_of, slip, substitute, variable
from reviewlib.tutor.program import local_names, names_in

SMALL = 9  # nodes. A larger piece can show which line is wrong, but is never shown itself.
LARGEST = 25
TOO_LARGE_TO_SHOW = 3.5  # the cost of such a piece


def borrowed_edits(
    code: Code, solution: Code, outside: dict[str, ast.expr], is_main: bool
) -> Iterator[Edit]:
    """`outside` says how to write each of the solution's global names."""
    choices: dict[str, list[ast.expr]] = {name: [node] for name, node in outside.items()}
    for name in solution.variables:
        choices[name] = [variable(each) for each in _counterparts(name, code, solution)]
    if is_main:
        for ours, theirs in zip(solution.parameters, code.parameters):
            choices[ours] = [variable(theirs)]
    for node in solution.nodes:  # a variable that the reader lacks is written out
        match node:
            case ast.Assign(targets=[ast.Name(id=name)]) if _is_set_once(name, solution):
                choices[name] = [*choices[name], *islice(_translations(node.value, choices), 1)]

    pieces = {
        ast.dump(new): (new, solution.kinds_of(node))
        for node in solution.expressions()
        if not isinstance(node, ast.Constant)
        for new in _translations(node, choices)
        if 1 < size_of(new) <= LARGEST and not _is_the_whole_answer(node, new, code, solution)
    }
    for node in code.expressions():
        kinds = code.kinds_of(node)
        is_whole = isinstance(code.parents[node], ast.stmt) and size_of(node) > 1
        fault = f"{quoted(node)} is not the value that is needed there"
        counters = {name for loop in code.loops_around(node) for name in local_names(loop)}
        for piece, piece_kinds in pieces.values():
            if counters & names_in(node) and not counters & names_in(piece):
                continue  # it would do the whole loop's work at once, and so explain nothing
            size, is_alike = size_of(piece), not kinds or bool(kinds & piece_kinds)
            if (is_whole and (is_alike or size <= SMALL)) or (is_alike and size <= SMALL):
                yield slip(2.5 + size / 20 + (size > SMALL), fault, {node: substitute(piece, {})})

    for node in solution.nodes:
        if isinstance(node, ast.If | ast.Assign | ast.AugAssign):
            for new in filter(_is_one_step, _translations(node, choices)):
                yield from _insertions(code, new)


def _is_one_step(statement: ast.stmt) -> bool:
    """Whether it is a guard or an update, and not a whole branch or formula of the solution."""
    match statement:
        case ast.If(body=[action], orelse=[]):
            is_step = size_of(action) <= 6
        case ast.Assign([target, *_], value):
            is_step = bool(names_in(target) & names_in(value))
        case _:
            is_step = isinstance(statement, ast.AugAssign)
    return is_step and size_of(statement) <= LARGEST


def _insertions(code: Code, new: ast.stmt) -> Iterator[Edit]:
    fault = "A special case is not handled" if isinstance(new, ast.If) else "A step is missing just"
    for block in code.blocks():
        for old in block:
            cost = 2.9 - old.lineno / 1e4  # the later, the closer to the line that needs it
            yield Edit(cost, f"{fault} before {{line}}.", {old: [substitute(new, {}), old]})
        if not isinstance(last := block[-1], ast.Return):
            yield Edit(2.95, f"{fault} after {{line}}.", {last: [last, substitute(new, {})]})


def _counterparts(name: str, code: Code, solution: Code) -> list[str]:
    """The reader's variables that start out holding what the solution's `name` does."""
    return [
        other
        for other, held in code.held.items()
        if other == name
        or any(difference(a, b) is None for a, b in zip(solution.held[name][:1], held))
    ][:3]


def _is_set_once(name: str, solution: Code) -> bool:
    stores = [n for n in solution.nodes if getattr(n, "id", "") == name and n not in solution.reads]
    return len(stores) == 1 and name not in solution.parameters


def _translations(node: ast.AST, choices: dict[str, list[ast.expr]]) -> Iterator[Any]:
    loops = [part for part in ast.walk(node) if isinstance(part, ast.comprehension)]
    own = {name for loop in loops for name in names_in(loop.target)}
    names, stored = sorted(names_in(node) & choices.keys() - own), local_names(node)
    options = [[c for c in choices[n] if n not in stored or isinstance(c, ast.Name)] for n in names]
    for chosen in islice(product(*options), 4):
        yield substitute(node, dict(zip(names, chosen)))


def _is_the_whole_answer(node: ast.expr, new: ast.expr, code: Code, solution: Code) -> bool:
    """Whether `new` is what the solution returns, made from the arguments alone."""
    returned = solution.values.get(id(getattr(solution.tree.body[-1], "value", None)), [])
    firsts = zip(returned[:1], solution.values.get(id(node), []))
    is_returned = any(difference(*pair) is None for pair in firsts)
    return is_returned and not names_in(new) & {*code.variables} - {*code.parameters}
