"""Every program that is one small change away from `solution.py`, and a quick way to run one."""

import ast
import contextlib
import io
import sys
from pathlib import Path
from typing import NamedTuple

SOLUTION = Path(__file__).with_name("solution.py")

_SWAPS = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.Gt],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.Eq: [ast.NotEq, ast.GtE, ast.LtE],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Div: [ast.FloorDiv, ast.Mult],
    ast.Mod: [ast.FloorDiv],
    ast.And: [ast.Or],
}
_LOOKALIKES = [{"low", "high"}, {"won", "lost"}, {"wins", "losses", "ties"}, {"sum", "max"}]
# No right program comes near this in any test.
_MOST_STEPS = 300_000


class Mutant(NamedTuple):
    change: str
    source: str


def _replacements(node):
    """Yield the source of each thing that a student might have written in a node's place."""
    text = ast.unparse(node)
    match node:
        case ast.Constant(value=bool(value)):
            yield repr(not value)
        case ast.Constant(value=int(value)):
            yield from (repr(value + 1), repr(value - 1))
        case ast.Constant(value="aeiou"):
            yield from (repr("aeiou".replace(vowel, "")) for vowel in "aeiou")
            yield from (repr(f"aeiou{letter}") for letter in "ywq")
        case ast.Constant(value=str(value)):
            yield repr(value[:-1])
        case ast.Name(id="TARGET", ctx=ast.Load()):
            yield from ("TARGET + 1", "TARGET - 1")
        case ast.Name(id=name, ctx=ast.Load()):
            yield from (o for group in _LOOKALIKES if name in group for o in sorted(group - {name}))
        case ast.BoolOp(values=values):
            yield from map(ast.unparse, values)
        case ast.Call(func=ast.Attribute(attr="pop")):
            yield text.replace("pop()", "pop(0)")
        case ast.Call(func=ast.Name(id="list"), args=[items]):
            yield from (ast.unparse(items), f"{text}[::-1]")
        case ast.Call(func=ast.Attribute(attr="join"), args=[ast.Name(id=name)]):
            yield text.replace(name, f"sorted({name})")
        case ast.Tuple(elts=[ast.Name(id="high"), ast.Name(id="low")]):
            yield "(low, high)"


def _changes(node):
    """Yield a field of the node, and another value for it."""
    for field, value in ast.iter_fields(node):
        for index, item in enumerate(value if isinstance(value, list) else [value]):
            others = [swap() for swap in _SWAPS.get(type(item), ())]
            if isinstance(item, ast.expr) and not isinstance(node, ast.Expr):
                others += [ast.parse(text, mode="eval").body for text in _replacements(item)]
            is_call = isinstance(item, ast.Expr) and isinstance(item.value, ast.Call)
            if is_call or isinstance(item, ast.AugAssign):
                others.append(ast.Pass())
            for other in others:
                is_list = isinstance(value, list)
                yield field, [*value[:index], other, *value[index + 1 :]] if is_list else other


def mutants():
    tree = ast.parse(SOLUTION.read_text("utf-8"))
    original = ast.unparse(tree).splitlines()
    found = {}
    for node in ast.walk(tree):
        for field, other in list(_changes(node)):
            before = getattr(node, field)
            setattr(node, field, other)
            source = ast.unparse(tree)
            setattr(node, field, before)
            pairs = zip(original, source.splitlines(), strict=False)
            if pair := next(((old, new) for old, new in pairs if old != new), None):
                found[source] = Mutant(f"{pair[0].strip()}  ->  {pair[1].strip()}", source)
    return list(found.values())


class _Endless(BaseException):
    pass


def compiled(source):
    """Compile a program so that it gives up if it loops."""
    tree = ast.parse(source)
    for loop in [node for node in ast.walk(tree) if isinstance(node, ast.While | ast.For)]:
        loop.body.insert(0, ast.parse("_step()").body[0])
    return compile(ast.fix_missing_locations(tree), "game.py", "exec")


def run_here(code, *arguments):
    """Run a compiled program in this process. Return its output, and `crashed` or `looping`."""
    steps = iter(range(_MOST_STEPS))

    def step():
        if next(steps, None) is None or out.tell() > _MOST_STEPS:
            raise _Endless

    before, sys.argv = sys.argv, ["game.py", *arguments]
    try:
        with contextlib.redirect_stdout(io.StringIO()) as out:
            exec(code, {"_step": step})
    except _Endless:
        return out.getvalue(), "looping"
    except Exception:
        return out.getvalue(), "crashed"
    finally:
        sys.argv = before
    return out.getvalue(), None
