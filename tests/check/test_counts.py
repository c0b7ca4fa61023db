"""The checker counts rows in 16 bits. A count that wrapped would give a cap that is too low."""

import shutil
import subprocess
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[1] / "support/count_rows.cpp"
EXACT = 65_280


@pytest.mark.skipif(not (Path(__file__).parents[2] / "ext").exists(), reason="needs the sources")
@pytest.mark.skipif(not shutil.which("c++"), reason="needs a C++ compiler")
def test_a_count_is_exact_until_it_saturates(tmp_path):
    program = tmp_path / "count_rows"
    subprocess.run(["c++", "-std=c++17", SOURCE, "-o", program], check=True)
    for sizes in (0, 255, 256, EXACT), (EXACT + 1, 2**16, 1, 2**17 + 1):
        counts = subprocess.check_output([program, *map(str, sizes)]).split()
        for size, count in zip(sizes, counts, strict=True):
            assert min(size, EXACT) <= int(count) <= size
