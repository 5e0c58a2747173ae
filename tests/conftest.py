import logging

import pytest
from hypothesis import HealthCheck, settings

from tests.support.club import open_club

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _no_error_is_logged(caplog, request):
    """The bot answers and logs its own bugs, so only the log shows them."""
    yield
    if not request.node.get_closest_marker("logs_errors"):
        logged = [
            record for record in caplog.get_records("call") if record.levelno >= logging.ERROR
        ]
        assert not logged, "\n".join(map(logging.Formatter().format, logged))


@pytest.fixture
async def club(tmp_path):
    async with open_club(tmp_path / "games.db") as opened:
        yield opened
