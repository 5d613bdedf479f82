import inspect
import pickle
import shlex
import subprocess
import sys
from argparse import ArgumentParser
from dataclasses import fields

import pytest

from reviewlib.datasets.errors import Fix, ReviewFileError
from reviewlib.datasets.flags import add_reader_arguments, reader_options
from reviewlib.datasets.options import Options
from reviewlib.datasets.reader import read_reviews


def parse(line, **settings):
    parser = ArgumentParser()
    parser.add_argument("--text")
    add_reader_arguments(parser, **settings)
    return reader_options(parser.parse_args(shlex.split(line)))


def test_every_settling_argument_has_a_flag_that_its_message_spells_rightly():
    values = {field.name: "Two words" for field in fields(Options)}
    del values["expected"]  # only a saved model gives this
    assert set(values) == set(inspect.signature(read_reviews).parameters) - {"path"}
    del values["labelled"], values["batch_size"]
    values |= {"header": 0, "quoting": "none", "drop_unrated": True, "title": ""}
    parsed = parse(" ".join(Fix(*item).as_flag() for item in values.items()))
    assert parsed == values | {"positive": ["Two words"]}  # that flag may be repeated


def test_flags_that_are_not_given_are_left_out():
    assert parse("--text hello") == {}


def test_label_flags_can_be_omitted():
    with pytest.raises(SystemExit):
        parse("--scale 1-10", labelled=False)


def test_one_error_in_both_spellings_even_from_another_process():
    error = pickle.loads(pickle.dumps(ReviewFileError("Which?", Fix("text", "My Review"))))
    assert str(error) == 'Which? Pass text="My Review".'
    assert error.for_command_line() == "Which? Pass --text-column 'My Review'."


def test_flags_and_errors_import_nothing_heavy():
    code = "import sys, reviewlib.datasets.errors; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
