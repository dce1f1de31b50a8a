"""Whether two grids are the same."""

from typing import SupportsIndex

from . import _core, _keywords
from ._grid import Grids
from ._inputs import GridLike, Input, inputs
from ._keywords import Box
from ._record import Record


class Identification(Record):
    """A class, by the names of `bimagic identify --json`: `key`, `form`, `automorphisms` and more."""


def identify(
    grid: GridLike,
    *,
    up_to: str | None = None,
    against: GridLike | None = None,
    box: Box | None = None,
) -> Identification:
    """A grid's canonical form and key, and whether it is already known.

    >>> identify([[2, 7, 6], [9, 5, 1], [4, 3, 8]]).famous
    'lo-shu'

    Args:
        up_to: Which grids count as the same: `"rotation"`, `"essential"`, `"net"`, `"isotopy"`,
            `"main-class"`, `"pair-isotopy"`, `"sudoku"`, `"diagonal"` or `"none"`. By default it
            is the main class for a Latin square, and otherwise essential.
        against: Grids to look for it among. `matches` then says how many are in its class. The
            result of a search, or a row of its folder, matches if any square that it stands for does.
        box: The boxes for `"sudoku"`. By default they are the squarest.
    """
    others = None if against is None else _collections(against)
    form, (findings, summary) = _core.identify(
        inputs(grid), others, _keywords.name(up_to), _keywords.boxes(box)
    )
    return Identification(findings | {"form": form}, summary)


def _collections(against: GridLike) -> list[tuple[Input, _core.Search | None]]:
    """Some grids, each lot with the search that found it, if one did."""
    if isinstance(against, list | tuple) and any(hasattr(it, "_search") for it in against):
        return [lot for item in against for lot in _collections(item)]
    return [(lot, getattr(against, "_search", None)) for lot in inputs(against)]


def identify_set(squares: GridLike, *, up_to: str | None = None) -> Identification:
    """The same for a set of orthogonal Latin squares, up to `"main-class"` or `"isotopy"`."""
    form, (findings, summary) = _core.identify_set(inputs(squares), _keywords.name(up_to))
    return Identification(findings | {"form": Grids(form)}, summary)


def unique(
    grids: GridLike,
    *,
    up_to: str | None = None,
    box: Box | None = None,
    set_size: SupportsIndex | None = None,
) -> Grids:
    """The first grid of each class. By default only equal grids count as the same.

    >>> len(unique(["lo-shu", [[2, 7, 6], [9, 5, 1], [4, 3, 8]]], up_to="rotation"))
    1

    Args:
        set_size: Take the grids as sets of so many orthogonal squares, and keep the first set of
            each class. The default is then `"main-class"`.
    """
    if (size := _keywords.natural("set_size", set_size)) is not None:
        return Grids(_core.unique_sets(inputs(grids), size, _keywords.name(up_to)))
    return Grids(_core.unique(inputs(grids), _keywords.name(up_to), _keywords.boxes(box)))
