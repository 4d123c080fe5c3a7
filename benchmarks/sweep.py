"""The option `--sweep`, which runs a benchmark once for each value of a tuned number."""

import argparse
from collections.abc import Iterator
from importlib import import_module
from unittest import mock

from leafnote.text import bridge


def add_sweep_option(parser: argparse.ArgumentParser) -> None:
    text = "try each value of a tuned number, as in recall.gate.WHOLE_SCORE=0.5,0.6,0.7"
    parser.add_argument("--sweep", metavar="MODULE.NAME=VALUES", default="", help=text)


def each_value(sweep: str) -> Iterator[None]:
    """Run the loop's body with each value in force, or once with the shipped ones if there is no sweep."""
    if not sweep:
        yield
        return
    number, _, values = sweep.partition("=")
    module_name, _, name = number.rpartition(".")
    module = import_module(f"leafnote.{module_name}")
    for value in values.split(","):
        print(f"\n{name} = {value}\n")
        bridge._offers.cache_clear()  # It holds worths that may be the ones swept.
        with mock.patch.object(module, name, int(value) if value.isdigit() else float(value)):
            yield
