"""Keywords, as the compiled part takes them."""

import operator
import os
from collections.abc import Iterable
from datetime import timedelta
from itertools import islice
from typing import Any, SupportsFloat, SupportsIndex

from ._iterables import bounded
from .errors import InputError

Path = str | os.PathLike[str]

Box = str | tuple[SupportsIndex, SupportsIndex]
"""The rows and columns of a box: `(2, 3)` or `"2x3"`."""

Names = str | Iterable[str]
"""Some properties or columns: a list, or one text with commas."""

Shard = str | tuple[SupportsIndex, SupportsIndex]
"""Share R of M: `(0, 4)` or `"0/4"`."""

Time = SupportsFloat | timedelta
"""Seconds, or a `timedelta`."""

_MOST_NAMES = 10_000


def natural(name: str, value: SupportsIndex | None, bits: int = 31) -> int | None:
    """A whole number from 0, which may be NumPy's or Sage's."""
    if value is None:
        return None
    try:
        number = operator.index(value)
    except TypeError:
        raise InputError(f"`{name}` must be a whole number, not {value!r}") from None
    if not 0 <= number < 2**bits:
        raise InputError(f"`{name}` must be from 0 to 2^{bits} - 1")
    return number


def path(name: str, value: object) -> Path:
    if not isinstance(value, str | os.PathLike):
        raise InputError(f"`{name}` needs a path, not {value!r}")
    return value


def paths(name: str, value: object) -> list[Path]:
    """One path, or several."""
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [path(name, it) for it in bounded(f"`{name}`", value)]
    return [path(name, value)]


def cells(name: str, value: Any) -> list[tuple[int | None, ...]]:
    """Some cells, each as its row and its column."""
    try:
        places = bounded(f"`{name}`", value)
        return [(natural(name, row), natural(name, column)) for row, column in places]
    except InputError:
        raise
    except (TypeError, ValueError):
        raise InputError(f"`{name}` must be a list of cells, such as [(0, 0), (1, 2)]") from None


def pair(name: str, value: Any, sign: str) -> str | None:
    """Two numbers with a sign between them, as the command writes them."""
    if value is None or isinstance(value, str):
        return value
    if not isinstance(value, Iterable) or len(parts := list(islice(value, 3))) != 2:
        raise InputError(f"`{name}` must be two numbers, such as (2, 3) or '2{sign}3'")
    return sign.join(str(natural(name, part)) for part in parts)


def boxes(box: Box | None) -> str | None:
    return pair("box", box, "x")


def name(text: object) -> str | None:
    """A name of the command's, in which `_` may stand for `-`."""
    return None if text is None else str(text).replace("_", "-")


def words(value: Names | None) -> str:
    """Some names as one text with commas. The compiled part takes `_` for `-` in a column's name."""
    texts = [value] if isinstance(value, str) else () if value is None else value
    if not isinstance(texts, Iterable):
        raise InputError(f"names are one text with commas, or a list of texts, not {value!r}")
    return ",".join(str(text) for text in bounded("the list of names", texts, _MOST_NAMES))


def names(value: Names | None) -> list[str]:
    text = words(value)
    return [word.strip().replace("_", "-") for word in text.split(",")] if text else []


def report(folder: Path, title: bool) -> tuple[Path, str, bool]:
    """A report's folder, the command that it records, and whether its figures have titles."""
    # The process's own command line is no part of the request, and may hold secrets.
    return path("folder", folder), "a call from Python, which `owner` describes", bool(title)
