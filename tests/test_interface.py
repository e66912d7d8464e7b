"""The commands, options, JSON keys, tables and Python names that programs rely on.

`interface.txt` has a line for each. After changing the interface, run `PIN_INTERFACE=1 make test`.
A line that this removes needs an upgrade step in the changelog.
"""

import inspect
import os
from dataclasses import fields, is_dataclass

import jackblack_db as api
from scripts.generate_docs import command_contexts, parameters_of
from tests.helpers import ROOT, query, restore, write

PINNED = ROOT / "tests/interface.txt"
JSON_COMMANDS = [
    *("tournament 20 25 --trials=30 --seed=1", "tournaments", "tournaments tables 1"),
    *(f"report {run} --full" for run in (2, 4, 5, 7, 8)),
    *(
        "list",
        "history Dealer",
        "runs",
        "show 1",
        "compare 1 2",
        "sweeps",
        "sweeps show 1",
        "db info",
        "deck show deck",
    ),
    *(f"compare 1 2 --by {by}" for by in ("player", "max-hit", "seat", "deck")),
    *("odds", "odds --equilibrium", "mahjong count 1m"),
]


def commands():
    for context in command_contexts():
        path = context.command_path
        yield f"command {path}"
        positions = iter(range(1, 9))
        for parameter in context.command.params:
            is_argument = parameter.param_type_name == "argument"
            for name in [f"argument {next(positions)}"] if is_argument else parameter.opts:
                need = "required" if parameter.required else f"default {parameter.default}"
                yield f"command {path} {name}, {need}"
                for choice in getattr(parameter.type, "choices", ()):
                    yield f"command {path} {name} {choice}"


def keys(value, path=""):
    if isinstance(value, list):
        for item in value:
            yield from keys(item, f"{path}[]")
    elif isinstance(value, dict):
        for key, item in value.items():
            if not key[0].isdigit():
                yield f"{path}.{key}"
                yield from keys(item, f"{path}.{key}")


def python_names():
    for name in dir(api):
        yield f"python {name}"
        member = getattr(api, name)
        if callable(member):
            words = parameters_of(member)
            positional = words.index("*") if "*" in words else len(words)
            yield from (
                f"python {name}({n}: {word})" for n, word in enumerate(words[:positional], 1)
            )
            yield from (f"python {name}({word})" for word in words[positional + 1 :])
        if inspect.isclass(member):
            declared = [field.name for field in fields(member)] if is_dataclass(member) else []
            for base in member.__mro__:
                if base.__module__.startswith("jackblack_db"):
                    declared += vars(base)
            yield from (f"python {name}.{a}" for a in declared if a[0] != "_")


def test_the_interface_is_as_pinned(cli):
    restore("0004")
    write("deck", "N 5")
    found = {*commands(), *python_names()}
    for command in JSON_COMMANDS:
        found |= {
            f"json {command}: {key}" for key in keys(cli(*command.split(), "--format=json").json)
        }
    columns = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"
    found |= {f"sql {table}.{column}" for table, column in query(columns)}

    pinned = set(PINNED.read_text("utf-8").splitlines())
    if os.environ.get("PIN_INTERFACE"):
        pinned = found
        PINNED.write_text("".join(f"{line}\n" for line in sorted(pinned)), "utf-8")
    assert sorted(pinned - found) == [], "these are gone: give the upgrade step, and pin again"
    assert sorted(found - pinned) == [], "these are new: run PIN_INTERFACE=1 make test"
