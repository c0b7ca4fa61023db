"""Shows that some test fails when a shortcut is made unsound.

    python tests/mutants [NAME]...

It builds a copy of the working tree once, in build/mutants, with every mutant behind a switch. Then
it turns on one at a time. With no NAME it tries all, after a run of their tests with none.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from shortcuts import MUTANTS

from keypeg._runtime.kernels import USABLE

ROOT = Path(__file__).parents[2]
COPY = ROOT / "build" / "mutants"
SECONDS = 300

SWITCH = 'static const int MUTANT = getenv("MUTANT") ? atoi(getenv("MUTANT")) : -1;'
FORMS = {
    ".h": "(MUTANT == {number} ? {unsound} : {sound})",
    ".pxi": "({unsound} if MUTANT == {number} else {sound})",
    ".py": '({unsound} if __import__("os").getenv("MUTANT") == "{number}" else {sound})',
}


def with_switches(name, text):
    if name == "ext/simd/bits.h":
        return f"{text}\n#include <stdlib.h>\n{SWITCH}\n"
    if name == "ext/check/game.h":
        return f'#include "simd/bits.h"\n{text}'
    if name.endswith(".pyx"):
        declaration = 'cdef extern from "simd/bits.h":\n    const int MUTANT\n'
        return text.replace('\ninclude "', f'\n{declaration}include "', 1)
    places = []
    for number, mutant in enumerate(MUTANTS):
        if mutant.path == name:
            before, sound, after = re.split("[«»]", mutant.code)
            start = text.index(before + sound + after) + len(before)
            form = FORMS[Path(name).suffix]
            switch = form.format(number=number, sound=sound, unsound=mutant.unsound)
            places.append((start, start + len(sound), switch))
    for start, end, switch in sorted(places, reverse=True):
        text = text[:start] + switch + text[end:]
    return text


def build():
    """A file that has not changed keeps its date, so a second run builds little."""
    shutil.rmtree(COPY / "tests", ignore_errors=True)
    listed = ["git", "ls-files", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listed, cwd=ROOT, text=True).splitlines():
        data, target = (ROOT / name).read_bytes(), COPY / name
        if target.suffix in (*FORMS, ".pyx"):
            data = with_switches(name, data.decode()).encode()
        if not target.exists() or target.read_bytes() != data:
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(data)
    quick = os.environ | {"KEYPEG_KERNELS": USABLE[0], "CXXFLAGS": "-O1"}
    command = [sys.executable, "setup.py", "-q", "build_ext", "--inplace"]
    subprocess.run(command, cwd=COPY, env=quick, check=True)


def first_failure(tests, number):
    """None if all pass. A test that never ends shows nothing, so neither does a time-out."""
    command = [sys.executable, "-m", "pytest", "-qx", "--tb=no", *shlex.split(tests)]
    variables = os.environ | {"PYTHONPATH": str(COPY / "src"), "MUTANT": str(number)}
    try:
        ran = subprocess.run(
            command, cwd=COPY, env=variables, capture_output=True, text=True, timeout=SECONDS
        )
    except subprocess.TimeoutExpired:
        return None
    if ran.returncode < 0:
        return "a crash"
    failed = re.search(r"^FAILED (\S+)", ran.stdout, re.MULTILINE)
    if ran.returncode and not failed:
        sys.exit(ran.stdout + ran.stderr)
    return failed and failed[1]


def main(*names):
    if unknown := set(names) - {mutant.name for mutant in MUTANTS}:
        sys.exit(f"there is no mutant {min(unknown)!r}; see tests/mutants/shortcuts.py")
    build()
    for tests in () if names else sorted({mutant.tests for mutant in MUTANTS}):
        if failure := first_failure(tests, -1):
            sys.exit(f"{failure} fails with no mutant")
    survivors = 0
    for number, mutant in enumerate(MUTANTS):
        if mutant.name in names or not names:
            failure = first_failure(mutant.tests, number)
            print(f"{mutant.name}: {failure or 'SURVIVED'}", flush=True)
            survivors += not failure
    return survivors > 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
