"""What a grid is."""

import sys
from typing import Any

from numpy.typing import NDArray

from . import _core, _keywords
from ._grid import Grid, Grids
from ._inputs import GridLike, inputs
from ._keywords import Box, Names, Path
from ._record import Record, Summary
from .errors import CheckError, InputError


class Verdict(Record):
    """Everything about one grid, by the names of `bimagic verify --json`.

    `verdict.s2`, `verdict.sudoku_pair` and `verdict["sudoku-pair"]` are such findings. Any other
    word of `vocabulary()` is found when it is asked for, as in `verdict["a-class"]`.
    """

    def __init__(
        self, grid: Grid, findings: dict[str, Any], summary: Summary, box: str | None
    ) -> None:
        for name in "mutually-orthogonal", "required":
            del findings[name]
        super().__init__(findings, summary)
        self.grid = grid
        self._box = box

    @property
    def degree(self) -> int | float:
        """1 for a magic square, 2 for a bimagic one, and so on; infinity if every power is magic."""
        degree: int | float = self["degree"]
        return degree

    def why_not(self, property: str) -> str | None:
        """A witness that the grid lacks a property, or `None` if it has it."""
        return _core.why_not(inputs(self.grid), _keywords.names(property), self._box)

    def __getitem__(self, name: str) -> Any:
        try:
            return super().__getitem__(name)
        except KeyError:
            try:
                (values,) = _core.findings(inputs(self.grid), [str(name)], None, self._box).values()
            except InputError:
                raise KeyError(name) from None
            return values.item()

    def __bool__(self) -> bool:
        # pandas asks this of a mapping to learn whether it is empty. Anyone else means a property.
        if sys._getframe(1).f_globals.get("__name__", "").startswith("pandas."):
            return True
        raise TypeError("a verdict is neither true nor false; ask for a property, as in `.bimagic`")


def verify(grid: GridLike, *, box: Box | None = None) -> Verdict:
    """The degree, the sums and the properties of one grid.

    >>> verdict = verify("lo-shu")
    >>> verdict.degree, verdict.s1, verdict.associative
    (1, 15, True)
    >>> verdict.why_not("bimagic")
    'not bimagic: the squares in row 1 sum to 101, not 95'

    Args:
        box: The shape of the boxes. By default a property may use any shape that fits.
    """
    boxes = _keywords.boxes(box)
    square, (findings, summary) = _core.verify(inputs(grid), boxes)
    return Verdict(square, findings, summary, boxes)


def verify_pair(a: GridLike, b: GridLike | None = None, *, box: Box | None = None) -> Verdict:
    """Why two grids do not make a bimagic square n(A-1)+B, as `bimagic verify --as-pair` says it.

    The verdict is that of their square, with the pair's own findings too: `bimagic_pair`,
    `a_latin`, `doubled`, `missing`, `products` and more.

    >>> verdict = verify_pair("boyer-a", "boyer-a")
    >>> verdict.bimagic_pair, verdict.digit_pairs, verdict.needed_products
    (False, 9, 144)

    Args:
        a: The grid A; or, with no `b`, anything that holds both grids.
    """
    boxes, both = _keywords.boxes(box), inputs(a) + ([] if b is None else inputs(b))
    square, (findings, summary) = _core.verify_pair(both, boxes)
    return Verdict(square, findings, summary, boxes)


def select(grids: GridLike, require: Names, *, box: Box | None = None) -> Grids:
    """The grids that have some properties or values, as `bimagic convert --require` gives them.

    >>> len(select(["lo-shu", "durer", "boyer-square"], "degree=1,associative"))
    2

    Args:
        require: Words of `vocabulary()`. Each may have `not-` before it, and `=VALUE` after it.
    """
    return Grids(_core.select(inputs(grids), _keywords.words(require), _keywords.boxes(box)))


def verify_all(
    grids: GridLike,
    columns: Names | None = None,
    *,
    up_to: str | None = None,
    box: Box | None = None,
) -> dict[str, NDArray[Any]]:
    """Findings about many grids, on every core: an array for each column, with a value for each grid.

    The result is ready for `pandas.DataFrame`. An array is of `bool` or `int64` if that holds all
    its values, and otherwise of Python's own objects, with `None` where a column does not apply.

    >>> verify_all(["lo-shu", "boyer-square"], "degree,affine")
    {'degree': array([1, 2]), 'affine': array([ True,  True])}

    Args:
        columns: Any words of `vocabulary()`. By default they are the findings of `verify`.
        up_to: The equivalence of the columns `key`, `automorphisms`, `form` and `famous`.
        box: The shape of the boxes.
    """
    names = None if columns is None else _keywords.names(columns)
    return _core.findings(inputs(grids), names, _keywords.name(up_to), _keywords.boxes(box))


def check(grids: GridLike, require: Names, *, box: Box | None = None) -> None:
    """Raises `CheckError` unless every grid has every property, as `bimagic verify --require` does.

    `mutually-orthogonal` may be required of the grids together. A requirement about sums implies
    `distinct`, unless the grids are asked to be Latin or `not-distinct`.

    >>> check(["boyer-a", "boyer-b"], "sudoku,mutually-orthogonal")
    """
    failure = _core.check(inputs(grids), _keywords.words(require), _keywords.boxes(box))
    if failure:
        error = CheckError(f"grid {failure[0] + 1}: {failure[1]}")
        error.index = failure[0]
        raise error


def check_folder(folder: Path) -> str:
    """A referee's check of a search's folder, as `bimagic verify FOLDER` makes it.

    It gives the findings, or raises `CheckError` with them if the count, a repeated result, the
    search's conditions or a stored column is at fault.
    """
    is_passed, findings = _core.audit(_keywords.path("folder", folder))
    if not is_passed:
        raise CheckError(findings)
    return findings


def vocabulary() -> str:
    """The names of all columns, as a sentence."""
    return _core.vocabulary()
