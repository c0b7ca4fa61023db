"""Search again for strategies that are kept as files.

    python benchmarks/regenerate.py known [NAME]...     those in the package
    python benchmarks/regenerate.py records [NAME]...   those in docs/records.md

With no NAME, it does all of that kind. Each folder's index.json names the games, and gets the
figures. 5x8, 6x6 and 9x3 take hours, and keep no checkpoint here.
"""

import json
import sys
from contextlib import suppress
from pathlib import Path

import keypeg

HERE = Path(__file__).parent
FOLDERS = {"known": HERE.parent / "src/keypeg/_search/known", "records": HERE / "records"}
SUFFIXES = {"known": ".kpt", "records": ".json.gz"}
WORST_SECONDS = 120


def search(entry, path, with_worst):
    game, guesses = keypeg.Game(**entry["game"]), entry["max_guesses"]
    result = keypeg.optimize(game, max_guesses=guesses, memory=entry.get("memory"))
    tree, seconds = result.tree, round(result.cpu_seconds, 2)
    if with_worst:
        worst = keypeg.optimize(game, objective="worst", time_limit=WORST_SECONDS)
        worst.tree.save(path.with_name(path.name.replace(".", "-worst.", 1)))
        entry |= {"worst": worst.value, "worst_bound": worst.bound}
    elif seconds < WORST_SECONDS:  # Of equal totals, users get the one with the shortest games.
        with suppress(keypeg.Infeasible):
            while (other := keypeg.optimize(game, max_guesses=tree.worst - 1)).value == tree.total:
                tree = other.tree
    tree.save(path)
    entry |= {"total": result.value, "bound": result.bound, "cpu_seconds": seconds}


def main(kind, *names):
    index_path = FOLDERS[kind] / "index.json"
    index = json.loads(index_path.read_text())
    for name in names or index:
        search(index[name], FOLDERS[kind] / f"{name}{SUFFIXES[kind]}", kind == "records")
        lines = (f"{json.dumps(key)}: {json.dumps(entry)}" for key, entry in index.items())
        index_path.write_text("{\n" + ",\n".join(lines) + "\n}\n")
        print(name, index[name], flush=True)


if __name__ == "__main__":
    if sys.argv[1:2] not in (["known"], ["records"]):
        sys.exit(__doc__)
    main(*sys.argv[1:])
