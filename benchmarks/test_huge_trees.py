"""Whole strategies by local search. `-m slow` builds the boards of tens of millions."""

import time

import pytest
from measure import alternate, in_new_process, seconds, timed, wall

from keypeg import Game, Tree, build

# The best totals that mikemag/Mastermind publishes, over all its strategies and openings.
PUBLISHED = {
    "5x9": 342916, "5x10": 610748, "5x12": 1654412, "5x15": 5617055, "6x5": 74506, "6x6": 242481,
    "6x7": 658296, "6x8": 1560667, "6x9": 3339961, "6x10": 6597143, "6x12": 21400365,
    "6x15": 90213707, "7x7": 5013700, "7x8": 13560292, "7x9": 32559985, "7x10": 71290798,
    "7x11": 144806198, "7x12": 282859852, "7x13": 512992049, "8x6": 10405318, "8x7": 38221315,
    "8x8": 117893499, "8x9": 324779559,
}  # fmt: skip


def local(board, **options):
    return build(Game.preset(board), strategy="local-search", **options)


def by_size(board):
    return pytest.param(board, marks=[pytest.mark.slow] * (Game.preset(board).size > 5_000_000))


@pytest.mark.parametrize("board", [*map(by_size, PUBLISHED)])
def test_a_total_below_the_published_one(board, report):
    tree = local(board)
    report(f"Total of {board}", tree.total, most=PUBLISHED[board] - 1, detail=tree.first)


def test_two_threads(report):
    one, two = alternate(*(wall(lambda n=n: local("7x8", threads=n)) for n in (1, 2)), rounds=3)
    report("7x8, two threads over one", one / two, least=1.8, detail=seconds(two, one))


def test_saving_and_loading_take_less_than_building(tmp_path, one_core, report):
    tree, path = local("6x9"), tmp_path / "6x9.kpt"
    steps = lambda: local("6x9", threads=1), lambda: tree.save(path), lambda: Tree.load(path)
    built, saved, loaded = alternate(*map(timed, steps), rounds=3)
    for what, spent in ("Saving", saved), ("Loading", loaded):
        report(f"{what} 6x9 over building it", spent / built, most=1, detail=seconds(spent, built))
    report("Its file, for each secret", path.stat().st_size / tree.game.size, " bytes", most=4)


@pytest.mark.parametrize("board", ["8x8", by_size("8x12")])
def test_peak_memory(board, tmp_path, report):
    path = tmp_path / "tree.kpt"
    tree = f"build(Game.preset({board!r}), strategy='local-search')"
    steps = {
        "Building and saving": f"{tree}.save({str(path)!r})",
        "Loading": f"Tree.load({str(path)!r})",
    }
    for what, program in steps.items():
        started = time.perf_counter()
        _, megabytes = in_new_process(f"from keypeg import Game, Tree, build\n{program}")
        spent, size = time.perf_counter() - started, path.stat().st_size / 1e6
        most = 1200 if (what, board) == ("Building and saving", "8x12") else None
        report(f"{what} {board}", spent, " s", most=most, detail=f"a file of {size:.0f} MB")
        each = megabytes * 1e6 / Game.preset(board).size
        report(f"{what} {board}, peak of the process for each secret", each, " bytes", most=16)
