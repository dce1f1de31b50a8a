"""Squares that are built: by `build` with whichever method can, or by a method that you name.

Every square is verified before it is returned. A construction raises `ImpossibleError` if what
was asked for is proved not to exist, and `NoConstructionError` if only no method here reaches it.

A random construction gives the same square for the same `seed`, here and in the command. With
`limit=K` it gives a tuple of K squares. A named method draws each independently of the others.
"""

from collections.abc import Iterable
from typing import Any, Literal, SupportsIndex, cast, overload

from . import _core, _messages
from ._grid import Grid, Grids
from ._inputs import GridLike
from ._keywords import Box, Names, Path, Shard, Time
from ._request import request
from ._search import Search

__all__ = [
    "build",
    "coxeter",
    "inflation",
    "l_leap",
    "latin",
    "loubere",
    "magic",
    "mols",
    "multimagic",
    "plan",
    "sudoku",
]


@overload
def build(order: SupportsIndex | None = ..., *, limit: None = ..., **keywords: Any) -> Grid: ...
@overload
def build(order: SupportsIndex | None = ..., *, limit: SupportsIndex, **keywords: Any) -> Grids: ...
def build(
    order: SupportsIndex | None = None, *, limit: SupportsIndex | None = None, **keywords: Any
) -> Grid | Grids:
    """A square with any properties, or `limit` different ones. It takes the keywords of `plan`.

    >>> build(20, require="bimagic,latin-pair").order
    20
    >>> int(build(4, pool="primes", sum=120)[0].sum())
    120
    """
    planned = plan(order, limit=limit, **keywords)
    return _run(planned._search, planned._progress, limit is not None)


def plan(
    order: SupportsIndex | None = None,
    *,
    require: Names | None = None,
    numbers: Iterable[Any] | Path | None = None,
    pool: Iterable[Any] | Path | None = None,
    sum: SupportsIndex | None = None,
    given: GridLike | None = None,
    box: Box | None = None,
    up_to: str | None = None,
    seed: SupportsIndex | None = None,
    limit: SupportsIndex | None = None,
    shard: Shard | None = None,
    time_limit: Time | None = None,
    threads: SupportsIndex | None = None,
    progress: _messages.Progress = False,
) -> Search[Grid]:
    """What `build` would do, as a search that you can `explain`, iterate over or `report`.

    Args:
        require: Any words of `verify`. The square is magic too, unless they make it a Latin
            square or a pair, or name other sums.
        numbers: The n² numbers, in place of 1 to n².
        pool: More numbers than cells, to choose from: `"primes"`, `"positive"`, or as `numbers`.
        sum: The sum of a row.
        given: Cells to keep: a grid with `None` in its empty cells, or a list of the first cells.
        box: The boxes that a property such as `"sudoku-pair"` speaks of.
    """
    return Search(request("construct", False, locals()), 2, progress)


@overload
def magic(
    order: SupportsIndex,
    *,
    require: Names | None = ...,
    seed: SupportsIndex | None = ...,
    limit: None = ...,
) -> Grid: ...
@overload
def magic(
    order: SupportsIndex,
    *,
    require: Names | None = ...,
    seed: SupportsIndex | None = ...,
    limit: SupportsIndex,
) -> Grids: ...
def magic(
    order: SupportsIndex,
    *,
    require: Names | None = None,
    seed: SupportsIndex | None = None,
    limit: SupportsIndex | None = None,
) -> Grid | Grids:
    """A normal magic square of any order but 2.

    >>> magic(3).tolist()
    [[8, 1, 6], [3, 5, 7], [4, 9, 2]]

    Args:
        require: Any of `"pandiagonal"`, `"associative"` and `"most-perfect"`. Without one, this
            method has a single square of each order, whatever the seed.
    """
    return _named("magic", locals())


def coxeter(order: SupportsIndex) -> Grid:
    """Coxeter's magic square of odd order: step up and left."""
    return cast(Grid, _named("coxeter", locals()))


def loubere(order: SupportsIndex) -> Grid:
    """De la Loubère's magic square of odd order: step up and right."""
    return cast(Grid, _named("loubere", locals()))


@overload
def l_leap(
    order: SupportsIndex,
    *,
    rule: str | None = ...,
    start: str | None = ...,
    core: SupportsIndex | None = ...,
    steps: Literal[False] = ...,
) -> Grid: ...
@overload
def l_leap(
    order: SupportsIndex,
    *,
    rule: str | None = ...,
    start: str | None = ...,
    core: SupportsIndex | None = ...,
    steps: Literal[True],
) -> Grids: ...
def l_leap(
    order: SupportsIndex,
    *,
    rule: str | None = None,
    start: str | None = None,
    core: SupportsIndex | None = None,
    steps: bool = False,
) -> Grid | Grids:
    """A magic square of odd order: L-leap borders round a de la Loubère core.

    Args:
        rule: The path that the low numbers take round a border: `"cross"`, which is the default,
            `"plain"` or `"reversed"`.
        start: The cell next to a corner that holds a border's least number, such as `"top-right"`.
        core: The order of the core. By default there is one border.
        steps: Give the core, and then the square after each border.
    """
    return _named("l-leap", locals(), steps)


def mols(
    order: SupportsIndex,
    *,
    squares: SupportsIndex | None = None,
    diagonal: bool = False,
    sudoku: bool = False,
    box: Box | None = None,
    self_orthogonal: bool = False,
) -> Grids:
    """Mutually orthogonal Latin squares. The method is logged to the logger `bimagic`.

    >>> len(mols(12))
    5

    Args:
        squares: How many. By default they are all that can be built, and at least 2.
        diagonal: Make them diagonal Latin squares.
        sudoku: Make them sudokus, with the squarest boxes unless `box` is given.
        self_orthogonal: Make them a square and its transpose.
    """
    return cast(Grids, _named("mols", locals(), True))


