"""Computes walks on numbered boards, and draws them.

>>> Walk("A346429", steps=4).terms
[1, 2, 9, 8, 7]
"""

from __future__ import annotations

import os

from ._native import Candidate, Error, NativeWalk, __version__

# The command starts by importing this module, so slow imports, such as `typing`, are left until they are needed.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import Any, SupportsFloat, SupportsIndex, Union

    from typing_extensions import TypeAlias

    _Path: TypeAlias = Union[str, os.PathLike[str]]
    _Value: TypeAlias = Union[_Path, SupportsFloat]
    _Values: TypeAlias = Union[_Value, list[Any], None]
    _Condition: TypeAlias = Callable[[Candidate], object]
    _Rank: TypeAlias = Callable[[Candidate], SupportsIndex]

__all__ = ["Candidate", "Error", "Walk", "WalkWarning", "__version__"]


class WalkWarning(UserWarning):
    """A walk or a picture may not be what was wanted."""


class Walk:
    """A finished walk, which is computed once and can be saved any number of times.

    `walk` is an A-number, an alias, a recipe file or a picture that walkplot made. The keyword arguments are the
    command's flags, with `_` for `-`, and with `def_` and `from_` for the words that Python reserves. A list repeats a
    key. `where` and `rank` also take functions of a `Candidate`. In a notebook, a walk displays as its picture.
    """

    def __init__(
        self,
        walk: _Path | None = None,
        *,
        where: str | _Condition | Sequence[str | _Condition] | None = None,
        rank: str | _Rank | Sequence[str | _Rank] | None = None,
        from_: _Path | None = None,
        from_format: str | None = None,
        from_column: str | None = None,
        **keys: _Values,
    ) -> None:
        keywords = _keywords({"where": where, "rank": rank, **keys})
        if from_ is not None:
            self._wrap(NativeWalk.from_file(walk, keywords, from_, from_format, from_column))
        elif from_format is not None or from_column is not None:
            raise Error("from_format and from_column have no meaning without from_")
        else:
            self._wrap(NativeWalk.from_rule(walk, keywords))

    @classmethod
    def from_points(cls, points: Iterable[Iterable[SupportsIndex]], walk: _Path | None = None, **keys: _Values) -> Walk:
        """Takes the walk from (x, y) points. The other arguments give the board and the look."""
        pairs = [tuple(point) for point in points]
        for index, pair in enumerate(pairs):
            if len(pair) != 2 or not all(_is_coordinate(value) for value in pair):
                raise Error(f"points[{index}] is {pair!r}, which is not a pair of integers of at most 32 bits")
        self = cls.__new__(cls)
        self._wrap(NativeWalk.from_points(walk, _keywords(keys), pairs))
        return self

    def _wrap(self, native: NativeWalk) -> None:
        self._native = native
        self._terms: list[int] | None = None
        self._points: list[tuple[int, int]] | None = None
        self._facts: dict[str, Any] | None = None
        notes = native.notes()
        if self.gave_up is not None:
            notes.append((f"the walk gave up: {self.gave_up}", True))
        _warn(notes, stacklevel=4)

    @property
    def terms(self) -> list[int]:
        """The terms of the sequence."""
        if self._terms is None:
            self._terms = self._native.terms()
        return self._terms

    @property
    def points(self) -> list[tuple[int, int]]:
        """The (x, y) of the first square, and of the square that each step reaches."""
        if self._points is None:
            self._points = self._native.points()
        return self._points

    @property
    def facts(self) -> dict[str, Any]:
        """The content of the facts file."""
        if self._facts is None:
            import json

            self._facts = json.loads(self._native.encode("json")[0])
        return self._facts

    @property
    def notes(self) -> list[str]:
        """What was assumed or chosen while the walk was computed, and any warnings."""
        return [text for text, _ in self._native.notes()]

    @property
    def gave_up(self) -> str | None:
        """Why the walk gave up before its end, or None if it did not."""
        return self._native.gave_up()

    def save(self, path: _Path, *, format: str | None = None, force: bool = False, **look: _Values) -> None:
        """Writes a file in `format`, or in the format that its extension names. `look` has the keys of a picture.

        An existing file is replaced only if it is empty, if it shows that walkplot wrote it, or if `force` is true.
        A file that the walk was made from is never replaced.
        """
        _warn(self._native.save(path, format, force, _keywords(look)), stacklevel=3)

    def _repr_png_(self) -> bytes:
        png, notes = self._native.encode("png")
        _warn(notes, stacklevel=3)
        return png

    def __repr__(self) -> str:
        name = f" {self.facts['walk']}" if self.facts["walk"] else ""
        return f"<walkplot.Walk{name}: {self.facts['steps']} steps>"


def _keywords(arguments: dict[str, Any]) -> list[tuple[str, list[object]]]:
    """Pairs each keyword with the list of its values, as text or as functions. A keyword that is None is left out."""
    keywords = []
    for keyword, value in arguments.items():
        values = value if isinstance(value, list) else [value]
        if value is not None and values:
            keywords.append((keyword, [_text_or_function(keyword, item) for item in values]))
    return keywords


def _text_or_function(keyword: str, value: object) -> object:
    if isinstance(value, (str, os.PathLike)):
        text = os.fsdecode(value)
        try:
            text.encode()
        except UnicodeEncodeError:
            raise Error(f"{keyword}: {text!r} is not valid Unicode") from None
        return text
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if hasattr(type(value), "__float__") and not hasattr(value, "__len__"):
        return str(value)
    if callable(value):
        return value
    raise Error(f"{keyword}: {value!r} is not a string or a number; write it as on the command line, in a string")


def _is_coordinate(value: SupportsIndex) -> bool:
    return hasattr(value, "__index__") and -(2**31) <= value.__index__() < 2**31


def _warn(notes: Sequence[tuple[str, bool]], stacklevel: int) -> None:
    """Issues each of `notes` that is a warning."""
    for text, is_warning in notes:
        if is_warning:
            import warnings

            warnings.warn(text, WalkWarning, stacklevel=stacklevel)
