import pytest

from tests.docs.shell import Shell

pytest.register_assert_rewrite("tests.docs.m800_runners", "tests.docs.tool_runners")


@pytest.fixture
def shell(tmp_path):
    return Shell(tmp_path)
