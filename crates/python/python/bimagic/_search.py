"""A search, and the ways to run it."""

from collections.abc import Generator, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _core, _keywords, _messages
from ._inputs import GridLike, Input, frozen, inputs
from ._keywords import Names, Path
from ._request import Request
from ._tally import Classes, Tally
from .errors import IncompleteError, InputError

Result = TypeVar("Result")


@dataclass(frozen=True)
class Outcome:
    """How a search ended.

    Attributes:
        at_least: How many results it found.
        exact: Whether those are all that there are, in its shard if it had one.
        ending: `"exhausted"` if it searched everything, `"impossible"` if an argument ruled it out,
            `"limit"`, `"sampled"` if it searched only some of the cases, or `"stopped"`.
    """

    at_least: int
    exact: bool
    ending: Literal["exhausted", "impossible", "limit", "sampled", "stopped"]
    _text: str

    @property
    def count(self) -> int:
        """The exact count. If that is not known, it raises `IncompleteError`."""
        if not self.exact:
            error = IncompleteError(self._text)
            error.at_least = self.at_least
            raise error
        return self.at_least

    def __repr__(self) -> str:
        return self._text


class Interval(NamedTuple):
    """An estimate, with its 95% interval."""

    estimate: float
    low: float
    high: float


@dataclass(frozen=True)
class Estimate:
    """The size of a search, from a random sample of its work.

    Attributes:
        count: The exact number of results, if counting them was quick.
    """

    nodes: Interval
    core_hours: Interval
    results: Interval
    count: int | None
    _text: str = field(repr=False)

    def __repr__(self) -> str:
        return self._text


class Search(Generic[Result]):
    """A question for the search engine. Nothing runs until you iterate over it or call a method.

    The results come in the same order on any machine. Each loop over it, and each method, runs
    the search afresh; but after `next(search)`, a loop carries on from there. The search runs on
    other threads, without Python's lock. It stops at Ctrl-C, and when its loop is left.

    Attributes:
        outcome: How the last run ended, if one has.
    """

    def __init__(self, request: Request, axes: int, progress: _messages.Progress) -> None:
        self._search = _core.Search(*request)
        self._request = request._replace(settings=frozen(request.settings))
        self._axes = axes
        self._progress = progress
        self._running: Generator[Result, None, None] | None = None
        # A running generator holds this list and not the search, so that dropping the search ends it.
        self._outcomes: list[Outcome] = []

    @property
    def outcome(self) -> Outcome | None:
        return self._outcomes[0] if self._outcomes else None

    def count(self) -> int:
        """The exact number of results, which are not built where that can be spared.

        If a limit, a time limit or a sample leaves the count in doubt, it raises `IncompleteError`,
        whose `at_least` says how many were found. With `shard`, it is the count of that shard.
        """
        with self._starting() as listener:
            self._outcomes[:] = [Outcome(*self._search.count(listener))]
        return self._outcomes[0].count

    def array(self) -> NDArray[Any]:
        """All the results as one array: of shape (count, n, n), or (count, n) for lists of numbers.

        It raises `OutOfReachError` if they would fill the memory.
        """
        with self._starting() as listener:
            array, ended = self._search.array(self._axes, listener)
        _end(self._outcomes, ended)
        return array

    def findings(self, columns: Names | None = None) -> dict[str, NDArray[Any]]:
        """What `verify_all` would say of the results. The column `square` holds each result itself.

        A class, a net or a mate has a property if any member that qualifies has it. Another column
        that may differ between its members is refused, or by default left out.
        """
        if self._axes == 1:
            raise InputError("findings are about squares, and these results are lists of numbers")
        names = None if columns is None else _keywords.names(columns)
        with self._starting() as listener:
            table, ended = self._search.findings(names, listener)
        _end(self._outcomes, ended)
        return table

    def tally(self, by: Names) -> Tally:
        """Counts the results by any words of `vocabulary()`, and keeps none of them.

        A class, a net or a mate has a property if any member that qualifies has it.
        """
        with self._starting() as listener:
            tally, ended = self._search.tally(_keywords.names(by), listener)
        _end(self._outcomes, ended)
        return Tally(tally)

    def classes(self, equivalence: str) -> Classes:
        """The classes that the results fall into, the largest first."""
        with self._starting() as listener:
            tally, ended = self._search.classes(str(_keywords.name(equivalence)), listener)
        _end(self._outcomes, ended)
        return Classes(tally)

    def steps_to(self, result: GridLike) -> str | None:
        """With `rearrange`, the steps from the given squares to a result; else `None`."""
        return self._search.steps_to(inputs(result))

    def report(
        self, folder: Path, *, columns: Names | None = None, count: bool = False, title: bool = True
    ) -> Outcome:
        """Writes the results to a folder. The same call carries on a run that was stopped.

        Args:
            columns: Words of `vocabulary()` to add to each row.
            count: Write only the count.
            title: Whether the figure has a title.
        """
        if count and columns:
            raise InputError("`columns` cannot be used with `count`")
        names = None if count else _keywords.names(columns)
        with self._starting() as listener:
            return _end(
                self._outcomes,
                self._search.report(_keywords.report(folder, title), names, listener),
            )

    def estimate(self) -> Estimate:
        """The expected nodes, core-hours and results, from a sample of a few seconds."""
        (nodes, hours, results), count, text = self._search.estimate()
        return Estimate(Interval(*nodes), Interval(*hours), Interval(*results), count, text)

    def explain(self) -> str:
        """The plan: which methods would be tried, and why no others. Nothing is run."""
        return self._search.explain()

    def close(self) -> None:
        """Stops the run that `next` has started, if there is one."""
        if self._running is not None:
            self._running.close()
        self._running = None

    def __iter__(self) -> Iterator[Result]:
        # Only a generator that has not ended has a frame.
        if self._running is not None and getattr(self._running, "gi_frame", None) is not None:
            return self._running
        self._running = None
        return _results(self._search, self._progress, self._outcomes)

    def __next__(self) -> Result:
        if self._running is None:
            self._running = _results(self._search, self._progress, self._outcomes)
        try:
            return next(self._running)
        except StopIteration:
            raise
        except BaseException:
            # The next call must start again, and not pass an interrupted run for a finished one.
            self._running = None
            raise

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a search holds no array, so it cannot give one with `copy=False`")
        return np.asarray(self.array(), dtype)

    def __reduce__(self) -> tuple[Any, ...]:
        return Search, (self._request, self._axes, self._progress)

    def __repr__(self) -> str:
        return (
            f"<a search; {self.outcome or 'iterate over it, or call count(), array() or tally()'}>"
        )

    def _starting(self) -> AbstractContextManager[_messages.Listener | None]:
        self._outcomes.clear()
        return _messages.listening(self._progress)

    def _inputs(self) -> list[Input]:
        if self._axes == 1:
            raise InputError("the results of this search are lists of numbers, not grids")
        return inputs(self.array())


def _results(
    search: _core.Search, progress: _messages.Progress, outcomes: list[Outcome]
) -> Generator[Any, None, None]:
    outcomes.clear()
    with _messages.listening(progress) as listener:
        running = search.results(listener)
        try:
            while (step := running.next())[0] is not None:
                yield step[0]
        finally:
            running.stop()
    if step[1] is not None:
        _end(outcomes, step[1])


def _end(outcomes: list[Outcome], ended: "_core._Ended") -> Outcome:
    """Records an outcome, and warns if it is short of what was asked for."""
    outcomes[:] = [outcome := Outcome(*ended)]
    if outcome.ending in ("sampled", "stopped"):
        _messages.warn(f"these are not all the results; {outcome}")
    return outcome
