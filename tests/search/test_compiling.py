import pytest

from firmware_sim.search.compiling import inner, typed


@inner()
def doubled(number: int) -> int:
    return 2 * number


def quadrupled(number: int) -> int:
    return doubled(doubled(number))


def test_an_inner_function_refuses_a_call_from_python_before_and_after_it_is_compiled():
    with pytest.raises(TypeError, match="only compiled code can call doubled"):
        doubled(1)
    assert typed()(quadrupled)(3) == 12
    with pytest.raises(TypeError, match="only compiled code can call doubled"):
        doubled(1)
