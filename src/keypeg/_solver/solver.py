"""One game, played a move at a time."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np

from .._base.checks import flag, read_seed, seconds, whole
from .._base.errors import InvalidGame, KeypegError
from .._base.feedback import Feedback
from .._base.pickles import PICKLE_VERSION, pickled_fields
from .._game.clues import (
    Clue,
    ClueLike,
    fitting_rows,
    plain_clues,
    read_clue,
    read_clues,
    require_legal,
    write_clues,
)
from .._game.game import Game, view_of
from .._game.spaces import Code
from .._partition.part_costs import Tabulated
from .._partition.strategies import StrategyLike, check_strategy, ready
from .._runtime.budget import Budget
from .._text.codes import CodeLike
from .._text.replies import FeedbackLike
from .._tree.tree import Tree, guess_after
from .finder import SAMPLE
from .optimal import Outlook
from .states import ListedState, Move, Settings, UnlistedState, opening_state

SolverStrategy = StrategyLike | Literal["optimal"] | Tree


class Rating(NamedTuple):
    """How a guess splits the candidates."""

    guess: str
    possible: bool  # May it be the secret?
    worst: int  # The largest part.
    expected: float  # The candidates left, on average.
    entropy: float  # In bits.
    parts: int


class Solver:
    """Suggests guesses, and takes the replies to those or any others."""

    def __init__(
        self,
        game: Game,
        *,
        strategy: SolverStrategy = "knuth",
        clues: Iterable[ClueLike] = (),
        candidates_only: bool = False,
        max_guesses: int | None = None,
        time_limit: float | None = None,
        seed: int = 0,
    ) -> None:
        budget = Budget(seconds("time_limit", time_limit))  # All this is part of the first move.
        self._game, self._view = game, view_of(game)
        self._tree = strategy if isinstance(strategy, Tree) else None
        if self._tree and self._tree.game != game:
            raise InvalidGame(
                f"the strategy is for {self._tree.game!r}, not {game!r}; use its game"
            )
        optimal = isinstance(strategy, str) and strategy == "optimal"
        cost = check_strategy("knuth" if self._tree else "entropy" if optimal else strategy)
        seed, only = read_seed(seed), flag("candidates_only", candidates_only)
        self._max_guesses = None if max_guesses is None else whole("max_guesses", max_guesses, 1)
        self._time_limit = budget.seconds
        read = read_clues(self._view, clues)
        self._states = [opening_state(self._view, budget)]
        rated = game.size if isinstance(self._state, ListedState) else min(game.size, SAMPLE)
        self._settings = Settings(ready(cost, rated), only, optimal, seed)
        self._move: Move | None = None
        self._attempts = itertools.count()  # To ask again after `Undecided` is to look elsewhere.
        self._spent, self._exact = budget.spent, True  # This move's seconds before `suggest`.
        if read:
            self._add(read, budget)

    def __getstate__(self) -> tuple[Any, ...]:
        """Its arguments, and its clues as they came. What it has worked out is not kept."""
        cost, only, optimal, seed = self._settings
        arguments = {"candidates_only": only, "seed": seed, "max_guesses": self._max_guesses}
        given = cost.source if isinstance(cost, Tabulated) else cost
        further = {
            "strategy": self._tree or ("optimal" if optimal else given),
            "time_limit": self._time_limit,
        }
        steps = [plain_clues(b.clues[len(a.clues) :]) for a, b in itertools.pairwise(self._states)]
        return PICKLE_VERSION, self._game, arguments | further, steps

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        game, arguments, steps = pickled_fields(state)
        Solver.__init__(self, game, **arguments)
        for clues in steps:
            self._add([Clue(*clue) for clue in clues], Budget(self._time_limit))

    @property
    def game(self) -> Game:
        return self._game

    @property
    def clues(self) -> list[tuple[str, Feedback]]:
        return write_clues(self._view, self._state.clues)

    @property
    def remaining(self) -> int | None:
        """The number of secrets that fit the clues; None if they could not be counted."""
        return self._state.count

    @property
    def solved(self) -> bool:
        """Was the last reply a win?"""
        clues = self._state.clues
        return bool(clues) and clues[-1].feedback == self._view.win

    @property
    def exact(self) -> bool:
        """Was the last suggestion the strategy's own, or proved optimal, and not sampled?"""
        return self._exact

    @property
    def outlook(self) -> Outlook | None:
        """For `optimal`: the `wins` that the suggestion leads to, within so many more `guesses`."""
        self.suggest()
        return self._move.outlook if self._move else None

    def candidates(self) -> Iterator[str]:
        """The secrets that fit the clues; in code order where they can be listed."""
        return map(self._view.write, self._state.codes(self._time_limit))

    def suggest(self) -> str | None:
        """The next guess, or None after a win. It adds no clue."""
        if self.solved:
            return None
        if self._move is None:
            self._move = self._tree_move() or self._own_move()
        self._exact = self._move.exact
        return self._view.write(self._move.guess)

    def observe(self, guess: CodeLike, feedback: FeedbackLike) -> None:
        """Add a clue. The guess may be any legal one."""
        if self.solved:
            raise KeypegError("the game is won; undo the last clue, or make a new Solver")
        clue = read_clue(self._view, (guess, feedback))
        require_legal(self._view, self._state.clues, clue.guess)
        self._add([clue], Budget(self._time_limit))

    def undo(self) -> None:
        """Take back the last clue."""
        clues = self._state.clues
        if not clues:
            raise KeypegError("there is no clue to undo")
        states = self._states[:-1]
        if skipped := clues[len(states[-1].clues) : -1]:  # Clues given at once share one state.
            states.append(states[-1].after(skipped, Budget(self._time_limit), self._settings.seed))
        self._states, self._move, self._spent = states, None, 0.0

    def rank(self, count: int = 10) -> list[Rating]:
        """The best guesses by the strategy, best first; none after a win."""
        count = whole("the number of guesses to rank", count, 0)
        if self.solved or not count:
            return []
        budget = Budget(self._time_limit)
        guesses = self._ready(budget).rank(self._settings, min(count, 1 << 30), budget)
        # A tree or a proof gives no order to the other guesses, and a sample may differ each time.
        if self._settings.optimal or self._tree or (self._move and not self._move.exact):
            own = self._view.read_guess(self.suggest() or "")
            guesses = [own, *(guess for guess in guesses if guess != own)][:count]
        return self._rate(guesses)

    def rate(self, guess: CodeLike) -> Rating:
        """How any legal guess would split the candidates."""
        code = self._view.read_guess(guess)
        require_legal(self._view, self._state.clues, code)
        return self._rate([code])[0]

    @property
    def _state(self) -> ListedState | UnlistedState:
        return self._states[-1]

    def _add(self, clues: Sequence[Clue], budget: Budget) -> None:
        self._states = [*self._states, self._state.after(clues, budget, self._settings.seed)]
        self._move, self._spent = None, budget.spent

    def _ready(self, budget: Budget) -> ListedState | UnlistedState:
        attempt = 0 if self._time_limit is None else next(self._attempts)
        self._states[-1] = self._state.with_candidate(budget, self._settings.seed + attempt)
        return self._state

    def _tree_move(self) -> Move | None:
        guess = guess_after(self._tree, self._state.clues) if self._tree else None
        if guess is None or (self._settings.candidates_only and not self._possible([guess])):
            return None
        return Move(guess, True)

    def _own_move(self) -> Move:
        spent, self._spent = self._spent, 0.0
        budget = Budget(None if self._time_limit is None else self._time_limit - spent)
        # Past the limit, the game is played out for the least total.
        left = (self._max_guesses or 0) - len(self._state.clues)
        limited = self._settings.optimal and left > 0
        return self._ready(budget).move(self._settings, left if limited else None, budget)

    def _possible(self, guesses: Sequence[Code]) -> set[Code]:
        rows = fitting_rows(self._view, np.array(guesses, np.uint16), self._state.clues)
        return set(filter(self._view.secrets.holds, map(tuple, rows.tolist())))

    def _rate(self, guesses: Sequence[Code]) -> list[Rating]:
        """On a sample, sizes are scaled up to all the candidates where their number is known."""
        state, possible = self._ready(Budget(self._time_limit)), self._possible(guesses)
        rated, total, ratings = state.in_hand, state.count or state.in_hand, []
        for guess, row in zip(guesses, state.sizes(guesses).tolist(), strict=True):
            parts = [size for size in row if size]
            expected = sum(size * size for size in parts) * total / rated**2
            entropy = math.fsum(size / rated * math.log2(rated / size) for size in parts)
            text, worst = self._view.write(guess), max(parts) * total // rated
            ratings.append(Rating(text, guess in possible, worst, expected, entropy, len(parts)))
        return ratings


def in_hand(solver: Solver) -> int:
    """How many of its candidates need no further search."""
    return solver._state.in_hand  # noqa: SLF001
