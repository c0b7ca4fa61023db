"""How long a proof will take, and how that shares out the work."""

import internals
import pytest

from keypeg import Game, optimize


@pytest.mark.parametrize(
    "game", [Game(3, 12), Game(4, 7, feedback="bulls"), Game(4, 7), Game(6, 3)], ids=repr
)
def test_a_generous_limit_does_not_slow_a_short_proof(game):
    work = optimize(game, threads=1).stats["work"]
    for options in {"time_limit": 1000}, {"progress": lambda status: False}:
        assert optimize(game, threads=1, **options).stats["work"] < 1.05 * work


@pytest.mark.parametrize("game", [Game(3, 13), Game(4, 8)], ids=repr)
def test_nor_one_that_has_beams_and_steps_beside_it(game, monkeypatch):
    internals.cut_finely(monkeypatch, 2_000_000)
    work = optimize(game, threads=1).stats["work"]
    result = optimize(game, threads=1, time_limit=1000)
    assert result.stats["work"] < 1.3 * work


@pytest.mark.parametrize("game", [Game(4, 9), Game(5, 6)], ids=repr)
def test_the_forecast_is_within_a_factor_of_five(game, monkeypatch):
    """In work, which is the same in every run; over the middle third of the proof."""
    internals.cut_finely(monkeypatch, 10_000_000)
    log, forecasts = internals.TaskLog(monkeypatch), []
    forecast = internals.get("work_left")

    def noted(*arguments):
        done = sum(outcome.work for _, outcome in log.done)
        forecasts.append((done, left := forecast(*arguments)))
        return left

    internals.replace(monkeypatch, work_left=noted)
    total = optimize(game, threads=1, time_limit=1000).stats["work"]
    ratios = [left / (total - done) for done, left in forecasts if total / 3 < done < 2 * total / 3]
    assert len(ratios) > 5
    assert 1 / 5 < min(ratios) <= max(ratios) < 5


def test_progress_has_the_estimate_of_a_proof_that_is_out_of_reach(monkeypatch):
    internals.replace(monkeypatch, forecast_after=0)
    reports = []

    def until_known(status):
        reports.append(status)
        return status.seconds_left is not None

    assert not optimize(Game(5, 8), threads=1, progress=until_known).proven
    assert reports[-1].seconds_left > 0


def test_a_finished_proof_has_no_time_left(monkeypatch):
    internals.replace(monkeypatch, forecast_after=0, short_proof=0)
    optimize(Game(4, 7), progress=(reports := []).append)
    assert (reports[-1].done, reports[-1].seconds_left) == (1, None)


@pytest.mark.unsanitized(reason="the search would not begin within its time limit")
@pytest.mark.parametrize(
    ("seconds", "said"),
    [(0.2, "1 second"), (600, "10 minutes"), (3e5, "3 days"), (1e10, "317 years")],
)
def test_the_command_says_how_long_a_proof_would_take(seconds, said, cli, monkeypatch):
    internals.replace(monkeypatch, seconds_left=lambda scheduler: seconds)
    out = cli("optimize --game 5x7 --time-limit 0.3").out
    assert f"A proof may take about {said} more." in out
