import os

import pytest

from keypeg import Game, KeypegError, Solver


def test_the_kernel_can_be_forced(kernel, cli):
    assert cli("info --json").json["kernel"] == kernel


def test_a_kernel_that_cannot_run_is_refused(monkeypatch):
    monkeypatch.setenv("KEYPEG_KERNEL", "mmx")
    with pytest.raises(KeypegError, match="portable"):
        Solver(Game())


@pytest.mark.skipif(not os.path.exists("/proc/cpuinfo"), reason="needs Linux")
def test_every_kernel_that_the_system_reports_is_found(cli):
    with open("/proc/cpuinfo") as file:
        flags = set(file.read().split())
    avx512 = {"avx512f", "avx512bw", "avx512vl"}
    needs = {
        "avx512popcnt": avx512 | {"avx512_bitalg"},
        "avx512": avx512,
        "avx2": {"avx2", "fma", "bmi1", "bmi2"},
        "neon": {"asimd"},
        "portable": set(),
    }
    assert cli("info --json").json["kernels"] == [name for name in needs if needs[name] <= flags]
