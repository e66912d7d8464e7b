"""Finding the files that a user's code names, without running it.

A file that is read only during play must be known before play starts. So each string is followed,
through variables and parameters, to the calls that it may reach.
"""

import ast
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

_LONGEST_NAME = 200
_WRITING_CALLS = (
    *("write_", "save", "dump", "touch", "to_csv", "to_json", "to_pickle", "to_parquet"),
    *("basicConfig", "FileHandler", "RotatingFileHandler"),
)
_READING_CALLS = ("read", "load", "open", "fromfile", "genfromtxt")

_Values = Mapping[str, list[ast.expr]]
"""All the expressions that each variable, parameter or function may stand for."""


class Names(NamedTuple):
    """The strings of a source that may name files, with `*` for a part that is worked out.

    Those `used` reach some call, and are not only written to, as a log's name is. The `unsure` are
    those of them that the code may change: it writes to them, or no call is seen to read them.
    """

    used: frozenset[str] = frozenset()
    unsure: frozenset[str] = frozenset()


@lru_cache(maxsize=1024)
def names_in(source: str) -> Names:
    try:
        statements = [each for each in ast.parse(source).body if not _is_for_a_script(each)]
    except (MemoryError, RecursionError, SyntaxError, ValueError):
        return Names()
    nodes = [node for statement in statements for node in ast.walk(statement)]
    values = _values_of_variables(nodes)
    calls: defaultdict[str, list[ast.expr]] = defaultdict(list)
    for call in (node for node in nodes if isinstance(node, ast.Call)):
        function = _last_name(call.func)
        if function.startswith(_WRITING_CALLS) or (function == "open" and _has_writing_mode(call)):
            calls["write"].append(call)
        else:
            calls["read" if function.startswith(_READING_CALLS) else "other"].append(call)
    written, read, other = (_strings_behind(calls[k], values) for k in ("write", "read", "other"))
    used = read | (other - written)
    return Names(used, used - (read - written))


def paths_named(names: Iterable[str], folders: Iterable[Path]) -> Iterator[Path]:
    """Yield what those names stand for in these folders, or in a subfolder that is named too."""
    names = {name.removeprefix("/").rstrip("/") for name in names}
    names = {name for name in names if name.strip(".*/") and ".." not in name and name[0] != "/"}
    for folder in dict.fromkeys(folders):
        subfolders = [folder / name for name in names if os.path.isdir(folder / name)]  # noqa: PTH112
        yield from subfolders
        for place in (folder, *subfolders):
            for name in names:
                if "*" not in name:
                    if os.path.isfile(place / name):  # noqa: PTH113 (a name may be no valid path)
                        yield place / name
                # In the top folder, a bare ending would match the user's other files as well.
                elif Path(name).suffix[1:].isalnum() and (place != folder or name[:2] != "*."):
                    with suppress(OSError, ValueError):
                        yield from place.glob(name)


def _is_for_a_script(statement: ast.stmt) -> bool:
    """We import the file, so what it does as a script never runs."""
    return isinstance(statement, ast.If) and ast.unparse(statement.test) == "__name__ == '__main__'"


def _values_of_variables(nodes: list[ast.AST]) -> _Values:
    values = defaultdict(list)
    functions = {node.name: node for node in nodes if isinstance(node, ast.FunctionDef)}
    for node in nodes:
        for target, value in _bindings(node, functions):
            values[target].append(value)
    return values


def _bindings(
    node: ast.AST, functions: Mapping[str, ast.FunctionDef]
) -> Iterator[tuple[str, ast.expr]]:
    """Yield each name to which this node gives a value, with that value."""
    if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        yield from ((name, node.value) for target in targets for name in _variables_in(target))
    elif isinstance(node, ast.For | ast.comprehension):
        yield from ((name, node.iter) for name in _variables_in(node.target))
    elif isinstance(node, ast.FunctionDef):
        with_defaults = zip(node.args.args[::-1], node.args.defaults[::-1], strict=False)
        yield from ((parameter.arg, default) for parameter, default in with_defaults)
        returns = (each.value for each in ast.walk(node) if isinstance(each, ast.Return))
        yield from ((node.name, value) for value in returns if value)
    elif isinstance(node, ast.Call) and (function := functions.get(_last_name(node.func))):
        parameters = [each.arg for each in function.args.args if each.arg != "self"]
        yield from zip(parameters, node.args, strict=False)
        yield from ((keyword.arg, keyword.value) for keyword in node.keywords if keyword.arg)


def _last_name(node: ast.AST) -> str:
    return getattr(node, "attr", getattr(node, "id", ""))


def _variables_in(tree: ast.AST) -> set[str]:
    return set(map(_last_name, ast.walk(tree))) - {"", "self"}


def _has_writing_mode(call: ast.Call) -> bool:
    arguments = (*call.args, *(keyword.value for keyword in call.keywords))
    texts = [str(each.value) for each in arguments if isinstance(each, ast.Constant)]
    return any(text.strip("bt+") in ("w", "a", "x") for text in texts)


def _strings_behind(calls: list[ast.expr], values: _Values) -> frozenset[str]:
    """Return the strings in these calls, and in whatever their variables may stand for."""
    expressions, followed = list(calls), set[str]()
    for expression in expressions:
        for name in _variables_in(expression) - followed:
            followed.add(name)
            expressions += values.get(name, ())
    return frozenset(text for expression in expressions for text in _strings(expression))


def _strings(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.JoinedStr):
            text = "".join(
                str(p.value) if isinstance(p, ast.Constant) else "*" for p in node.values
            )
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            text = node.value.replace("{}", "*").replace("%d", "*").replace("%s", "*")
        else:
            continue
        if len(text) <= _LONGEST_NAME:
            yield text
