"""python fuzz/run.py READER [LIBFUZZER OPTIONS or INPUT FILES]

It needs `pip install atheris`, and runs one of the `READERS` of readers.py for a minute, or for
`-max_total_time=SECONDS`. Any error but a `KeypegError` is a finding, as is an input that takes 20
seconds, a tree that does not survive saving, and a wrong proof. Inputs and findings are kept in
build/fuzz. A mended finding gets a test in tests/project/test_fuzz.py.

After `.ci/sanitize address`, `-runs=0` replays the kept inputs under the sanitizers. For that,
install atheris in build/sanitize/venv, and run its bin/address as the Python, with
PYTHONMALLOC=malloc, ASAN_OPTIONS=detect_leaks=0 and PYTHONPATH=build/sanitize/address/src.
That Python cannot find new inputs, as its runtime hides the coverage from atheris.
"""

import json
import math
import random
import re
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["keypeg"]):
    from readers import READERS

    from keypeg import KeypegError
    from keypeg._jobs import checkpoint  # noqa: F401

FOLDER = Path(__file__).parent.parent / "build" / "fuzz"
DEFAULTS = ["-max_total_time=60", "-timeout=20", "-max_len=8192"]

# Changing bytes seldom keeps JSON or UTF-8 whole, so half of the changes swap a token for another.
TOKEN = re.compile(rb'"[^"\n]*"|\[[^][\n]*\]|[\w\x80-\xff]+|.', re.DOTALL)
ODD_TOKENS = [
    *map(json.dumps, [0, 1, -1, 32, 33, 65536, 0.5, math.inf, math.nan, None, True, False]),
    *map(json.dumps, [[], {}, [[]], [0], [None], ["a"], [[0, 0]]]),
    *map(json.dumps, ["", "any", "total", "bulls", "\ud800", "\0", "\n", "a,b", "\u0301", "0-9"]),
    *map(json.dumps, ["positions", "table", "win", "AAAA", "GGY", "---"]),
    *"İıßẞΣςёЁ²٣Ⅷ１ﬁǅ한ᄀ\u1161्ि🇫🏽\u0301\u0345\u0600\u200d\u2028\ufe0f\ufeff\x85\xa0\0",
    "9" * 30,
    "9" * 5000,
    "[" * 2000,
]


def mutate(data, most, seed):
    chance, tokens = random.Random(seed), TOKEN.findall(data)
    if not tokens or chance.random() < 0.5:
        return atheris.Mutate(data, most)
    at, token = chance.randrange(len(tokens)), chance.choice(ODD_TOKENS).encode()
    tokens[at : at + chance.randrange(2)] = [chance.choice([token, chance.choice(tokens)])]
    return b"".join(tokens)[:most]


def main(name="", *arguments):
    if name not in READERS:
        sys.exit(f"name a reader: {', '.join(READERS)}")
    (read, seeds), corpus = READERS[name], FOLDER / name
    corpus.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input")
        for number, seed in enumerate(seeds(path)):
            (corpus / f"seed-{number}").write_bytes(seed)

        def attempt(data):
            with suppress(KeypegError):
                read(data, path)

        inputs = [str(corpus)] * all(each.startswith("-") for each in arguments)
        options = [*DEFAULTS, f"-artifact_prefix={corpus}-", *arguments, *inputs]
        atheris.Setup([sys.argv[0], *options], attempt, custom_mutator=mutate)
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