@overload
def latin(
    order: SupportsIndex,
    *,
    diagonal: bool = ...,
    seed: SupportsIndex | None = ...,
    limit: None = ...,
) -> Grid: ...
@overload
def latin(
    order: SupportsIndex,
    *,
    diagonal: bool = ...,
    seed: SupportsIndex | None = ...,
    limit: SupportsIndex,
) -> Grids: ...
def latin(
    order: SupportsIndex,
    *,
    diagonal: bool = False,
    seed: SupportsIndex | None = None,
    limit: SupportsIndex | None = None,
) -> Grid | Grids:
    """A random Latin square, by Jacobson and Matthews's chain; or a diagonal one."""
    return _named("latin", locals())


@overload
def sudoku(
    order: SupportsIndex,
    *,
    box: Box | None = ...,
    seed: SupportsIndex | None = ...,
    limit: None = ...,
) -> Grid: ...
@overload
def sudoku(
    order: SupportsIndex,
    *,
    box: Box | None = ...,
    seed: SupportsIndex | None = ...,
    limit: SupportsIndex,
) -> Grids: ...
def sudoku(
    order: SupportsIndex,
    *,
    box: Box | None = None,
    seed: SupportsIndex | None = None,
    limit: SupportsIndex | None = None,
) -> Grid | Grids:
    """A random sudoku, with the squarest boxes unless `box` is given."""
    return _named("sudoku", locals())


@overload
def inflation(
    order: SupportsIndex,
    *,
    diagonal: bool = ...,
    sudoku: bool = ...,
    box: Box | None = ...,
    seed: SupportsIndex | None = ...,
    limit: None = ...,
) -> Grid: ...
@overload
def inflation(
    order: SupportsIndex,
    *,
    diagonal: bool = ...,
    sudoku: bool = ...,
    box: Box | None = ...,
    seed: SupportsIndex | None = ...,
    limit: SupportsIndex,
) -> Grids: ...
def inflation(
    order: SupportsIndex,
    *,
    diagonal: bool = False,
    sudoku: bool = False,
    box: Box | None = None,
    seed: SupportsIndex | None = None,
    limit: SupportsIndex | None = None,
) -> Grid | Grids:
    """The square of a bimagic Latin pair of an order from 12 to 2,048, by inflating a smaller pair."""
    return _named("inflation", locals())


@overload
def multimagic(
    order: SupportsIndex | None = ...,
    *,
    degree: SupportsIndex | None = ...,
    given: GridLike | None = ...,
    numbers: Iterable[Any] | Path | None = ...,
    latin: bool = ...,
    diagonal: bool = ...,
    sudoku: bool = ...,
    box: Box | None = ...,
    seed: SupportsIndex | None = ...,
    time_limit: Time | None = ...,
    threads: SupportsIndex | None = ...,
    progress: _messages.Progress = ...,
    limit: None = ...,
) -> Grid: ...
@overload
def multimagic(
    order: SupportsIndex | None = ...,
    *,
    degree: SupportsIndex | None = ...,
    given: GridLike | None = ...,
    numbers: Iterable[Any] | Path | None = ...,
    latin: bool = ...,
    diagonal: bool = ...,
    sudoku: bool = ...,
    box: Box | None = ...,
    seed: SupportsIndex | None = ...,
    time_limit: Time | None = ...,
    threads: SupportsIndex | None = ...,
    progress: _messages.Progress = ...,
    limit: SupportsIndex,
) -> Grids: ...
def multimagic(
    order: SupportsIndex | None = None,
    *,
    degree: SupportsIndex | None = None,
    given: GridLike | None = None,
    numbers: Iterable[Any] | Path | None = None,
    latin: bool = False,
    diagonal: bool = False,
    sudoku: bool = False,
    box: Box | None = None,
    seed: SupportsIndex | None = None,
    time_limit: Time | None = None,
    threads: SupportsIndex | None = None,
    progress: _messages.Progress = False,
    limit: SupportsIndex | None = None,
) -> Grid | Grids:
    """A bimagic square of any order from 8, or a multimagic square of a higher degree.

    >>> multimagic(16, given=[14, 3, 18, 79])[0, :4]
    array([14,  3, 18, 79])

    Args:
        order: The order. By default it is that of the given grid or of the numbers.
        degree: The highest power that must be magic. It is 2 by default.
        given: Cells to keep: a grid with `None` in its empty cells, or a list of the first cells.
        numbers: The n² numbers, in place of 1 to n².
        latin: Make the two base-n digit grids Latin squares.
        diagonal: Make them diagonal Latin squares.
        sudoku: Make them sudokus, with the squarest boxes unless `box` is given.
        time_limit: Raise `IncompleteError` after this many seconds.
        threads: The number of threads, which does not change the square.
        progress: Show a bar, or call this function with `(done, total, None)`.
    """
    return _named("multimagic", locals())


def _named(method: str, keywords: dict[str, Any], gives_many: bool = False) -> Grid | Grids:
    search = _core.Search(*request(method, False, keywords))
    gives_many = gives_many or keywords.get("limit") is not None
    return _run(search, keywords.get("progress", False), gives_many)


def _run(search: _core.Search, progress: _messages.Progress, gives_many: bool) -> Grid | Grids:
    with _messages.listening(progress) as listener:
        squares = search.build(listener)
    return Grids(squares) if gives_many else squares[0]
