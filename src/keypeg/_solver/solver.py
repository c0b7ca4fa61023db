"""One game, played a move at a time."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from .._base.checks import seconds, whole
from .._base.errors import Contradiction, KeypegError, TooLarge
from .._base.feedback import Feedback, Reply
from .._base.pickles import PICKLE_VERSION, pickled_fields
from .._base.wording import count, option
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
from .._game.dicts import reading
from .._game.game import Game, view_of
from .._game.spaces import Code
from .._game.word_games import with_guesses
from .._native.core import StopToken
from .._partition import local_search
from .._partition.part_costs import PartCost
from .._partition.strategies import RANDOM, check_strategy, random_place, ready
from .._partition.weighted import default_strategy
from .._runtime.budget import Budget
from .._text.codes import CodeLike
from .._text.replies import FeedbackLike
from .._tree.tree import Tree, guess_after
from .arguments import Arguments, Settings, SolverStrategy, fallback
from .dicts import read_solver_fields, solver_dict
from .finder import SAMPLE
from .optimal import Outlook
from .ratings import Rating, possible, ratings
from .states import (
    Move,
    State,
    UnlistedState,
    check_at_a_glance,
    further_state,
    is_quick,
    opening_state,
)

__all__ = ["Solver", "SolverStrategy"]


class Solver:
    """Suggests guesses, and takes the replies to those or any others.

    Args:
        game: The game that is played.
        strategy: The name of a one-step strategy, "optimal", a `Tree`, a `part_cost`, or a function
            that gives a cost to each row of part sizes. By default it is "knuth"; or "low-average",
            where some secrets are likelier than others.
        clues: Those to start from: pairs (guess, feedback), or texts such as "1122=1,0".
        candidates_only: Guess only codes that may be the secret.
        max_guesses: For "optimal": the guesses of the whole game.
        time_limit: Seconds a move. With None, a fixed amount of work bounds it.
        seed: For the samples of a board too large to list, and for the strategy "random".
        unlisted: When no secret fits, go on with the further guess words that do.

    >>> from keypeg import Game, Solver
    >>> solver = Solver(Game())
    >>> solver.suggest()
    '1122'
    >>> solver.observe("1122", (1, 0))
    >>> solver.remaining, solver.suggest()
    (256, '1344')
    """

    def __init__(
        self,
        game: Game,
        *,
        strategy: SolverStrategy | None = None,
        clues: Iterable[ClueLike] = (),
        candidates_only: bool = False,
        max_guesses: int | None = None,
        time_limit: float | None = None,
        seed: int = 0,
        unlisted: bool = False,
    ) -> None:
        budget = Budget(seconds("time_limit", time_limit))  # All this is part of the first move.
        strategy = default_strategy(view_of(game)) if strategy is None else strategy
        given = Arguments(candidates_only, seed, max_guesses, strategy, time_limit, unlisted)
        self._start(game, given, read_clues(view_of(game), clues), budget)
        self._current(budget)
        self._spent = budget.spent

    def _start(self, game: Game, given: Arguments, clues: Sequence[Clue], budget: Budget) -> None:
        """Each attribute is a value that never changes, so a copy may share them all."""
        self._game, self._view = game, view_of(game)
        self._arguments = given.checked(game)
        only, seed, _, strategy, *_ = self._arguments
        self._clues = tuple(clues)
        self._states: tuple[State, ...] = ()  # After ever more of the clues, as they came.
        self._move: Move | None = None
        self._attempts = 0  # To ask again after `Undecided` is to look elsewhere.
        self._spent, self._exact = 0.0, True  # This move's seconds before `suggest`.
        self._tree = strategy if isinstance(strategy, Tree) else None
        name = strategy if isinstance(strategy, str) else None
        optimal, random = name == "optimal", name == RANDOM
        costless = self._tree or optimal or random
        cost = check_strategy(fallback(self._view, strategy) if costless else strategy)
        local = isinstance(cost, str) and cost == local_search.NAME
        tabulated = local or isinstance(cost, PartCost)
        sampled = tabulated and isinstance(self._current(budget), UnlistedState)
        rated = min(game.size, SAMPLE) if sampled else game.size
        search = None
        if local and local_search.can_search(self._view):
            search = local_search.LocalSearch(self._view, only, local_search.DEFAULT_EFFORT, seed)
        self._settings = Settings(ready(cost, rated), only, optimal, seed, local, search, random)

    def __repr__(self) -> str:
        remaining = self._states[-1].count if self._is_current else None
        counted = "not counted" if remaining is None else f"{remaining:,} left"
        position = "solved" if self.solved else counted
        return f"<Solver of {self._game!r}: {count(len(self._clues), 'clue')}, {position}>"

    def copy(self) -> Self:
        """A solver in the same position, which goes on by itself, on any thread.

        It takes microseconds, as the two share all that never changes.

        >>> from keypeg import Game, Solver
        >>> solver = Solver(Game())
        >>> ahead = solver.copy()
        >>> ahead.observe("1122", (1, 0))
        >>> solver.remaining, ahead.remaining
        (1296, 256)
        """
        other = object.__new__(type(self))
        vars(other).update(vars(self))
        return other

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        return self.copy()

    def to_dict(self, *, with_game: bool = True) -> dict[str, Any]:
        """Its game, arguments and clues, as plain JSON data with a version.

        With `with_game=False`, a digest stands for the game, and `from_dict` must be given that.
        A `Tree` goes into the data whole. A function or a `part_cost` cannot: `KeypegError`.

        >>> from keypeg import Game, Solver
        >>> Solver(Game(), clues=["1122=1,0"]).to_dict()["clues"]
        [['1122', [1, 0]]]
        """
        return solver_dict(self._game, self._arguments, self._clues, with_game)

    @classmethod
    def from_dict(cls, data: dict[str, Any], *, game: Game | None = None) -> Self:
        """The solver that `to_dict` gave this `data` for. Any other data is a `KeypegError`.

        Data with a digest needs its `game`, and another is refused.
        It starts no long work: on a large board, the first call that needs the candidates finds
        them, and may raise `Contradiction`.

        >>> from keypeg import Game, Solver
        >>> Solver.from_dict(Solver(Game(), clues=["1122=1,0"]).to_dict()).remaining
        256
        """
        with reading("solver", data) as fields:
            solver: Self = cls.__new__(cls)
            solver._start(*read_solver_fields(fields, game), Budget(None))
            if is_quick(solver._view, len(solver._clues)):
                solver._current()
            else:
                check_at_a_glance(solver._view, solver._clues)
            return solver

    def __getstate__(self) -> tuple[Any, ...]:
        """Its arguments, and its clues as they came. What it has worked out is not kept."""
        ends = sorted({0, len(self._clues), *(len(state.clues) for state in self._states)})
        steps = [plain_clues(self._clues[start:end]) for start, end in itertools.pairwise(ends)]
        return PICKLE_VERSION, self._game, self._arguments._asdict(), steps

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        game, arguments, steps = pickled_fields(state)
        Solver.__init__(self, game, **arguments)
        for clues in steps:
            self._go_to((*self._clues, *(Clue(*clue) for clue in clues)))

    @property
    def game(self) -> Game:
        """The game that is played."""
        return self._game

    @property
    def clues(self) -> list[tuple[str, Feedback]]:
        """Each guess so far, with its reply."""
        return write_clues(self._view, self._clues)

    @property
    def remaining(self) -> int | None:
        """The number of secrets that fit the clues; None if they could not be counted."""
        return self._current().count

    @property
    def unlisted(self) -> list[str]:
        """The further guess words that fit the clues, which are not among the game's secrets."""
        game = with_guesses(self._view, (clue.guess for clue in self._clues))
        if game.with_further_secrets is game:
            return []
        rows = fitting_rows(game, game.guesses.rows(StopToken()), self._clues)
        numbers = game.guesses.numbers(rows[~game.secrets.holds_each(rows)])
        return [game.guesses.words[number] for number in numbers.tolist()]

    @property
    def in_hand(self) -> int:
        """The candidates found so far. If fewer than `remaining`, figures come from this sample."""
        return self._current().in_hand

    @property
    def solved(self) -> bool:
        """Was the last reply a win?"""
        return bool(self._clues) and self._clues[-1].feedback == self._view.win

    @property
    def exact(self) -> bool:
        """False if the last suggestion was sampled, or was to be optimal and is not proved."""
        return self._exact

    @property
    def outlook(self) -> Outlook | None:
        """For `optimal`: the `wins` that the suggestion leads to, within so many more `guesses`."""
        self.suggest()
        return self._move.outlook if self._move else None

    def candidates(self) -> Iterator[str]:
        """The secrets that fit the clues; in code order where they can be listed.

        Where they cannot, a sample comes first, and the others are sought as you ask for them.

        >>> from keypeg import Game, Solver
        >>> list(Solver(Game(2, 3), clues=["12=0,1"]).candidates())
        ['23', '31']
        """
        return map(self._view.write, self._current().codes(self._arguments.time_limit))

    def candidate_array(self) -> NDArray[np.unsignedinteger[Any]]:
        """The candidates in code order, as an array (remaining, pegs) like `game.codes()`.

        Raises `TooLarge` on a board too large to list, until they are all in hand.

        >>> from keypeg import Game, Solver
        >>> Solver(Game(2, 3), clues=["12=0,1"]).candidate_array().tolist()
        [[1, 2], [2, 0]]
        """
        state = self._current()
        if state.in_hand != state.count:
            raise TooLarge("too many secrets may be left to list; add clues, or use candidates()")
        return state.rows.astype(self._view.dtype)

    def partition(self, guess: CodeLike) -> dict[Reply, int]:
        """How many candidates give each reply to a legal `guess`, in the order of `game.replies`.

        Replies that none gives are left out. On a huge board, it counts those `in_hand`.

        >>> from keypeg import Game, Solver
        >>> Solver(Game(2, 3), clues=["12=0,1"]).partition("23")
        {Feedback(bulls=0, cows=1): 1, Feedback(bulls=2, cows=0): 1}
        """
        code = self._legal(guess)
        return self._with_sample().partition(code)

    def hardest_reply(self, guess: CodeLike) -> Reply:
        """The reply to any legal `guess` that leaves the most candidates, by `partition`.

        It is the win only if there is no other. Ties go to the first of `game.replies`.

        >>> from keypeg import Game, Solver
        >>> Solver(Game()).hardest_reply("1122")
        Feedback(bulls=0, cows=0)
        """
        parts = self.partition(guess)
        return max(parts, key=parts.__getitem__)  # The win is the last, and leaves only one.

    def odds(self) -> NDArray[np.float64]:
        """An array (pegs, symbols): the chance that the secret has that symbol at that peg.

        It goes by any weights. On a huge board, it is the share of those `in_hand`.

        >>> from keypeg import Game, Solver
        >>> Solver(Game(2, 3), clues=["12=0,1"]).odds().tolist()
        [[0.0, 0.5, 0.5], [0.5, 0.0, 0.5]]
        """
        state, symbols = self._with_sample(), len(self._view.symbols)
        weights = state.weights
        sums = np.array([np.bincount(peg, weights, symbols) for peg in state.rows.T])
        return np.asarray(sums / sums[0].sum())

    def likeliest(self, count: int = 10) -> list[tuple[str, float]]:
        """Up to `count` candidates with their chances, the likeliest first; ties in code order.

        On a huge board, they are of those `in_hand`.

        >>> from keypeg import Game, Solver
        >>> game = Game(2, 3).with_weights({"31": 3}, default=1)
        >>> Solver(game, clues=["12=0,1"]).likeliest()
        [('31', 0.75), ('23', 0.25)]
        """
        count, state = whole("count", count, 0), self._with_sample()
        if (weights := state.weights) is None:
            chance = 1 / (state.count or state.in_hand)
            return [
                (code, chance)
                for code in itertools.islice(self.candidates(), min(count, state.in_hand))
            ]
        order = np.argsort(-weights, kind="stable")[:count]
        codes = map(self._view.write, state.rows[order].tolist())
        return list(zip(codes, (weights[order] / weights.sum()).tolist(), strict=True))

    def suggest(self) -> str | None:
        """The next guess, or None after a win. It adds no clue.

        >>> from keypeg import Game, Solver
        >>> Solver(Game(), strategy="entropy").suggest()
        '1234'
        """
        if self.solved:
            return None
        if self._move is None:
            self._current()
            self._move = self._tree_move() or self._own_move()
        self._exact = self._move.exact
        return self._view.write(self._move.guess)

    def observe(self, guess: CodeLike, feedback: FeedbackLike) -> None:
        """Add any legal `guess` and its `feedback`. Raises `Contradiction` if no secret fits.

        >>> from keypeg import Game, Solver
        >>> solver = Solver(Game())
        >>> solver.observe("1234", "1A2B")
        >>> solver.clues
        [('1234', Feedback(bulls=1, cows=2))]
        """
        if self.solved:
            raise KeypegError("the game is won; undo the last clue, or make a new Solver")
        clue = read_clue(self._view, (guess, feedback))
        require_legal(self._view, self._clues, clue.guess)
        self._go_to((*self._clues, clue))

    def undo(self) -> None:
        """Take back the last clue.

        >>> from keypeg import Game, Solver
        >>> solver = Solver(Game(), clues=["1122=1,0"])
        >>> solver.undo()
        >>> solver.remaining
        1296
        """
        if not self._clues:
            raise KeypegError("there is no clue to undo")
        self._go_to(self._clues[:-1])
        self._spent = 0.0

    def rank(self, count: int = 10) -> list[Rating]:
        """The `count` best guesses by the strategy, best first; none after a win.

        With "optimal", "local-search" or a `Tree`, the suggestion comes first, and the others are
        ranked by a one-step strategy.

        >>> from keypeg import Game, Solver
        >>> [(each.guess, each.worst) for each in Solver(Game()).rank(2)]
        [('1122', 256), ('1133', 256)]
        """
        count = whole("the number of guesses to rank", count, 0)
        if self.solved or not count:
            return []
        budget = self._budget()
        guesses = self._ready(budget).rank(self._settings, min(count, 1 << 30), budget)
        # A tree or a proof gives no order to the other guesses, and a sample may differ each time.
        own_way = (
            self._settings.optimal or self._tree or self._settings.local or self._settings.random
        )
        if own_way or (self._move and not self._move.exact):
            own = self._view.read_guess(self.suggest() or "")
            guesses = [own, *(guess for guess in guesses if guess != own)][:count]
        return ratings(self._view, self._current(), guesses)

    def rate(self, guess: CodeLike) -> Rating:
        """How any legal `guess` would split the candidates.

        >>> from keypeg import Game, Solver
        >>> rating = Solver(Game()).rate("1234")
        >>> rating.worst, rating.parts
        (312, 14)
        """
        code = self._legal(guess)
        return ratings(self._view, self._ready(self._budget()), [code])[0]

    def _budget(self) -> Budget:
        return Budget(self._arguments.time_limit)

    def _legal(self, guess: CodeLike) -> Code:
        code = self._view.read_guess(guess)
        require_legal(self._view, self._clues, code)
        return code

    @property
    def _is_current(self) -> bool:
        """It is, unless `from_dict` has left long work for later."""
        return bool(self._states) and len(self._states[-1].clues) == len(self._clues)

    def _current(self, budget: Budget | None = None) -> State:
        if not self._is_current:
            self._go_to(self._clues, budget)
        return self._states[-1]

    def _go_to(self, clues: tuple[Clue, ...], budget: Budget | None = None) -> None:
        """Take these clues, which are more or fewer of the same. If that fails, nothing changes."""
        budget = budget or self._budget()
        states = [state for state in self._states if len(state.clues) <= len(clues)]
        states = states or [opening_state(self._view, budget)]
        if further := clues[len(states[-1].clues) :]:
            try:
                states.append(states[-1].after(further, budget, self._arguments.seed))
            except Contradiction as error:
                if not self._arguments.unlisted:
                    raise
                states.append(further_state(self._view, clues, error))
        self._clues, self._states = clues, tuple(states)
        self._move, self._spent = None, budget.spent

    def _ready(self, budget: Budget) -> State:
        """The state, with a candidate in hand."""
        state, seed = self._current(budget), self._arguments.seed + self._attempts
        self._attempts += self._arguments.time_limit is not None
        if isinstance(state, UnlistedState) and not state.in_hand:
            self._states = (*self._states[:-1], state.with_candidate(budget, seed))
        return self._states[-1]

    def _with_sample(self) -> State:
        """The same, if that takes no search."""
        if (state := self._current()).in_hand:
            return state
        if self._clues:
            raise TooLarge(
                "the game is too large to list, and no secret that fits the clues has been found "
                f"yet; allow more time with {option('time_limit')}, or add a clue"
            )
        return self._ready(self._budget())

    def _tree_move(self) -> Move | None:
        guess = guess_after(self._tree, self._clues) if self._tree else None
        if guess is None:
            return None
        barred = self._settings.candidates_only and not possible(self._view, self._clues, [guess])
        return None if barred else Move(guess, True)

    def _own_move(self) -> Move:
        limit, spent, self._spent = self._arguments.time_limit, self._spent, 0.0
        budget = Budget(None if limit is None else limit - spent)
        if self._settings.random:
            rows = self._ready(budget).rows
            place = random_place(self._settings.seed, tuple(rows[0].tolist()), len(rows))
            return Move(tuple(rows[place].tolist()), True)
        # Past the limit, the game is played out for the least total.
        guesses_left = (self._arguments.max_guesses or 0) - len(self._clues)
        limited = self._settings.optimal and guesses_left > 0
        return self._ready(budget).move(self._settings, guesses_left if limited else None, budget)


def state_of(solver: Solver) -> State:
    """With a candidate in hand."""
    return solver._ready(solver._budget())  # noqa: SLF001


def is_past_the_list(solver: Solver) -> bool:
    """Does no secret fit, so that its candidates are further guess words?"""
    return solver._current().game.secrets != view_of(solver.game).secrets  # noqa: SLF001


def goes_unlisted(solver: Solver) -> bool:
    """Was it made with `unlisted`?"""
    return solver._arguments.unlisted  # noqa: SLF001
