"""The one way in which engine code is handed to numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

_Function = TypeVar("_Function", bound=Callable[..., Any])


def compiled(signature: Any = None, **options: Any) -> Callable[[_Function], _Function]:
    """Like `numba.njit`, but without the GIL, and cached only where the host has named a folder.

    A recursive function needs a `signature`: cached with inferred types, it crashes on loading.
    """

    def decorate(function: _Function) -> _Function:
        cache = bool(vars(numba.config)["CACHE_DIR"])
        jit = numba.njit(signature, cache=cache, nogil=True, error_model="numpy", **options)
        return cast(_Function, jit(function))

    return decorate
