"""Doing units of work."""

import threading
from time import thread_time

import numpy as np

from .._game import Game
from .._native.bounds import UNREACHABLE, Bounds
from .._native.grower import Grower
from .._native.memo import Memo
from .._native.optimal import OptimalChooser
from .._native.search import Searcher
from .._native.trial import Trial
from .._native.watch import Watch
from .units import Goal, Outcome, Position, Subtree, Unit, cross_check

DEFAULT_MEMORY = 320 << 20
_GUESS_BUDGETS = 3  # Budgets that a guess of a batch may take, since splitting it makes many units.
_NARROW_SHARE = 5  # One part in so many of the memory is for narrow searches.


def searcher_bytes(game: Game) -> int:
    """One thread's blocks of every guess, with room to grow and for the pools below them."""
    return 2 * game._guesses.size * (16 + game.pegs * len(game.symbols) // 2)


class _Bench(threading.local):
    """What a thread keeps between units."""

    def __init__(self) -> None:
        self.searchers: dict[tuple[Goal, Memo], Searcher] = {}
        self.trial: tuple[object, Trial] | None = None


class Workshop:
    """One process's part in a search. Its threads share the memos."""

    def __init__(self, position: Position, memory: int) -> None:
        self._position, self._narrow_memory = position, memory // _NARROW_SHARE
        self._memo = Memo(memory - self._narrow_memory)
        self._narrow_memos: dict[int, Memo] = {}  # By width, the last used last.
        self._bench, self._lock = _Bench(), threading.Lock()

    def do(self, unit: Unit, watch: Watch) -> Outcome:
        work, seconds = watch.spent, thread_time()
        outcome = self._search(unit, watch)
        return outcome._replace(work=watch.spent - work, seconds=thread_time() - seconds)

    def _search(self, unit: Unit, watch: Watch) -> Outcome:
        trial, bound, guesses = self._trial(unit, watch), unit.bound, unit.guesses
        if trial.low >= bound:
            return Outcome(trial.low, None)
        if guesses is not None:
            lows, rest = np.zeros(len(guesses), np.int64), 0
        elif trial.exact:
            return Outcome(trial.low, self._grow(unit, -1, trial.low, watch))
        else:
            guesses, lows, rest = trial.options(bound, unit.favourite, watch)

        quota = unit.budget * (1 if unit.guesses is None else _GUESS_BUDGETS)
        if not unit.path:  # The planner shares out a bound better than the native search does.
            quota = unit.budget // 4
        settled, best, parts = trial.attempt(guesses, lows, bound, unit.budget, quota, watch)
        tree = None if best < 0 else self._grow(unit, int(guesses[best]), int(lows[best]), watch)
        stuck = None if parts is None else (int(guesses[settled]), parts)
        low = max(trial.low, int(lows.min(initial=rest)))
        if unit.guesses is None and settled == len(guesses):
            return Outcome(low, tree)
        if unit.guesses is None and rest < UNREACHABLE:  # A later unit may have a higher bound.
            known = dict(zip(guesses[:settled].tolist(), lows[:settled].tolist(), strict=True))
            guesses, lows, _ = trial.options(UNREACHABLE, unit.favourite, watch)
            for place in np.flatnonzero(np.isin(guesses, list(known))):
                lows[place] = known[guesses[place]]
        return Outcome(low, tree, guesses, lows, settled, stuck)

    def _trial(self, unit: Unit, watch: Watch) -> Trial:
        bench, key = self._bench, (unit.goal, unit.path)
        if bench.trial is None or bench.trial[0] != key:
            bench.trial = None
            searcher, left = self._searcher(unit.goal, watch), unit.goal.guesses - len(unit.path)
            bench.trial = key, Trial(searcher, unit.candidates, left, watch)
        return bench.trial[1]

    def _searcher(self, goal: Goal, watch: Watch) -> Searcher:
        kept, position, memo = self._bench.searchers, self._position, self._memo_for(goal.width)
        if (goal, memo) not in kept:
            in_use = self._memo, *self._narrow_memos.copy().values()
            for stale in [key for key in kept if key[1] is memo or key[1] not in in_use]:
                del kept[stale]
            bounds = Bounds(position.table.codes, goal.count_guesses, position.candidates_only)
            native, candidates = position.table.native, position.candidates
            kept[goal, memo] = Searcher(native, candidates, bounds, memo, goal.width, watch)
        return kept[goal, memo]

    def _memo_for(self, width: int) -> Memo:
        """Two widths are kept, and a thread may still hold a third, so each gets a third."""
        if not width:
            return self._memo
        with self._lock:
            memos = self._narrow_memos
            memos[width] = memos.pop(width) if width in memos else Memo(self._narrow_memory // 3)
            if len(memos) > 2:
                del memos[next(iter(memos))]
            return memos[width]

    def _grow(self, unit: Unit, first: int, cost: int, watch: Watch) -> Subtree:
        plain = self._position.strategy("expected-size").chooser(watch)
        grower = Grower(OptimalChooser(self._searcher(unit.goal, watch), unit.goal.guesses, plain))
        secrets = unit.candidates.copy()
        tree, _ = grower.grow(secrets, 0, len(secrets), len(unit.path) + 1, first, len(secrets))
        cross_check(unit.goal.width > 0 or unit.goal.cost(tree) == cost)
        return tree
