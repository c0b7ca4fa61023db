"""What a search did. The pinned counts change with the search: see why before you mend them."""

import pickle
import platform

import pytest

from keypeg import Game, best_known, optimize

COUNTED = "positions", "guesses", "memo_hits", "work"


@pytest.mark.skipif(
    (platform.system(), platform.machine()) != ("Linux", "x86_64"),
    reason="the order of guesses rests on floating point",
)
@pytest.mark.parametrize(
    ("game", "options", "counts"),
    [
        (Game(), {}, (410, 3777, 161, 11_197_690)),
        (Game(), {"objective": "worst"}, (813, 5551, 252, 14_615_962)),
        (Game(), {"objective": "wins", "max_guesses": 4}, (1464, 7826, 444, 29_850_073)),
        (Game(3, 9, repeats=False), {}, (118, 480, 167, 1_174_927)),
        (Game(3, 6, feedback="bulls"), {}, (68, 132, 84, 385_321)),
        (Game(4, 7, feedback="positions"), {}, (70, 197, 95, 24_517_857)),
        (Game(3, 7, feedback="positions", hard=True), {}, (875, 1852, 240, 2_115_440)),
    ],
    ids=str,
)
def test_the_counts_of_small_proofs_are_pinned(game, options, counts, monkeypatch):
    monkeypatch.setenv("KEYPEG_KERNEL", "portable")  # A wider block takes other steps.
    stats = optimize(game, threads=1, **options).stats
    assert tuple(stats[name] for name in COUNTED) == counts


@pytest.mark.parametrize("game", [Game(4, 5), Game(4, 5, feedback="positions", hard=True)], ids=str)
def test_one_thread_counts_the_same_in_every_run(game):
    first, again = (optimize(game, threads=1) for _ in range(2))
    assert first.stats == again.stats == pickle.loads(pickle.dumps(first)).stats
    assert all(type(first.stats[name]) is int and first.stats[name] > 0 for name in COUNTED)


def test_a_result_that_took_no_search_counts_nothing(tmp_path):
    optimize(Game(3, 5), checkpoint=tmp_path / "search.db")
    for result in best_known(Game()), optimize(Game(3, 5), checkpoint=tmp_path / "search.db"):
        assert result.stats["positions"] == 0


def test_the_command_prints_them_if_asked(cli):
    stats = optimize(Game(3, 6), threads=1, progress=lambda progress: False).stats
    assert cli("optimize --game 3x6 --threads 1 --json").json["stats"] == stats
    lines = cli("optimize --game 3x6 --threads 1 --stats").out.splitlines()
    assert [line.split() for line in lines[-len(stats) :]] == [
        [name, f"{count:,}"] for name, count in stats.items()
    ]
    assert "memo_hits" not in cli("optimize --game 3x6").out
