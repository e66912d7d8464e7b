"""Every program that is one small change away from `solution.py`, and a quick way to run one."""

import ast
import contextlib
import gc
import io
import signal
import sys
from pathlib import Path
from typing import NamedTuple

from jackblack_db.classroom.attempts import Attempt, ProgramTest
from jackblack_db.classroom.exam import Exam
from jackblack_db.execution.programs import Ran

SOLUTION = Path(__file__).resolve().parents[2] / "examples/solution.py"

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
# This is processor time, so a busy machine does not use it up. No right program comes near it.
_MOST_SECONDS = 0.5
_MOST_CHARACTERS = 300_000


class Mutant(NamedTuple):
    change: str
    source: str

    @property
    def code(self):
        return compile(self.source, "game.py", "exec")


def _other_constants(value):
    if value == "aeiou":
        return [*(value.replace(vowel, "") for vowel in value), *(value + more for more in "ywq")]
    if isinstance(value, str):
        return [value[:-1]]
    return [not value] if isinstance(value, bool) else [value + 1, value - 1]


def _replacements(node):
    """Yield the source of each thing that a student might have written in a node's place."""
    text = ast.unparse(node)
    match node:
        case ast.Constant(value=value):
            yield from map(repr, _other_constants(value))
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


def mutants() -> list[Mutant]:
    tree = ast.parse(SOLUTION.read_text("utf-8"))
    # The last statement only starts the program, and only when it is not imported.
    tree.body[-1:] = tree.body[-1].body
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


def _give_up(*_):
    raise _Endless


@contextlib.contextmanager
def _time_limit():
    signal.signal(signal.SIGVTALRM, _give_up)
    # Collecting the garbage of earlier tests can take longer than the whole limit.
    gc.disable()
    # The timer repeats, since Python drops an exception that is raised inside a finalizer. A loop
    # that got past its only signal would print until the machine had no memory left.
    signal.setitimer(signal.ITIMER_VIRTUAL, _MOST_SECONDS, _MOST_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        gc.enable()


def run_here(code, *arguments):
    """Run a compiled program in this process. Return its output, and `crashed` or `looping`."""
    before, sys.argv = sys.argv, ["game.py", *arguments]
    try:
        with contextlib.redirect_stdout(io.StringIO()) as out, _time_limit():
            exec(code, {"__name__": "__main__"})
    except _Endless:
        return out.getvalue()[:_MOST_CHARACTERS], "looping"
    except Exception:
        return out.getvalue(), "crashed"
    finally:
        sys.argv = before
    return out.getvalue(), None


def runner(code):
    """Stand in for `Exam.run`, since starting Python for every run would take half an hour."""

    def run(test):
        for name, data in test.files().items():
            if data is not None:
                Path(name).write_bytes(data)
        out, trouble = run_here(code, *test.arguments)
        limit = "time" if trouble == "looping" else None
        return Ran(out.encode(), b"", int(trouble == "crashed"), limit)

    return run


def first_failed_test(exam: Exam, mutant: Mutant) -> ProgramTest | None:
    run = runner(mutant.code)
    return next((test for test in exam.tests if not Attempt(test, run(test), 1, 100).passes), None)
