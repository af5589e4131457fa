"""All that relies on numba's undocumented internals: a cache, and quicker ways to compile.

Each internal name is looked up at import, so a numba that lacks one fails here, and `compiling`
falls back on the documented interface.
"""

import hashlib
import pickle
from collections.abc import Callable
from typing import Any, NoReturn

import numba
from numba.core import caching, callconv, compiler, runtime, serialize, sigutils, typeinfer
from numba.core.registry import CPUDispatcher

from firmware_sim.jit import Store


def _untyped(value: object) -> Any:
    """These parts of numba have no type annotations."""
    return value


_rebuild = _untyped(compiler).CompileResult._rebuild
_reduce = _untyped(compiler).CompileResult._reduce
_dumps = _untyped(serialize).dumps
_start_runtime = _untyped(runtime).rtsys.initialize
_normalize_signature = _untyped(sigutils).normalize_signature
_register_dispatcher = _untyped(typeinfer).register_dispatcher
_get_call_template = _untyped(CPUDispatcher).get_call_template
_call_function = _untyped(callconv).CPUCallConv.call_function
_propagate_exception = _untyped(callconv).CPUCallConv.return_status_propagate

if not isinstance(_untyped(numba).njit(lambda: 0)._cache, caching.NullCache):
    raise TypeError("a dispatcher no longer keeps its cache in `_cache`")

NO_ALLOCATION = {"_nrt": False}
"""Options for a function that allocates no arrays. It then counts no references either."""


def compile_now(dispatcher: Any, signature: Any) -> None:
    """Compile for this signature alone, as `njit(signature)` does, but through our cache."""
    with _register_dispatcher(dispatcher):  # So that it can call itself before it has its name.
        dispatcher.compile(signature)
    dispatcher.disable_compile()


def compile_with_first_caller(dispatcher: Any, signature: Callable[[], Any]) -> None:
    """Put off compiling until compiled code calls the function. Python can then never call it."""
    dispatcher.__class__, dispatcher.fixed_signature = _InnerDispatcher, signature


class _InnerDispatcher(CPUDispatcher):
    def __call__(self, *arguments: object, **keywords: object) -> NoReturn:
        """numba would jump to an entry point that is not there."""
        raise TypeError(f"only compiled code can call {self.py_func.__name__}, which is @inner")

    def get_call_template(self: Any, arguments: Any, keywords: Any) -> Any:
        if not self.overloads:
            compile_now(self, self.fixed_signature())
        return _get_call_template(self, arguments, keywords)


def call_self(context: Any, builder: Any, result_type: Any, types: Any, values: Any) -> Any:
    """Emit a call of the function that is being built, and pass on any exception that it raises.

    Types other than the function's own are an error at compile time.
    """
    convention = context.call_conv
    status, result = _call_function(
        convention, builder, builder.function, result_type, types, values
    )
    with builder.if_then(status.is_error, likely=False):
        _propagate_exception(convention, builder, status)
    return result


def cache_in(store: Store, dispatcher: Any, on_failure: Callable[[Exception], None]) -> None:
    """Replace a function's numba cache by the store. If numba's side of that fails, say why."""
    dispatcher._cache = _FunctionCache(store, dispatcher.py_func, on_failure)


class _FunctionCache(caching.NullCache):
    def __init__(
        self, store: Store, function: Callable[..., Any], on_failure: Callable[[Exception], None]
    ) -> None:
        self._store, self._function, self._on_failure = store, function, on_failure

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            if code := self._store.load(self._function.__module__, self._name(signature, context)):
                # numba refreshes the whole context here, which imports half of its compiler.
                _start_runtime(context)
                return _rebuild(context, *pickle.loads(code))
        except Exception as failure:
            self._on_failure(failure)
        self._store.before_compile()
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        try:
            # Addresses differ from run to run, and a closure's text does not say what it does.
            holds_addresses = result.lifted or result.library.has_dynamic_globals
            if not holds_addresses and not self._function.__closure__:
                name = self._name(signature, result.target_context)
                self._store.save(self._function.__module__, name, _dumps(_reduce(result)))
            # Kept only for inspection, it would lengthen each pause of the garbage collector.
            vars(result.type_annotation).clear()
        except Exception as failure:
            self._on_failure(failure)

    def _name(self, signature: Any, context: Any) -> str:
        """The function's name, and a digest of its place, its types and the processor."""
        function, code = self._function, self._function.__code__
        file_name = code.co_filename.replace("\\", "/").rpartition("/")[2]
        place = function.__module__, file_name, code.co_firstlineno
        types = [str(each) for each in _normalize_signature(signature)[0]]
        digest = hashlib.sha256(ascii((place, types, context.codegen().magic_tuple())).encode())
        return f"{function.__name__.strip('<>')}-{digest.hexdigest()[:16]}"
