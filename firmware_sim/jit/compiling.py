"""The decorators that hand engine code to numba. Compiled code runs without the GIL.

Globals are frozen into compiled code, and a cached function is compiled again only when a source
file of its engine's package, of `search` or of `jit` changes. So constants belong in those, and
weights from a file are passed as arguments.

With a numba whose internals are not as `internals` expects, the decorators use only its documented
interface. The engines then give the same results, but are compiled anew on every start.
"""

import warnings
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin, get_type_hints

import numba
import numpy as np

from firmware_sim import jit
from firmware_sim.jit.structs import dtype_of

_Function = TypeVar("_Function", bound=Callable[..., Any])
_numba: Any = numba
_has_warned = False


def _warn_once(failure: Exception) -> None:
    global _has_warned
    if not _has_warned:
        _has_warned = True
        warnings.warn(
            f"numba {numba.__version__} is not as expected ({failure}), so the engines are "
            "compiled anew on every start; `pip check` names the versions that we support",
            RuntimeWarning,
            stacklevel=1,
        )


try:
    from firmware_sim.jit import internals

    _has_internals = True
except Exception as failure:
    _has_internals = False
    _warn_once(failure)


def compiled(*, allocates: bool = True, **options: Any) -> Callable[[_Function], _Function]:
    """Like `numba.njit`: compile when first called, for the types of the arguments.

    A function that creates no arrays is faster with `allocates=False`. A recursive one must be
    `typed`: cached with inferred types, it crashes on loading.
    """

    def decorate(function: _Function) -> _Function:
        return cast(_Function, _dispatcher(function, allocates, options))

    return decorate


def typed(*, allocates: bool = False, **options: Any) -> Callable[[_Function], _Function]:
    """Compile at import, for the types that the annotations give."""

    def decorate(function: _Function) -> _Function:
        signature = _signature_of(function)
        if not _has_internals:
            return cast(_Function, _njit(_calling_itself_by_name(function), options, signature))
        dispatcher = _dispatcher(function, allocates, options | {"no_cfunc_wrapper": True})
        internals.compile_now(dispatcher, signature)
        return cast(_Function, dispatcher)

    return decorate


def inner(**options: Any) -> Callable[[_Function], _Function]:
    """Like `typed`, for a function that only other compiled functions call.

    It compiles with its first caller and has no entry from Python. So it compiles sooner, and a
    start that finds its callers in the cache does not load it at all. It must stand below the
    functions that it calls.
    """
    if not _has_internals:
        return typed(**options)

    def decorate(function: _Function) -> _Function:
        no_wrappers = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
        dispatcher = _dispatcher(function, False, options | no_wrappers)
        internals.compile_with_first_caller(dispatcher, partial(_signature_of, function))
        return cast(_Function, dispatcher)

    return decorate


def _dispatcher(function: Callable[..., Any], allocates: bool, options: dict[str, Any]) -> Any:
    if not _has_internals:
        return _njit(function, options)
    dispatcher = _njit(function, options if allocates else options | internals.NO_ALLOCATION)
    if jit.store:
        internals.cache_in(jit.store, dispatcher, _warn_once)
    return dispatcher


def _njit(function: Callable[..., Any], options: dict[str, Any], signature: Any = None) -> Any:
    return _numba.njit(signature, nogil=True, error_model="numpy", **options)(function)


def _calling_itself_by_name(function: _Function) -> _Function:
    """The function with its own name in place of `intrinsics.recurse`, which needs internals."""
    code = function.__code__
    names = tuple(function.__name__ if name == "recurse" else name for name in code.co_names)
    function.__code__ = code.replace(co_names=names)
    return function


def _signature_of(function: Callable[..., Any]) -> Any:
    hints = get_type_hints(function, include_extras=True)
    return _numba_type(hints.pop("return"))(*map(_numba_type, hints.values()))


def _numba_type(annotation: Any) -> Any:
    """numba's type for `None`, `int`, `float`, `bool`, a struct, an array or a tuple of these."""
    if annotation is type(None):
        return numba.void
    if get_origin(annotation) is tuple:
        return _numba.types.Tuple([_numba_type(member) for member in get_args(annotation)])
    if get_origin(annotation) is Annotated:
        _, element, *shape = get_args(annotation)
        return _numba.types.Array(_numba.from_dtype(np.dtype(element)), len(shape) or 1, "C")
    return _numba.from_dtype(dtype_of(annotation))
