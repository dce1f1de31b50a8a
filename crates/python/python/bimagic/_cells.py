"""One grid in memory, from any library, as exact integers."""

import math
import operator
from collections.abc import Iterable, Mapping, Sized
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._core import MAX_ORDER
from ._iterables import bounded, length
from .errors import InputError

Stack = NDArray[np.int64]
"""Grids along the first axis, in C order."""

Cells = list[int | None]
"""One grid, row by row, that has empty cells or entries past 64 bits."""

ENTRY_BOUND = 10**38
"""Every entry is smaller in size."""

_INT64 = np.iinfo(np.int64)


def is_row(value: object) -> bool:
    """Whether it has entries in an order. A vector of Sage's has no `__iter__`, and a set no order."""
    if type(value) is int:
        return False
    is_other = isinstance(value, str | bytes | Mapping) or getattr(value, "ndim", 1) == 0
    return isinstance(value, Sized) and hasattr(value, "__getitem__") and not is_other


def of_array(array: NDArray[Any], partial: bool) -> list[Stack | Cells]:
    """The grid or grids of an array with two or three axes."""
    if array.ndim not in (2, 3) or array.shape[-1] != array.shape[-2]:
        raise InputError(
            f"an array of grids has the shape (n, n) or (count, n, n), not {array.shape}"
        )
    if array.shape[-1] > MAX_ORDER:
        raise InputError(f"a grid has at most {MAX_ORDER:,} rows, not {array.shape[-1]:,}")
    stack = np.asarray(array)[np.newaxis] if array.ndim == 2 else np.asarray(array)
    if not np.ma.is_masked(array) and _fits(stack):
        return [np.require(stack, np.int64, ["C", "A"])]
    if array.ndim == 2:
        return [of_rows(_rows(array), partial)]
    return [of_rows(_rows(grid), partial, f"grid {at + 1}, ") for at, grid in enumerate(array)]


def _rows(array: NDArray[Any]) -> Any:
    """Iterating a `numpy.matrix` would give matrices."""
    return np.asarray(array) if isinstance(array, np.matrix) else array


def _fits(stack: NDArray[Any]) -> bool:
    """Whether every entry is certainly a whole number that `int64` holds."""
    match stack.dtype.kind:
        case "i":
            return True
        case "u":
            return int(stack.max(initial=0)) <= _INT64.max
        case "f":
            return bool(
                ((abs(stack) < _exact_below(stack.dtype.type)) & (stack == np.trunc(stack))).all()
            )
    return False


def _exact_below(kind: type[Any]) -> int:
    """From this size on, a float of this type may be the rounding of another whole number."""
    return 1 << min(int(np.finfo(kind).nmant) + 1, 63)


def of_rows(rows: Iterable[Any], partial: bool, which: str = "") -> Stack | Cells:
    """The grid with these rows. `which` comes before the name of a cell in an error."""
    rows = list(bounded("the list of rows", rows, MAX_ORDER))
    order = len(rows)
    cells: Cells = []
    for r, row in enumerate(bounded("the list of rows", rows)):
        if not is_row(row):
            raise InputError(f"{which}row {r + 1} is {row!r}, not a list of entries")
        if (count := length(row)) != order:
            fault = "is missing" if count < order else "is one too many"
            raise InputError(
                f"{which}{_cell(r, min(count, order))} {fault}: a square of {order} rows "
                f"needs {order} entries in each, and this row has {count}"
            )
        if type(row) is list and are_integers(row) and max(map(abs, row)) < ENTRY_BOUND:
            cells += row
            continue
        for c, value in enumerate(row):
            try:
                cells.append(entry(value, partial))
            except InputError as error:
                raise InputError(f"{which}{_cell(r, c)} {error}") from None
    try:
        return np.array(cells, np.int64).reshape(1, order, order)
    except (TypeError, OverflowError):
        return cells


def are_integers(values: Iterable[Any]) -> bool:
    """Whether all are Python's own integers."""
    return set(map(type, values)) <= {int}


def _cell(row: int, column: int) -> str:
    return f"row {row + 1}, column {column + 1} (index [{row}, {column}])"


def entry(value: Any, partial: bool = False) -> int | None:
    """The whole number that a value is. An error's text continues the name of its place."""
    if type(value) is int and abs(value) < ENTRY_BOUND:
        return value
    is_float = isinstance(value, float | np.floating)
    is_gap = type(value).__name__ == "NAType" or (isinstance(value, str) and value == ".")
    if value is None or value is np.ma.masked or is_gap or (is_float and math.isnan(value)):
        if partial:
            return None
        raise InputError("is masked" if value is np.ma.masked else f"is empty: it holds {value}")
    if is_float and math.isfinite(value) and abs(value) >= _exact_below(type(value)):
        raise InputError(f"holds the float {value}, which may have been rounded; give integers")
    number = None if isinstance(value, bool | np.bool_) else _integer(value)
    if number is None:
        number = _whole(value)
    if abs(number) >= ENTRY_BOUND:
        raise InputError("has more than 38 digits")
    return number


def _integer(value: Any) -> int | None:
    """An integer of any library; or an element of a finite field, counted from 0."""
    # SymPy's residues lie on both sides of 0, and Sage numbers the elements of GF(p^k) itself.
    if isinstance(modulus := getattr(value, "mod", None), int):
        return int(value) % modulus
    if hasattr(value, "to_integer"):
        return int(value.to_integer())
    try:
        return operator.index(value)
    except (TypeError, ValueError):
        return None


def _whole(value: Any) -> int:
    """A float or a fraction, if it is certainly a whole number."""
    try:
        is_whole = int(value) == value and not isinstance(value, bool | np.bool_)
    except (TypeError, ValueError, ArithmeticError):
        is_whole = False
    if not is_whole:
        shown = value.item() if isinstance(value, np.generic) else value
        raise InputError(f"holds {shown!r}, which is not a whole number")
    # The floats of Sage and mpmath have any precision. Past it, adding 1 to one is not exact.
    is_real = hasattr(value, "__abs__") and not hasattr(value, "denominator")
    if is_real and (abs(value) + 1) - abs(value) != 1:
        raise InputError(f"holds the float {value}, which may have been rounded; give integers")
    return int(value)
