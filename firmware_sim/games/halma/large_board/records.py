"""C-like structs, declared as annotated classes so that numba and mypy read the same fields.

Compiled code receives a record as one pointer. Separate arrays would each be passed as seven
words and a reference count, at every call of the search.
"""

from typing import Annotated, Any, TypeAlias, TypeVar, cast, get_args, get_origin

import numba
import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
"""As a field, `Annotated[Array, element type, *shape]`."""

_Layout = TypeVar("_Layout")


def allocate(layout: type[_Layout]) -> _Layout:
    """A record of zeros. Its memory is not touched until it is used."""
    return cast(_Layout, np.zeros(1, _dtype(layout)).view(np.recarray)[0])


def overlay(layout: type[_Layout], memory: bytearray) -> _Layout:
    """A record that shares its bytes with `memory`."""
    return cast(_Layout, np.frombuffer(memory, _dtype(layout))[0])


def signature(result: type | None, *parameters: type) -> Any:
    """A numba signature from Python types. With one, a function compiles once, at import."""
    return _numba_type(result)(*map(_numba_type, parameters))


def _numba_type(annotation: type | None) -> Any:
    from_dtype: Any = numba.from_dtype
    return numba.void if annotation is None else from_dtype(_dtype(annotation))


def _dtype(annotation: Any) -> np.dtype[Any]:
    if get_origin(annotation) is Annotated:
        _, element, *shape = get_args(annotation)
        return np.dtype((element, tuple(shape)))
    if annotation in (int, float, bool):
        return np.dtype(np.int64 if annotation is int else annotation)
    fields = [(name, _dtype(kind)) for name, kind in annotation.__annotations__.items()]
    return np.dtype(fields, align=True)
