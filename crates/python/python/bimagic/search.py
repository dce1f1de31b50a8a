"""Searches for pairs, magic squares, series, Latin squares, transversals and mates.

Each function gives a `Search`, which you can iterate over, count, tally or report.

>>> squares(4, up_to="rotation").count()
880
>>> min(series(3))
(1, 5, 9)

They share these keywords, as far as each applies:

    sudoku, box: Require sudokus, with the squarest boxes or with these.
    diagonal: Require diagonal Latin squares.
    degree: The highest power with equal sums. It is 2 for pairs, and otherwise 1.
    up_to: Give one result a class: `"rotation"` or `"essential"`; for Latin squares also
        `"isotopy"`, `"main-class"`, `"sudoku"` or `"diagonal"`.
    require: What each result must have, such as `"pandiagonal,not-famous,degree=1"`.
    seed: Shuffle the search, so that a limit gives other results.
    limit: End after this many results.
    shard: Do only share R of M of the work, given as `(R, M)` with R from 0.
    time_limit: Stop after this many seconds, with a warning.
    threads: The number of threads. By default there is one for each core.
    progress: Show a bar, or call this function with `(done, total, found)`.
"""

from collections.abc import Iterable
from typing import Any, SupportsIndex

from . import _core, _keywords
from ._grid import Grid
from ._inputs import GridLike
from ._keywords import Box, Names, Path, Shard, Time
from ._messages import Progress
from ._request import request
from ._search import Estimate, Interval, Outcome, Search

__all__ = [
    "Estimate",
    "Interval",
    "Outcome",
    "Search",
    "latin",
    "mates",
    "merge",
    "pairs",
    "quadrants",
    "series",
    "squares",
    "transversals",
]


def pairs(
    order: SupportsIndex | None = None,
    *,
    degree: SupportsIndex | None = None,
    sudoku: bool = False,
    box: Box | None = None,
    diagonal: bool = False,
    given_a: GridLike | None = None,
    given_b: GridLike | None = None,
    rearrange: bool = False,
    nets: bool = False,
    symmetry: str | None = None,
    up_to: str | None = None,
    require: Names | None = None,
    seed: SupportsIndex | None = None,
    limit: SupportsIndex | None = None,
    shard: Shard | None = None,
    time_limit: Time | None = None,
    threads: SupportsIndex | None = None,
    progress: Progress = False,
) -> Search[Grid]:
    """Latin squares A and B for which n(A-1)+B is bimagic. Each result is that square.

    Args:
        order: The order. By default it is that of a given square.
        given_a: Only the pairs with this A, the high digit. It may have empty cells.
        given_b: Only the pairs with this B.
        rearrange: Permute the rows, the columns and the symbols of the given squares; with
            sudokus, keep the boxes. The search's `steps_to` tells how a result is made.
        nets: Find the nets instead: rows and columns that fit, with or without diagonals.
        symmetry: Only the nets that this group leaves unchanged, such as `"quarter-turn"`.
    """
    return _pose("pairs", locals())


def squares(
    order: SupportsIndex | None = None,
    *,
    numbers: Iterable[Any] | Path | None = None,
    pool: Iterable[Any] | Path | None = None,
    sum: SupportsIndex | None = None,
    given: GridLike | None = None,
    degree: SupportsIndex | None = None,
    box: Box | None = None,
    up_to: str | None = None,
    require: Names | None = None,
    seed: SupportsIndex | None = None,
    limit: SupportsIndex | None = None,
    shard: Shard | None = None,
    time_limit: Time | None = None,
    threads: SupportsIndex | None = None,
    progress: Progress = False,
) -> Search[Grid]:
    """Magic or multimagic squares on any distinct numbers.

    Args:
        order: The order. Alone, it means the numbers 1 to n².
        numbers: The n² numbers, such as `range(3, 12)` or `"3..11"`.
        pool: More numbers than cells, to choose from: `"primes"`, `"positive"`, or as `numbers`.
        sum: The sum of a row.
        given: A grid to complete, with `None` in its empty cells; or a list of its first cells.
    """
    return _pose("squares", locals())


