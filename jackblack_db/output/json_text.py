"""JSON written a piece at a time, so that its size does not matter."""

import json
from collections.abc import Iterable, Iterator, Mapping

from jackblack_db.core.text import printable_json

_compact = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def json_document(value: object) -> str:
    return printable_json(json.dumps(value, ensure_ascii=False, indent=2)) + "\n"


def json_list(items: Iterable[object], indent: str = "") -> Iterator[str]:
    """Yield a JSON list with each item on a line of its own."""
    separator = "["
    for item in items:
        yield f"{separator}\n{indent}  {printable_json(_compact(item))}"
        separator = ","
    yield "[]\n" if separator == "[" else f"\n{indent}]\n"


def json_with_list(head: Mapping[str, object], key: str, items: Iterable[object]) -> Iterator[str]:
    """Yield the JSON object `head`, with a long list streamed as its last member."""
    yield json_document(head).removesuffix("\n}\n") + f",\n  {_compact(key)}: "
    yield from json_list(items, indent="  ")
    yield "}\n"
