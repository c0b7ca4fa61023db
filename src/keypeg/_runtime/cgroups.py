"""The limits that Linux's control groups, of version 1 or 2, set on this process.

A batch job or a service is in a nested group, and the limit of every group above it holds too.
psutil reads no group, and loky reads only the topmost.
"""

import math
import os
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path, PurePosixPath

PROC = Path("/proc/self")


def memory_limits() -> Iterator[int]:
    """In bytes."""
    for folder in _folders(PROC, "memory"):
        yield from _numbers(folder, "memory.max", "memory.limit_in_bytes")


def core_limits() -> Iterator[int]:
    """The cores that each quota of CPU time can keep busy."""
    for folder in _folders(PROC, "cpu"):
        match _numbers(folder, "cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us"):
            case [quota, period]:
                yield math.ceil(quota / period)


def _numbers(folder: Path, *names: str) -> list[int]:
    """No limit is written as "max" or -1, and gives no number."""
    return [int(word) for name in names for word in _read(folder / name).split() if word.isdigit()]


@cache
def _folders(proc: Path, controller: str) -> list[Path]:
    """The process's group and those above it, as far as they are mounted. See cgroups(7)."""
    groups = {}  # By the type of their file system.
    for names, path in re.findall(r"^\d+:(.*?):(.*)", _read(proc / "cgroup"), re.M):
        if not names or controller in names.split(","):
            groups["cgroup" if names else "cgroup2"] = PurePosixPath(path)
    mounts = re.findall(
        r"^\S+ \S+ \S+ (\S+) (\S+) .* - (cgroup2?) \S* (\S+)$", _read(proc / "mountinfo"), re.M
    )
    folders = []
    for root, mount_point, kind, options in mounts:
        if kind in groups and (kind == "cgroup2" or controller in options.split(",")):
            group, root = groups[kind], _unescape(root)
            # A group outside the process's namespace has ".." in its path.
            if group.is_relative_to(root) and ".." not in (own := group.relative_to(root)).parts:
                folders += [Path(_unescape(mount_point), each) for each in (own, *own.parents)]
    return folders


def _unescape(path: str) -> str:
    return re.sub(r"\\([0-7]{3})", lambda octal: chr(int(octal[1], 8)), path)


def _read(path: Path) -> str:
    """Each version has only its own files, and other systems have none."""
    try:
        return os.fsdecode(path.read_bytes())
    except OSError:
        return ""
