from pathlib import Path

import pytest

ROSTERS = Path(__file__).resolve().parents[3] / "shared" / "rosters"

needs_real_rosters = pytest.mark.skipif(
    not ROSTERS.is_dir(),
    reason="players' real lists hold publishers' text, so they live outside the repository",
)
