import pytest

from firmware_sim.jit.compiling import inner, typed
from firmware_sim.jit.intrinsics import recurse


@inner()
def doubled(number: int) -> int:
    return 2 * number


def quadrupled(number: int) -> int:
    return doubled(doubled(number))


def count_down(number: int, forbidden: int) -> int:
    if number == forbidden:
        raise ValueError("forbidden")
    return recurse(number - 1, forbidden) + 1 if number else 0


def halved_down(number: int) -> int:
    return recurse(number / 2) if number else 0


def test_an_exception_passes_up_through_recurse():
    counted = typed()(count_down)
    assert counted(5, -1) == 5
    with pytest.raises(ValueError, match="forbidden"):
        counted(5, 2)


def test_recurse_with_other_types_than_its_function_does_not_compile():
    with pytest.raises(TypeError, match="i64 != double"):
        typed()(halved_down)


def test_an_inner_function_refuses_a_call_from_python_before_and_after_it_is_compiled():
    with pytest.raises(TypeError, match="only compiled code can call doubled"):
        doubled(1)
    assert typed()(quadrupled)(3) == 12
    with pytest.raises(TypeError, match="only compiled code can call doubled"):
        doubled(1)
