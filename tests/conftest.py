import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, settings

from emulator.engine_host import cache
from emulator.engine_host.loading import is_in_cache
from firmware_sim.games import NAMES, rules_named
from tests.support import M800, keeping_data_in

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# For the hundreds of processes that tests start: neither parse the sources again, nor start
# numpy's threads, which spin.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ["OPENBLAS_NUM_THREADS"] = "1"

# A background shell ignores these, and so would every process that a test starts. A handler that
# does nothing is not inherited.
for ending in signal.Signals:
    if ending.name in ("SIGINT", "SIGHUP") and signal.getsignal(ending) is signal.SIG_IGN:
        signal.signal(ending, lambda number, frame: None)


def pytest_sessionstart(session):
    """Compile first. Else each worker would, and tests would meet the plain engine by chance."""
    if not hasattr(session.config, "workerinput"):
        lacking = (rules for rules in map(rules_named, NAMES) if not is_in_cache(rules))
        games = {rules.engine: rules.name for rules in lacking}
        # Chess takes the longest, and so goes first.
        commands = [[*M800, "prepare", game] for game in reversed(games.values())]
        with ThreadPoolExecutor(session.config.getoption("numprocesses", None) or 1) as pool:
            list(pool.map(subprocess.check_output, commands))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Each game's training has code of its own to compile, which no cache keeps."""
    for item in items:
        if item.path.stem.endswith("_training"):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session", autouse=True)
def _own_surroundings(tmp_path_factory):
    """No test, nor a process that it starts, meets the user's memory, language, screen or radio."""
    with pytest.MonkeyPatch.context() as patch:
        # On Windows the compile cache would move along with the data.
        patch.setenv("M800_CACHE_DIR", cache.root())
        for name, folder in keeping_data_in(tmp_path_factory.mktemp("data")).items():
            patch.setenv(name, folder)
        patch.setenv("LC_ALL", "C.UTF-8")
        patch.setenv("DBUS_SYSTEM_BUS_ADDRESS", f"unix:path={tmp_path_factory.mktemp('bus')}/none")
        patch.setenv("SDL_AUDIODRIVER", "dummy")
        for name in {"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"} & os.environ.keys():
            patch.delenv(name)
        yield
