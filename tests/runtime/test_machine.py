"""The memory and the cores that a process may really use."""

import os
import subprocess
import sys
from types import SimpleNamespace

import internals
import psutil
import pytest

from keypeg import Game, TooLarge, build

GIB = 1 << 30
NO_LIMIT_V1 = 9223372036854771712


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """Lays out the control groups of a machine with 64 GiB and 48 cores."""
    if sys.platform == "win32":
        pytest.skip("needs POSIX paths")
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=64 * GIB))
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(48), raising=False)
    internals.replace(monkeypatch, proc=tmp_path)

    def lay_out(groups, mounts, files):
        lines = ["22 1 8:1 / / rw,relatime shared:1 - ext4 /dev/sda1 rw"]
        for root, folder, kind, options in mounts:
            lines += [f"30 22 0:26 {root} {tmp_path}/{folder} rw shared:4 - {kind} none {options}"]
        for name, text in (files | {"cgroup": groups, "mountinfo": "\n".join(lines)}).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n")

    return lay_out


V2 = [("/", "fs", "cgroup2", "rw,nsdelegate")]
LAYOUTS = {
    "no groups": ("", [], {}, 64, 48),
    "no limits": ("0::/a", V2, {"fs/a/memory.max": "max", "fs/a/cpu.max": "max 100000"}, 64, 48),
    "limits beyond the machine": (
        "0::/",
        V2,
        {"fs/memory.max": 99 * GIB, "fs/cpu.max": "9900000 100000"},
        64,
        48,
    ),
    "a container": ("0::/", V2, {"fs/memory.max": 2 * GIB, "fs/cpu.max": "50000 100000"}, 2, 1),
    "a step of a batch job": (
        "0::/jobs/7/step:0",
        V2,
        {
            "fs/jobs/memory.max": 32 * GIB,
            "fs/jobs/cpu.max": "800000 100000",
            "fs/jobs/7/memory.max": 3 * GIB,
            "fs/jobs/7/step:0/memory.max": "max",
            "fs/jobs/7/step:0/cpu.max": "125000 50000",
            "fs/jobs/8/memory.max": GIB,
        },
        3,
        3,
    ),
    "version 1 beside version 2": (
        "5:cpuset:/other\n4:memory:/jobs/7\n2:cpu,cpuacct:/batch/7\n1:name=systemd:/\n0::/",
        [
            *V2,
            ("/", "set", "cgroup", "rw,cpuset"),
            ("/", "mem", "cgroup", "rw,memory"),
            ("/", "cpu,cpuacct", "cgroup", "rw,cpu,cpuacct"),
        ],
        {
            "mem/jobs/memory.limit_in_bytes": 5 * GIB,
            "mem/jobs/7/memory.limit_in_bytes": NO_LIMIT_V1,
            "mem/batch/7/memory.limit_in_bytes": GIB,
            "cpu,cpuacct/batch/cpu.cfs_quota_us": 400000,
            "cpu,cpuacct/batch/cpu.cfs_period_us": 100000,
            "cpu,cpuacct/batch/7/cpu.cfs_quota_us": -1,
            "cpu,cpuacct/batch/7/cpu.cfs_period_us": 100000,
        },
        5,
        4,
    ),
    "a container that mounts only its own group": (
        r"4:memory:/pods/a\x2db/inner",
        [(r"/pods/a\134x2db", r"my\040groups", "cgroup", "rw,memory")],
        {"my groups/inner/memory.limit_in_bytes": 6 * GIB},
        6,
        48,
    ),
    "a mount of another group": (
        "0::/mine",
        [("/theirs", "fs", "cgroup2", "rw")],
        {"fs/memory.max": GIB},
        64,
        48,
    ),
    "a group outside the namespace": ("0::/../mine", V2, {"fs/memory.max": GIB}, 64, 48),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_the_least_limit_of_every_group_above_the_process_holds(name, machine):
    *layout, gibibytes, threads = LAYOUTS[name]
    machine(*layout)
    assert (internals.machine_memory(), internals.usable_cores()) == (gibibytes * GIB, threads)


def test_work_beyond_a_nested_limit_is_refused(machine):
    machine("0::/jobs/7", V2, {"fs/jobs/memory.max": 100_000_000})
    with pytest.raises(TooLarge, match="this process may use 100 MB"):
        build(Game(6, 10))


def test_windows_is_asked_for_its_memory_and_affinity(tmp_path, monkeypatch):
    internals.replace(monkeypatch, proc=tmp_path)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=3 * GIB))
    monkeypatch.setattr(psutil.Process, "cpu_affinity", lambda _: [0, 2, 5], raising=False)
    windows = SimpleNamespace(platform="win32")
    internals.replace(monkeypatch, sys_of_memory=windows, sys_of_cores=windows)
    assert (internals.machine_memory(), internals.usable_cores()) == (3 * GIB, 3)


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="needs Linux")
def test_a_process_held_to_one_core_has_one_and_small_work_loads_no_psutil():
    program = f"""
import os, sys, keypeg
from {internals.usable_cores.__module__} import usable_cores
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
keypeg.build(keypeg.Game()), keypeg.Solver(keypeg.Game()).suggest()
print(usable_cores(), "psutil" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "1 False\n"
