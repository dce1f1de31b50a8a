"""Findings about one grid."""

from collections.abc import Iterator, Mapping
from typing import Any

from ._display import html_table

Summary = tuple[str, str, list[tuple[str, str]]]
"""The text for a person, its headline, and its items under their labels."""


class Record(Mapping[str, Any]):
    """Findings by the command's names. Each is an attribute too, with `_` for `-`."""

    def __init__(self, findings: dict[str, Any], summary: Summary) -> None:
        self._findings = findings
        self._text, self._headline, self._items = summary

    def __getitem__(self, name: str) -> Any:
        return self._findings[str(name).replace("_", "-")]

    def __getattr__(self, name: str) -> Any:
        try:
            if not name.startswith("_"):
                return self[name]
        except KeyError:
            pass
        raise AttributeError(f"there is no finding named {name!r}")

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *(name.replace("-", "_") for name in self)]

    def __iter__(self) -> Iterator[str]:
        return iter(self._findings)

    def __len__(self) -> int:
        return len(self._findings)

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        return html_table(self._items, caption=self._headline)
