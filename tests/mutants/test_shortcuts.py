"""The mutants still fit the code. `python tests/mutants` runs them."""

import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
MUTANTS = runpy.run_path(str(Path(__file__).with_name("shortcuts.py")))["MUTANTS"]


@pytest.mark.skipif(not (ROOT / "ext").exists(), reason="needs the sources")
@pytest.mark.parametrize("mutant", MUTANTS, ids=lambda mutant: mutant.name)
def test_a_mutant_has_one_place(mutant):
    sound = mutant.code.replace("«", "").replace("»", "")
    assert (ROOT / mutant.path).read_text("utf-8").count(sound) == 1
    assert (ROOT / mutant.tests.split()[0]).exists()
