"""Many objects of one world, for the calls that take arrays."""

from collections.abc import Iterable, Sequence
from typing import Any, Self, TypeVar, overload

import numpy as np

from ._native import Native
from ._values import Array, Error, dtype

T = TypeVar("T", bound=Native)


class Batch(Sequence[T]):
    """Indexed as a NumPy array is: by a number, a slice, a mask or a list of numbers."""

    _ctype: str

    def __init__(self, items: Iterable[T]) -> None:
        members = list(items)
        if not members or not isinstance(members[0], Native):
            raise Error(f"{type(self).__name__} needs one or more objects")
        self._user: Native = members[0]
        #: As in the `body` column of a query's hits.
        self.handles = self._user._array(self._ctype, members)

    @classmethod
    def _of(cls, user: Native, handles: Array) -> Self:
        batch = object.__new__(cls)
        batch._user, batch.handles = user, handles
        return batch

    def __len__(self) -> int:
        return len(self.handles)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice | Array | list[int]) -> Self: ...
    def __getitem__(self, index: Any) -> Any:
        chosen = self.handles[index]
        return self._of(self._user, chosen) if chosen.ndim else self._user._wrap(self._ctype, int(chosen))

    def _call(self, name: str, *arguments: Any) -> None:
        handles = np.ascontiguousarray(self.handles, np.uint64)
        self._user._call(name, handles, len(handles), *arguments)

    def _states(self, name: str, ctype: str) -> Array:
        states = np.empty(len(self), dtype(ctype))
        self._call(name, states)
        return states
