import os

import pytest
from hypothesis import HealthCheck, settings

from engine.simulation import load_physics

os.environ["ALSOFT_DRIVERS"] = "null"  # the games that tests start mix their sound, unheard

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def compiled():
    """Once, so that the processes that tests start find the machine code in the cache."""
    load_physics(lambda: None)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("PROPWASH_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Nothing may skip in CI: {report.longrepr}"
    return report
