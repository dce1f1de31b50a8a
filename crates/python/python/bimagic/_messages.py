"""Notes, warnings and progress, from the compiled part to the user."""

import inspect
import logging
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from .errors import BimagicWarning

Listener = Callable[[int, int, int | None], object]
"""It is told how many work units are done, how many there are, and the results so far."""

Progress = bool | Listener
"""Whether to show a bar, or else whom to tell."""


def note(text: str) -> None:
    logging.getLogger("bimagic").info("%s", text)


def warn(text: str) -> None:
    """Warns in the name of the first caller outside this package."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(text, BimagicWarning, stacklevel=level)


@contextmanager
def listening(progress: Progress) -> Iterator[Listener | None]:
    """The listener for a `progress` keyword. `True` stands for a bar."""
    if callable(progress) or not progress:
        yield progress if callable(progress) else None
        return
    from tqdm.auto import tqdm

    with tqdm(unit="", leave=False) as bar:

        def show(done: int, total: int, found: int | None) -> None:
            bar.total = total
            if found is not None:
                bar.set_postfix_str(f"{found:,} found", refresh=False)
            bar.update(done - bar.n)

        yield show
