"""C-like structs, declared as annotated classes so that numba and mypy read the same fields.

Compiled code receives a struct as one pointer, and the shapes of its fields are constants to the
compiler. Separate arrays would each be passed as seven words and a reference count, at every call.
"""

import weakref
from typing import Annotated, Any, TypeAlias, TypeVar, cast, get_args, get_origin

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
"""As a field, `Annotated[Array, numpy type or struct, *shape]`. A parameter needs no shape."""

Words: TypeAlias = Annotated[Array, np.int64]
"""A parameter that is a contiguous row of 64-bit integers."""

_CACHE_LINE = 64
_Layout = TypeVar("_Layout")
_attachments: dict[int, dict[int, Array]] = {}


def allocate(layout: type[_Layout]) -> _Layout:
    """A struct of zeros that begins on a cache line. Its memory is not touched until it is used."""
    dtype = dtype_of(layout)
    memory = np.zeros(dtype.itemsize + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return cast(_Layout, memory[start : start + dtype.itemsize].view(dtype, np.recarray)[0])


def attach(struct: Any, array: Array, replacing: int) -> int:
    """Keep an array alive for as long as the struct, and return its address to put in a field.

    This is for sizes that are known only at run time. The array at `replacing` is let go.
    """
    while struct.base is not None:
        struct = struct.base
    if id(struct) not in _attachments:
        weakref.finalize(struct, _attachments.pop, id(struct)).atexit = False
    kept = _attachments.setdefault(id(struct), {})
    kept.pop(replacing, None)
    kept[array.ctypes.data] = array
    return array.ctypes.data


def dtype_of(annotation: Any) -> np.dtype[Any]:
    """The numpy type of a struct, or of one of its fields."""
    if get_origin(annotation) is Annotated:
        _, element, *shape = get_args(annotation)
        return np.dtype(
            (element if issubclass(element, np.generic) else dtype_of(element), (*shape,))
        )
    if annotation in (int, float, bool):
        return np.dtype(np.int64 if annotation is int else annotation)
    fields = [(name, dtype_of(kind)) for name, kind in annotation.__annotations__.items()]
    return np.dtype(fields, align=True)
