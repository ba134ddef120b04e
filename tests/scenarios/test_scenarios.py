"""Each scenario of the text files here is a test. `play.py` explains their language."""

import re
from pathlib import Path

import pytest

from tests.samples import sample
from tests.scenarios.play import Mismatch, play, scenarios

HERE = Path(__file__).parent
SCENARIOS = [
    pytest.param(steps, id=file.stem + "-" + re.sub(r"\W+", "_", title))
    for file in sorted(HERE.glob("*.txt"))
    for title, steps in scenarios(file)
]


def locate(name):
    return sample(Path(name).name) if "samples" in Path(name).parts else HERE / name


@pytest.mark.parametrize("steps", SCENARIOS)
async def test_scenario(steps, database):
    await play(steps, database, locate)


@pytest.mark.parametrize(
    "step",
    [
        "expect Orc hp=4",
        "refuse gm /damage target=Orc amount=1",
        "said Troll",
        "told Troll",
        "untold Orc",
        "secret Orc",
    ],
)
async def test_a_false_expectation_fails(step, database):
    with pytest.raises(Mismatch, match=f"at the step: {step}"):
        await play(
            ["gm /encounter start", "gm /creature add name=Orc hp=5", step], database, locate
        )
