"""Keywords as the compiled part takes them. It knows every setting, with its default and its rules."""

import operator
from collections.abc import Callable
from datetime import timedelta
from typing import Any, NamedTuple

from . import _core, _inputs, _keywords


class Request(NamedTuple):
    """What is asked for: its kind, whether that is a search, and its settings."""

    kind: str
    is_search: bool
    settings: dict[str, Any]


def _text(value: Any) -> str:
    if isinstance(value, timedelta):
        return str(value.total_seconds())
    if hasattr(value, "__index__"):
        return str(operator.index(value))
    return str(_keywords.name(value))


_BY_FORM: dict[str, Callable[[Any], Any]] = {
    "Flag": lambda it: "true" if it else "false",
    "Text": _text,
    "List": lambda it: _keywords.words(it) or None,
    "Numbers": _inputs.numbers,
    "Grid": _inputs.given,
    "Squares": _inputs.inputs,
}

_CONVERSIONS: dict[str, Callable[[Any], Any]] = {
    **{name: _BY_FORM[form] for name, form in _core.settings()},
    "box": _keywords.boxes,
    "pool": lambda it: it if isinstance(it, str) and it in _core.POOLS else _inputs.numbers(it),
    "shard": lambda it: _keywords.pair("shard", it, "/"),
    # A flat list is all the cells of these, and not just the first.
    "given_a": lambda it: _inputs.inputs(it, partial=True),
    "given_b": lambda it: _inputs.inputs(it, partial=True),
}


def request(kind: str, is_search: bool, keywords: dict[str, Any]) -> Request:
    """The request with those keywords that are settings, and not `None`."""
    given = ((name, it) for name, it in keywords.items() if name in _CONVERSIONS and it is not None)
    settings = {name: _CONVERSIONS[name](it) for name, it in given}
    return Request(kind, is_search, {name: it for name, it in settings.items() if it is not None})
