"""The true value of each guess."""

from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from contextlib import ExitStack, closing, suppress
from os import PathLike
from typing import Any, NamedTuple

import numpy as np

from .._base.checks import is_list, whole
from .._base.errors import InvalidCode, KeypegError, Undecided
from .._base.names import Objective
from .._base.wording import option, quote
from .._game.clues import ClueLike, require_legal
from .._game.game import Game, view_of
from .._game.spaces import Code
from .._jobs.store import Store
from .._jobs.tasks import Problem
from .._native.core import Stopped, StopToken
from .._native.search import INFINITE
from .._planning.classes import guess_classes, likeliest_first
from .._planning.criterion import Criterion
from .._planning.one_step import OneStepTrees, strategies_for
from .._planning.optimizer import until_stopped
from .._planning.scheduler import has_begun
from .._planning.standings import Standings
from .._runtime.monitor import ProgressFunction
from .._text.codes import CodeLike
from .._tree.result import Result
from .call import Call, result_on_error


class Evaluation(NamedTuple):
    """The best that can be done after one guess, that guess included.

    Attributes:
        guess: The first of its class in code order, or one that was asked for.
        value: That of a strategy that opens with it; None if none is known within `max_guesses`.
        bound: No such strategy does better; None if it is proved that none is in time.
        proven: Is the value the bound?
        count: The guesses of its class; 1 for a guess that was asked for.
    """

    guess: str
    value: int | None
    bound: int | None
    proven: bool
    count: int  # type: ignore[assignment]  # It hides a method of tuples.


def evaluate(
    game: Game,
    guesses: Iterable[CodeLike] | None = None,
    top: int | None = None,
    clues: Iterable[ClueLike] = (),
    *,
    objective: Objective = "total",
    max_guesses: int | None = None,
    costs: Iterable[int] | None = None,
    first: CodeLike | None = None,
    candidates_only: bool = False,
    beat: int | None = None,
    symmetry: bool = True,
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int | None = None,
    checkpoint: str | PathLike[str] | None = None,
    executor: Executor | None = None,
    progress: ProgressFunction | None = None,
) -> list[Evaluation]:
    """The best that can be done after each guess: the best first, and ties in code order.

    If it is stopped, some are not `proven`. If an error or Ctrl-C ends it, the exception has the
    list so far as its `result`.

    A class holds the guesses that a relabelling maps onto each other; and outside hard mode, those
    that make the same parts, of which all may win or none. A relabelling may be missed, which
    leaves two classes of one value. Guesses that cannot meet `max_guesses` come last. Sorting the
    guesses into classes may overrun a `time_limit` by a second.

    Args:
        game: Any game that can be listed.
        guesses: By default, one for each class of legal guesses that are the same up to symmetry
            or split the candidates alike.
        top: Find only so many of the best, which is far quicker.
        clues: Those played so far.
        first: The same as `guesses=[first]`.
        beat: A value. Guesses are left out once it is proved that they do not beat it.
        objective, max_guesses, costs, candidates_only, symmetry: As for `optimize`.
        time_limit, threads, memory, checkpoint, executor, progress: The same.

    Raises:
        Infeasible: No `guesses` were given, and none of the game's can meet `max_guesses`.
        Undecided: It was stopped before the guesses were listed.

    >>> from keypeg import Game, evaluate
    >>> [(each.guess, each.value, each.count) for each in evaluate(Game(), top=2)]
    [('1123', 5625, 720), ('1234', 5673, 360)]
    """
    ranking = Ranking(locals())
    with result_on_error(ranking.evaluations):
        ranking.run()
    return ranking.evaluations()


def _read(game: Game, guesses: Iterable[CodeLike]) -> list[Code]:
    if not is_list(guesses):
        raise KeypegError(f"guesses must be a list of codes or None, not {quote(guesses)}")
    return list(map(view_of(game).read_guess, guesses))


