"""Taking the items of whatever a user gives, which may never end."""

from collections.abc import Iterable, Iterator, Sized
from typing import TypeVar

from . import _core
from .errors import InputError

Item = TypeVar("Item")

# An iterator that gives more than this is taken to be endless.
_MOST_UNSIZED = 2**20


def bounded(name: str, items: Iterable[Item], most: int = _core.MAX_ORDER**2) -> Iterator[Item]:
    """The items, unless they are more than `most`, seem endless, or fill the memory as they are kept."""
    if isinstance(items, Sized):
        if length(items) > most:
            raise InputError(f"{name} has more than {most:,} items")
        limit, remedy = length(items), ""
    elif most <= _MOST_UNSIZED:
        limit, remedy = most, ""
    else:
        limit, remedy = _MOST_UNSIZED, "; if it does end, make it a list"
    watch = _core.Watch()
    for index, item in enumerate(items):
        if index == limit:
            raise InputError(f"{name} has more than {limit:,} items{remedy}")
        watch.check()
        yield item


def length(items: Sized) -> int:
    """As `len`, which fails for a very long range."""
    if isinstance(items, range) and items:
        return (items[-1] - items[0]) // items.step + 1
    return len(items)
