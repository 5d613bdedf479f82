"""The arguments of `read_reviews` as command-line flags. Light enough to import for `--help`."""

from argparse import ArgumentParser, Namespace
from typing import Any

_COLUMNS = ("text", "title", "product", "rating", "label")
_FILE_FLAGS: dict[str, dict[str, Any]] = {
    "text": {"metavar": "NAME", "help": "the column of review texts"},
    "title": {"metavar": "NAME", "help": "the column of review titles, or '' to use none"},
    "product": {"metavar": "NAME", "help": "the column of product ids, or '' to use none"},
    "encoding": {"metavar": "NAME", "help": "how the file was saved (default: utf-8)"},
    "delimiter": {"metavar": "CHAR", "help": "the character between cells, or 'tab'"},
    "quoting": {"choices": ["csv", "none"], "help": "whether quotation marks wrap cells"},
    "header": {"metavar": "LINE", "type": int, "help": "the line of column names, or 0 for none"},
    "sheet": {"metavar": "NAME", "help": "the sheet of a workbook"},
}
_LABEL_FLAGS: dict[str, dict[str, Any]] = {
    "rating": {"metavar": "NAME", "help": "the column of star ratings"},
    "label": {"metavar": "NAME", "help": "the column of positive and negative labels"},
    "scale": {"metavar": "LOW-HIGH", "help": "the range of the ratings (default: 1-5)"},
    "positive": {
        "metavar": "VALUE",
        "action": "append",
        "help": "a positive label; repeat for more",
    },
    "drop_unrated": {"action": "store_true", "help": "leave out rows with no rating or label"},
}


def flag_name(argument: str) -> str:
    return f"--{argument}-column" if argument in _COLUMNS else f"--{argument.replace('_', '-')}"


def add_reader_arguments(parser: ArgumentParser, *, labelled: bool = True) -> None:
    """Give a command the reader's flags. With `labelled=False`, omit those about labels."""
    group = parser.add_argument_group("reading the file (needed only if a message asks)")
    for name, settings in (_FILE_FLAGS | _LABEL_FLAGS if labelled else _FILE_FLAGS).items():
        group.add_argument(flag_name(name), dest=f"reader_{name}", default=None, **settings)


def reader_options(namespace: Namespace) -> dict[str, Any]:
    """The flags that were given, as keyword arguments for `read_reviews`."""
    values = {
        name: getattr(namespace, f"reader_{name}", None) for name in _FILE_FLAGS | _LABEL_FLAGS
    }
    return {name: value for name, value in values.items() if value is not None}
