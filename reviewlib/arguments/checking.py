"""Wrapping a function in checks."""

import functools
import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import Any, ParamSpec, Protocol, TypeAlias, TypeVar, overload

import numpy as np

Rule = Callable[[Any, str], Any]
P = ParamSpec("P")
R = TypeVar("R", covariant=True)

# What a checked function is given: its rules turn any list or column into the first of these types.
Array: TypeAlias = np.ndarray | Any
Strings: TypeAlias = list[str] | Any


class Checked(Protocol[P, R]):
    """A function with checks. They convert, so a list or a column will do for an array."""

    __name__: str

    @overload
    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R: ...
    @overload
    def __call__(self, *args: Any, **kwargs: Any) -> R: ...


@dataclass(frozen=True)
class Sized:
    """A rule, and what each axis of its value counts. Axes that count the same must agree."""

    rule: Rule
    rows: str | None
    columns: str | None = None

    def __call__(self, value: Any, name: str) -> Any:
        return self.rule(value, name)


def checked(function: Callable[P, R], *relations: Callable, **rules: Rule) -> Checked[P, R]:
    """`function`, with each argument checked and converted by the rule given for it.

    A relation checks the arguments together. It gets them by name, as the caller gave them.
    """

    @functools.cache  # on first use, to keep the import quick
    def signature() -> inspect.Signature:
        found = inspect.signature(function)
        if unknown := rules.keys() - found.parameters.keys():
            raise TypeError(f"There is a rule for {unknown}, but no such parameter.")
        return found

    @functools.wraps(function)
    def wrapper(*args: Any, **kwargs: Any) -> R:
        bound = signature().bind(*args, **kwargs)
        given = dict(bound.arguments)
        bound.arguments |= {name: rules[name](given[name], name) for name in given if name in rules}
        _require_agreement(rules, given, bound.arguments)
        for relation in relations:
            relation(**given)
        return function(*bound.args, **bound.kwargs)

    wrapper.__module__ = "reviewlib"  # where pickle will look for it
    return wrapper


def checks(**rules: Rule) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """`checked`, as a decorator. Type checkers hold callers to the function's own annotations."""
    return lambda function: checked(function, **rules)


def _require_agreement(rules: Mapping[str, Rule], given: dict, converted: dict) -> None:
    axes: dict[str, dict[str, int]] = {}
    for name in given:
        if isinstance(rule := rules.get(name), Sized):
            for axis, things in enumerate([rule.rows, rule.columns]):
                if things:
                    axes.setdefault(things, {})[name] = axis
    for things, members in axes.items():
        sizes = {name: _shape(converted[name])[axis] for name, axis in members.items()}
        if len(set(sizes.values())) > 1:
            found = " and ".join(f"{name} has {size}" for name, size in sizes.items())
            raise ValueError(f"The numbers of {things} must match, but {found}.")
        require_in_step({name: given[name] for name in members}, things, members)


def require_in_step(
    given: Mapping[str, Any], things: str = "examples", axes: Mapping[str, int] | None = None
) -> None:
    """Refuse pandas arguments whose rows, or other `axes`, are labelled in different orders."""
    indexes = {n: v.axes[axes[n] if axes else 0] for n, v in given.items() if hasattr(v, "iloc")}
    for (first, index), (second, other) in combinations(indexes.items(), 2):
        if _out_of_step(index, other):
            raise ValueError(
                f"{first} and {second} are matched by position, but pandas labels their "
                f"{things} in different orders. Align them with .sort_index() or .loc, or "
                "pass .to_numpy() if the positions are right."
            )


def _shape(value: Any) -> tuple[int, ...]:
    return value.shape if hasattr(value, "shape") else (len(value),)


def _out_of_step(index: Any, other: Any) -> bool:
    """Whether two pandas indexes put the same label in different places."""
    if index.equals(other):
        return False
    shared = index.isin(other)
    # A column made afresh is numbered from 0, and shares a few labels with any other by chance.
    is_fresh = any(each.tolist() == list(range(len(each))) for each in (index, other))
    return bool(shared.all() if is_fresh else shared.any())
