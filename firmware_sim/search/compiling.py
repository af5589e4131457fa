"""The one way in which engine code is handed to numba.

Globals are frozen into compiled code, and a cached function is compiled again only when a source
file of its engine's folder, or of this one, changes. So constants belong in that folder, and
weights from a file are passed as arguments.
"""

from collections.abc import Callable
from typing import Any, NoReturn, TypeVar, cast, get_type_hints

import numba
from numba.core.registry import CPUDispatcher

from firmware_sim.search import records

_Function = TypeVar("_Function", bound=Callable[..., Any])

cache_for: Callable[[Callable[..., Any]], object] | None = None
"""Set by the host, which has files: it makes a function's stand-in for numba's own cache."""


def compiled(signature: Any = None, **options: Any) -> Callable[[_Function], _Function]:
    """Like `numba.njit`, but without the GIL, and cached where the host has seen to it.

    With a `signature` a function compiles once, at import. A recursive one needs it: cached with
    inferred types, it crashes on loading.
    """

    def decorate(function: _Function) -> _Function:
        dispatcher: Any = numba.njit(nogil=True, error_model="numpy", **options)(function)
        if cache_for:
            dispatcher._cache = cache_for(function)
        if signature is not None:
            # As numba does it, so that a function can find itself before it has its name.
            with vars(numba.core)["typeinfer"].register_dispatcher(dispatcher):
                dispatcher.compile(signature)
            dispatcher.disable_compile()
        return cast(_Function, dispatcher)

    return decorate


def typed(**options: Any) -> Callable[[_Function], _Function]:
    """`compiled`, with the signature that the annotations give. It may not allocate arrays."""

    def decorate(function: _Function) -> _Function:
        return compiled(_signature_of(function), _nrt=False, no_cfunc_wrapper=True, **options)(
            function
        )

    return decorate


def inner(**options: Any) -> Callable[[_Function], _Function]:
    """`typed`, for a function that only other compiled functions call. To call itself it uses
    `intrinsics.recurse`.

    It compiles with its first caller and has no entry from Python. So it compiles sooner, and a
    start that finds its callers in the cache does not load it at all.
    """

    def decorate(function: _Function) -> _Function:
        dispatcher: Any = compiled(
            _nrt=False, no_cpython_wrapper=True, no_cfunc_wrapper=True, **options
        )(function)
        dispatcher.__class__ = _InnerDispatcher
        return cast(_Function, dispatcher)

    return decorate


class _InnerDispatcher(CPUDispatcher):
    def __call__(self, *arguments: object, **keywords: object) -> NoReturn:
        """numba would jump to the entry that is not there."""
        raise TypeError(f"only compiled code can call {self.py_func.__name__}, which is @inner")

    def get_call_template(self: Any, arguments: Any, keywords: Any) -> Any:
        if not self.overloads:
            self.compile(_signature_of(self.py_func))
            self.disable_compile()
        return cast(Any, CPUDispatcher).get_call_template(self, arguments, keywords)


def _signature_of(function: Callable[..., Any]) -> Any:
    hints = get_type_hints(function, include_extras=True)
    return records.signature(hints.pop("return"), *hints.values())
