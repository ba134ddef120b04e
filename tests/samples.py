"""Other people's files, which the repository does not hold. docs/testing.md says where they are."""

from pathlib import Path

import pytest

SAMPLES = Path(__file__).resolve().parents[2] / "shared" / "samples"


def sample(name):
    """The path of one. Without it, the test is skipped."""
    if not (SAMPLES / name).exists():
        pytest.skip(f"{name} is not in {SAMPLES}: see docs/testing.md")
    return SAMPLES / name