def series(
    order: SupportsIndex,
    *,
    degree: SupportsIndex | None = None,
    latin: bool = False,
    limit: SupportsIndex | None = None,
    shard: Shard | None = None,
    time_limit: Time | None = None,
    threads: SupportsIndex | None = None,
    progress: Progress = False,
) -> Search[tuple[int, ...]]:
    """Sets of n numbers from 1 to n² that could be a row of a magic or multimagic square.

    Args:
        latin: Only those that could be a row of a Latin pair.
    """
    return _pose("series", locals())


def quadrants(
    *,
    group: str | SupportsIndex | None = None,
    row_grid: GridLike | None = None,
    column_grid: GridLike | None = None,
    all: bool = False,
    up_to: str | None = None,
    require: Names | None = None,
    limit: SupportsIndex | None = None,
    shard: Shard | None = None,
    time_limit: Time | None = None,
    threads: SupportsIndex | None = None,
    progress: Progress = False,
) -> Search[Grid]:
    """The 8x8 squares 1+R+8C of the quadrant method, with 1 at the top left and no transposes.

    Args:
        group: Only this group: 11 to 19, `"G"`, `"ABC"` or `"HK"`.
        row_grid: Only the partners of this R: whole, partly filled, or its first 4x4 quadrant.
        column_grid: The same for C.
        all: Allow any number at the top left, and transposes.
    """
    return _pose("quadrants", locals())


def latin(
    order: SupportsIndex | None = None,
    *,
    sudoku: bool = False,
    box: Box | None = None,
    diagonal: bool = False,
    given: GridLike | None = None,
    up_to: str | None = None,
    require: Names | None = None,
    seed: SupportsIndex | None = None,
    limit: SupportsIndex | None = None,
    shard: Shard | None = None,
    time_limit: Time | None = None,
    threads: SupportsIndex | None = None,
    progress: Progress = False,
) -> Search[Grid]:
    """Latin squares or sudokus, or the completions of a partly filled one.

    Args:
        given: A grid to complete, with `None` in its empty cells. In text, 0 will do too.
    """
    return _pose("latin", locals())


def transversals(
    square: GridLike,
    *,
    sudoku: bool = False,
    box: Box | None = None,
    diagonal: bool = False,
    limit: SupportsIndex | None = None,
    shard: Shard | None = None,
    time_limit: Time | None = None,
    threads: SupportsIndex | None = None,
    progress: Progress = False,
) -> Search[tuple[int, ...]]:
    """The transversals of a Latin square, each as the column of every row, counted from 1.

    With `sudoku` or `diagonal`, they have one cell in each box or on each diagonal too.
    """
    return _pose("transversals", locals())


def mates(
    square: GridLike,
    *,
    common: bool = False,
    sudoku: bool = False,
    box: Box | None = None,
    diagonal: bool = False,
    require: Names | None = None,
    seed: SupportsIndex | None = None,
    limit: SupportsIndex | None = None,
    shard: Shard | None = None,
    time_limit: Time | None = None,
    threads: SupportsIndex | None = None,
    progress: Progress = False,
) -> Search[Grid]:
    """The orthogonal mates of a Latin square, up to relabelling.

    Args:
        common: Take several squares, and find the squares that are orthogonal to them all.
    """
    return _pose("mates", locals())


def merge(folders: Iterable[Path], report: Path, *, title: bool = True) -> Outcome:
    """Joins the report folders of a search's shards into the tables of a single run."""
    named = _keywords.paths("folders", folders)
    return Outcome(*_core.merge(named, _keywords.report(report, title)))


def _pose(kind: str, keywords: dict[str, Any]) -> Search[Any]:
    axes = 1 if kind in ("series", "transversals") else 2
    return Search(request(kind, True, keywords), axes, keywords["progress"])
