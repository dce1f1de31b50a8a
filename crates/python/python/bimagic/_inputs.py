"""Whatever a user gives for one grid or for many, in the forms that the compiled part takes."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any, TypeAlias

import numpy as np

from . import _cells, _core
from ._iterables import bounded
from .errors import InputError

GridLike: TypeAlias = Any
"""A `Grid`, an array, nested lists, a pandas frame, a matrix of Sage or SymPy, text, a path, an open file
or a famous name.

Where several grids are wanted, it may also be a (count, n, n) array, a list of any of those, a
search, or a file or a search's folder that holds many.
"""

# An open file is read in parts of this size, as it may never end.
_PART = 2**20


@dataclass(frozen=True)
class Document:
    """A file or, if there is `text`, that text under a name."""

    name: str | os.PathLike[str]
    text: bytes | None = None
    format: str | None = None
    order: int | None = None
    decimal: str | None = None


Input: TypeAlias = _cells.Stack | _cells.Cells | Document


def inputs(value: GridLike, partial: bool = False) -> list[Input]:
    """The grids that `value` stands for. With `partial`, they may have empty cells."""
    if isinstance(value, str | bytes | os.PathLike):
        return [document(value)]
    if hasattr(value, "_inputs"):
        own: list[Input] = value._inputs()
        return own
    if hasattr(value, "read"):
        return [_of_file(value)]
    if hasattr(value, "columns") and hasattr(value, "to_numpy"):
        return _of_frame(value, partial)
    if hasattr(value, "nrows") and hasattr(value, "rows"):
        return [_cells.of_rows(value.rows(), partial)]
    if hasattr(value, "to_list") and hasattr(value, "domain"):
        return [_cells.of_rows(value.to_list(), partial)]
    if hasattr(value, "__array__"):
        array = np.asanyarray(value)
        # A column of a frame may hold a grid in each cell.
        if array.ndim != 1 or array.dtype.kind not in "OUT":
            return [*_cells.of_array(array, partial)]
    if not isinstance(value, Iterable):
        raise InputError(f"a value of type {type(value).__name__} is no grid")
    items = bounded("the list of grids or rows", value)
    first = list(islice(items, 1))
    if first and not _is_grid(first[0]):
        # The first row shows at once what an endless iterator of anything else would not.
        is_row = _cells.is_row(first[0])
        return [_cells.of_rows(chain(first, items) if is_row else first, partial)]
    return [one for item in chain(first, items) for one in inputs(item, partial)]


def frozen(value: Any) -> Any:
    """The same inputs, alone or in lists and dictionaries, safe from changes to arrays and files."""
    if isinstance(value, dict):
        return {name: frozen(it) for name, it in value.items()}
    if isinstance(value, list):
        return [frozen(it) for it in value]
    if isinstance(value, np.ndarray):
        return value.copy()
    if isinstance(value, Document) and value.text is None:
        path = os.path.join(value.name, "results.csv") if os.path.isdir(value.name) else value.name
        if os.path.isfile(path):
            with open(path, "rb") as file:
                return replace(value, text=file.read())
    return value


def files(found: list[Input]) -> list[str | os.PathLike[str]]:
    """The paths that these are read from."""
    return [it.name for it in found if isinstance(it, Document) and it.text is None]


def _is_grid(item: Any) -> bool:
    """Whether an item of a list is a whole grid, and not a row."""
    if (
        isinstance(item, str | bytes | os.PathLike)
        or hasattr(item, "_inputs")
        or hasattr(item, "nrows")
        or hasattr(item, "read")
        or len(getattr(item, "shape", ())) > 1
    ):
        return True
    first = next(iter(item), None) if _cells.is_row(item) else None
    return _cells.is_row(first)


def _of_file(file: Any) -> Document:
    parts, watch = [], _core.Watch()
    while part := file.read(_PART):
        parts.append(part if isinstance(part, bytes) else part.encode(errors="replace"))
        watch.check()
    text = b"".join(parts)
    return Document(str(getattr(file, "name", "text")), text)


def _of_frame(frame: Any, partial: bool) -> list[Input]:
    if "square" in list(frame.columns):
        return inputs(list(frame["square"]), partial)
    # One array for columns of several types would be of floats, which round large entries.
    is_plain = len({*frame.dtypes}) == 1 and isinstance(next(iter(frame.dtypes)), np.dtype)
    return [
        *_cells.of_array(frame.to_numpy() if is_plain else frame.astype(object).to_numpy(), partial)
    ]


def document(value: str | bytes | os.PathLike[Any]) -> Document:
    if isinstance(value, os.PathLike):
        return Document(os.fsdecode(value))
    if isinstance(value, bytes):
        return Document("text", value)
    return Document(value) if _is_name(value) else Document("text", value.encode(errors="replace"))


def _is_name(text: str) -> bool:
    """Whether a text names a file or a famous square. Pasted grids have lines, or several words."""
    if "\n" in text or not text.strip():
        return False
    is_one_word = len(text.split()) == 1 and "," not in text and not text.replace(".", "").isdigit()
    return is_one_word or os.path.exists(text) or os.path.splitext(text)[1][1:2].isalpha()


def given(value: GridLike | None) -> str | list[Input] | None:
    """Given cells. One line of text, or one flat list, is just the first of them."""
    if value is None:
        return None
    if isinstance(value, str):
        return value if "\n" not in value and not _is_name(value) else inputs(value, partial=True)
    is_list = isinstance(value, list | tuple | range) or getattr(value, "ndim", 0) == 1
    if is_list and not any(
        _cells.is_row(cell) or _is_text(cell) for cell in bounded("`given`", value)
    ):
        cells = _entries(bounded("`given`", value), partial=True)
        return " ".join("." if cell is None else str(cell) for cell in cells)
    return [_with_blanks(one) for one in inputs(value, partial=True)]


def _is_text(cell: Any) -> bool:
    return isinstance(cell, str | os.PathLike) and cell != "."


def _with_blanks(one: Input) -> Input:
    """Puzzles often have 0 or -1 for an empty cell. The reader of text knows when that can be meant."""
    if not isinstance(one, np.ndarray) or not np.isin(one, (0, -1)).any():
        return one
    grids = ("\n".join(" ".join(map(str, row)) for row in grid) for grid in one.tolist())
    return Document("given", "\n\n".join(grids).encode(), "text", one.shape[1])


def numbers(value: Iterable[Any] | str | os.PathLike[str] | None) -> list[int] | None:
    """The numbers of a square: any iterable, ranges such as `"3..11"`, or a file."""
    if value is None:
        return None
    if isinstance(value, str | os.PathLike):
        return _core.numbers(value if isinstance(value, str) else None, document(value))
    if not isinstance(value, Iterable):
        raise InputError(f"`numbers` must be a list, a range or a file, not {value!r}")
    # A frame would give the names of its columns, and a grid or a matrix gives its rows.
    given: Any = value
    source = given.astype(object).to_numpy() if hasattr(given, "to_numpy") else given
    rows = source.ravel() if isinstance(source, np.ndarray) else source
    found: list[Any] = []
    for item in bounded("`numbers`", rows):
        found.extend(bounded("`numbers`", item) if _cells.is_row(item) else [item])
        if len(found) > _core.MAX_ORDER**2:
            raise InputError("`numbers` has more entries than any grid")
    entries = _entries(bounded("`numbers`", found), partial=False)
    return [number for number in entries if number is not None]


def _entries(values: Iterable[Any], partial: bool) -> list[int | None]:
    entries: list[int | None] = []
    for value in values:
        try:
            entries.append(_cells.entry(value, partial))
        except InputError as error:
            raise InputError(f"the item at index {len(entries)} {error}") from None
    return entries
