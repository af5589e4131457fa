"""C-like structs, declared as annotated classes so that numba and mypy read the same fields.

Compiled code receives a record as one pointer, and the shapes of its fields are constants to the
compiler. Separate arrays would each be passed as seven words and a reference count, at every call.
"""

import weakref
from typing import Annotated, Any, TypeAlias, TypeVar, cast, get_args, get_origin

import numba
import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
"""As a field, `Annotated[Array, numpy type or record, *shape]`. A parameter needs no shape."""

Words: TypeAlias = Annotated[Array, np.int64]
"""A parameter that is a contiguous row of 64-bit integers."""

_CACHE_LINE = 64
_Layout = TypeVar("_Layout")
_attachments: dict[int, dict[int, Array]] = {}


def allocate(layout: type[_Layout]) -> _Layout:
    """A record of zeros that begins on a cache line. Its memory is not touched until it is used."""
    dtype = _dtype(layout)
    memory = np.zeros(dtype.itemsize + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return cast(_Layout, memory[start : start + dtype.itemsize].view(dtype, np.recarray)[0])


def attach(record: Any, array: Array, replacing: int) -> int:
    """Keep an array for as long as the record lives, and return its address to put in a field.

    This is for sizes that are known only at run time. The array at `replacing` is let go.
    """
    while record.base is not None:
        record = record.base
    if id(record) not in _attachments:
        weakref.finalize(record, _attachments.pop, id(record)).atexit = False
    kept = _attachments.setdefault(id(record), {})
    kept.pop(replacing, None)
    kept[array.ctypes.data] = array
    return array.ctypes.data


def signature(result: Any, *parameters: Any) -> Any:
    """A numba signature from `int`, `float`, `bool`, records, arrays and tuples of these."""
    return _numba_type(result)(*map(_numba_type, parameters))


def _numba_type(annotation: Any) -> Any:
    untyped: Any = numba
    if annotation in (None, type(None)):
        return numba.void
    if get_origin(annotation) is tuple:
        return untyped.types.Tuple([_numba_type(member) for member in get_args(annotation)])
    if get_origin(annotation) is Annotated:
        _, element, *shape = get_args(annotation)
        return untyped.types.Array(untyped.from_dtype(np.dtype(element)), len(shape) or 1, "C")
    return untyped.from_dtype(_dtype(annotation))


def _dtype(annotation: Any) -> np.dtype[Any]:
    if get_origin(annotation) is Annotated:
        _, element, *shape = get_args(annotation)
        return np.dtype(
            (element if issubclass(element, np.generic) else _dtype(element), (*shape,))
        )
    if annotation in (int, float, bool):
        return np.dtype(np.int64 if annotation is int else annotation)
    fields = [(name, _dtype(kind)) for name, kind in annotation.__annotations__.items()]
    return np.dtype(fields, align=True)
