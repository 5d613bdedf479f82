"""Things left out of an expression, each as the edit that would put it back."""

import ast
from collections.abc import Iterator

from reviewlib.tutor.edits import Code, Edit, fill, quoted, slip, variable

NUMERIC = {"number", "vector", "matrix"}
ARRAYS = {"vector", "matrix"}
SEQUENCES = {"vector", "list"}
# What to put round an expression, the kinds of value that it suits, its cost, and the fault.
WRAPPERS = [
    ("X.copy()", ARRAYS | {"list"}, 1.2, "is not a copy, so later changes show in both"),
    ("X.astype(float)", ARRAYS, 1.9, "holds whole numbers, so fractions do not fit"),
    ("X.lower()", {"text"}, 1.5, "still has its capital letters"),
    ("X.strip()", {"text"}, 2.2, "still has white space at its ends"),
    ("X.split()", {"text"}, 2.2, "is one string, and so is taken a character at a time"),
    ("' '.join(X.split())", {"text"}, 2.4, "still has its uneven white space"),
    ("X + ' '", {"text"}, 2.4, "lacks a space after it"),
    ("' ' + X", {"text"}, 2.4, "lacks a space before it"),
    ("-X", NUMERIC, 2.0, "has the wrong sign"),
    ("X + 1", {"number", "vector"}, 1.8, "is one too small"),
    ("X - 1", {"number", "vector"}, 1.8, "is one too large"),
    ("X ** 2", NUMERIC, 2.1, "needs to be squared"),
    ("np.sqrt(X)", NUMERIC, 2.1, "is the square of what is needed"),
    ("np.log(X)", NUMERIC, 2.3, "lacks its logarithm"),
    ("abs(X)", NUMERIC, 2.3, "can be negative, where only its size matters"),
    ("1 - X", {"number", "vector"}, 2.4, "is the complement of what is needed"),
    ("X / 2", NUMERIC, 2.2, "is twice too large"),
    ("2 * X", NUMERIC, 2.2, "is half of what is needed"),
    ("np.maximum(0, X)", NUMERIC, 2.3, "can go below zero, and must not"),
    ("min(1, X)", {"number"}, 2.3, "can go above 1, and must not"),
    ("X > 0", ARRAYS, 2.3, "holds amounts, where only presence or absence matters"),
    ("np.sum(X)", SEQUENCES | ARRAYS, 2.0, "holds many values, where their total is needed"),
    ("np.mean(X)", SEQUENCES, 2.0, "holds many values, where their mean is needed"),
    ("len(X)", SEQUENCES | {"collection"}, 2.4, "is the items, where their number is needed"),
    ("X.T", {"matrix"}, 2.0, "has its rows and columns the wrong way round"),
    ("X[:, None]", {"vector"}, 2.0, "lines up with the columns, not with the rows"),
    ("X.ravel()", {"matrix"}, 2.3, "has two dimensions, where one is needed"),
    ("X[::-1]", SEQUENCES, 2.2, "is in the opposite order"),
    ("sorted(X)", {"list", "collection"}, 2.2, "is not in order"),
    ("list(dict.fromkeys(X))", {"list"}, 2.3, "has repeats in it"),
    ("np.array(X)", {"list"}, 2.2, "is a list, and so does not work entry by entry"),
    ("[X]", {"text"}, 1.6, "is a string, so it is added one character at a time"),
    ("X[0]", {"list"}, 2.1, "has several parts, where only one is needed"),
    ("X[1]", {"list"}, 2.2, "has several parts, where only one is needed"),
    ("X()", {"other"}, 0.9, "names a function but does not call it"),
]
TESTS = {
    "not X": "is the wrong way round",
    "X is not None": "counts 0 as false, just as it does `None`",
}


def wrapper_edits(code: Code) -> Iterator[Edit]:
    """A missing call or constant, or a variable that is never used."""
    for node in _places(code):
        here, parent = quoted(node), code.parents[node]
        # Where a value could be mended as it is made or as it is used, its name is probably right.
        later = node.lineno / 1e4
        for template, suits, cost, fault in WRAPPERS:
            if code.kinds_of(node) & suits:
                yield slip(cost - later, f"{here} {fault}", {node: fill(template, X=node)})
        if node is getattr(parent, "test", None):
            for template, fault in TESTS.items():
                yield slip(1.6, f"the test {here} {fault}", {node: fill(template, X=node)})
        for name in code.unused:
            why = f"`{name}` is never used. It belongs with {here} on {{line}}."
            yield from (Edit(1.5, why, {node: new}) for new, _ in _joined(node, name, code))
            why = f"`{name}` is never used, and {{line}} has {here} in its place."
            yield Edit(1.55, why, {node: variable(name)})
        is_division = isinstance(getattr(parent, "op", None), ast.Div)
        is_divisor = is_division and node is getattr(parent, "right", None)
        for name in code.parameters:
            if code.kinds_of(node) & NUMERIC and code.kinds[name] & (SEQUENCES | ARRAYS):
                for count in ["len(Y)", "np.size(Y)"] if is_divisor else []:
                    fault = f"{here} is the wrong number to divide by"
                    yield slip(1.7, fault, {node: fill(count, Y=variable(name))})
                mean = fill("X / len(Y)", X=node, Y=variable(name))
                yield slip(2.05 - later, f"{here} is the total, not the mean", {node: mean})


def term_edits(code: Code) -> Iterator[Edit]:
    """A missing term, factor or index, which may be any of the reader's variables."""
    for node in _places(code):
        for name in code.variables:
            for new, fault in _joined(node, name, code) if name not in code.unused else []:
                yield slip(2.8 - node.lineno / 1e4, f"{quoted(node)} {fault}", {node: new})


def _places(code: Code) -> Iterator[ast.expr]:
    return (n for n in code.expressions() if code.kinds_of(n) and not isinstance(n, ast.Constant))


def _joined(node: ast.expr, name: str, code: Code) -> Iterator[tuple[ast.expr, str]]:
    """Each way to combine an expression with a variable, and the fault that it would mend."""
    kinds, other = code.kinds_of(node), code.kinds[name] or NUMERIC
    ways: dict[str, str] = {}
    if kinds & NUMERIC and other & NUMERIC:
        ways |= dict.fromkeys(["X + Y", "X * Y", "X - Y", "X / Y"], f"leaves out `{name}`")
    if kinds & {"number", "vector"} and other & SEQUENCES:
        ways["Y[X]"] = f"is a position, where what `{name}` holds there is needed"
    if kinds & (SEQUENCES | ARRAYS) and other & {"number", "vector"}:
        ways |= dict.fromkeys(["X[Y]", "X[:Y]"], "is taken whole, where only a part is needed")
    for template, fault in ways.items():
        yield fill(template, X=node, Y=variable(name)), fault