class Ranking:
    """One call of `evaluate`, by its arguments. The command also takes the best tree from it."""

    def __init__(self, given: Mapping[str, Any]) -> None:
        guesses = None if given["guesses"] is None else _read(given["game"], given["guesses"])
        self._call, self._store = Call(given, guesses or ()), Store()
        self._standings: Standings | None = None
        self._counts: dict[int, int] = {}
        self._top = None if given["top"] is None else whole("top", given["top"], 1)
        if given["guesses"] is not None and given["first"] is not None:
            raise KeypegError("first is the same as guesses=[first]; give only one of them")
        self._given = None if guesses is None else self._numbers(guesses)

    def run(self) -> None:
        call = self._call
        with ExitStack() as stack:
            patient = call.monitor.with_grace()
            try:
                search = call.search(patient.token)
                if (problem := search.problem).first is not None:
                    self._given = [problem.first]
                if self._given == []:
                    return
                self._require_candidates(problem)
                asked = {"guesses": self._given, "top": self._top}
                self._store = stack.enter_context(closing(call.store(problem, asked)))
                self._standings = standings = self._new_standings(problem, patient.token)
            except Stopped:
                raise Undecided("stopped before the guesses were listed; allow more time") from None
            stack.enter_context(call.monitor.watching(standings.status))
            strategies = strategies_for(problem, call.question.objective)
            if not (call.stoppable and self._given):
                strategies = strategies[:1]
            with closing(search):
                search.rank(standings, self._store, strategies, patient)
            call.monitor.finish()
        if self._given is None and standings.lower == INFINITE:
            raise call.no_strategy(INFINITE)

    def evaluations(self) -> list[Evaluation]:
        if self._standings is None:
            return []
        view, figure = self._call.view, self._standings.criterion.known_figure
        return [
            Evaluation(
                view.write(view.guesses.code(guess)),
                figure(cost),
                figure(lower),
                cost == lower,
                self._counts[guess],
            )
            for guess, cost, lower in self._standings.best()
        ]

    def optimize(self) -> Result:
        """Run, and answer as `optimize` does."""
        with result_on_error(self._best):
            self.run()
        if (result := self._best()) is None:
            raise self._call.no_strategy(self._standings.lower if self._standings else 0)
        return result

    def _best(self) -> Result | None:
        """The strategy of the best guess so far, with a bound on all the guesses."""
        if (standings := self._standings) is None or (tree := self._store.tree) is None:
            return None
        return self._call.result(tree, standings.criterion.figure(standings.lower))

    def _numbers(self, guesses: Iterable[Code]) -> list[int]:
        view, numbers = self._call.view, set()
        for guess in guesses:
            require_legal(view, self._call.question.clues, guess)
            numbers.add(view.guesses.number(guess))
        return sorted(numbers)

    def _require_candidates(self, problem: Problem) -> None:
        if not (problem.candidates_only and self._given):
            return
        view = self._call.view
        if len(others := np.setdiff1d(self._given, problem.candidates)):
            raise InvalidCode(
                f"the guess {quote(view.write(view.guesses.code(int(others[0]))))} cannot be the "
                f"secret; drop it or {option('candidates_only')}"
            )

    def _new_standings(self, problem: Problem, token: StopToken) -> Standings:
        call, question = self._call, self._call.question
        # The strategies' own trees come first, as listing the guesses may take longer.
        one_step, trees = OneStepTrees(problem), []
        if call.stoppable and self._given is None and not has_begun(self._store):
            with until_stopped():
                for strategy in strategies_for(problem, question.objective):
                    call.monitor.check()
                    trees.append(one_step.tree(strategy, None, call.monitor))
        if self._given is None:
            self._counts = guess_classes(problem, token)
        else:
            self._counts = dict.fromkeys(self._given, 1)
        guesses = np.array([*self._counts], np.uint32)
        with suppress(Stopped):  # The order only saves time.
            guesses = likeliest_first(problem, guesses, token)
        criterion = Criterion(problem, question.objective, call.max_guesses, question.costs)
        top = min(self._top or len(guesses), len(guesses))
        standings = Standings(criterion, guesses, top, criterion.cutoff(call.beat), self._store)
        for tree in trees:
            if tree is not None and tree.first in standings.places:
                standings.offer(tree)
        return standings
