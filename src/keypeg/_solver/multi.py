"""Several secrets at once, as in Dordle and Quordle."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np

from .._base.checks import is_list, whole
from .._base.errors import (
    Contradiction,
    InvalidFeedback,
    InvalidGame,
    KeypegError,
    Undecided,
    located,
)
from .._base.feedback import Reply
from .._base.pickles import PICKLE_VERSION, pickled_fields
from .._base.wording import count, option, quote
from .._game.game import Game, view_of
from .._game.spaces import Rows, in_code_order
from .._game.view import GameView
from .._partition.weighted import LOW_AVERAGE
from .._runtime import tuning
from .._text.clues import split_clue
from .._text.codes import CodeLike
from .._text.replies import FeedbackLike
from .solver import Solver, goes_unlisted, state_of
from .states import ListedState, State

Replies = tuple[Reply | None, ...]
MultiClueLike: TypeAlias = tuple[CodeLike, Sequence[FeedbackLike | None] | str] | str

MOST_SECRETS = 64


class _Turn(NamedTuple):
    """The game after a clue. A solver is never changed once it is in here, so copies share it."""

    clue: tuple[str, Replies]
    solvers: tuple[Solver, ...]
    dead_ends: tuple[Contradiction | None, ...]  # Where no word fits, the solver stays behind.


class MultiSolver:
    """Suggests guesses that each go to several secrets at once.

    A secret that is known is played first. Otherwise the guess is the one that does most for all
    the open secrets together, as "low-average" rates it.

    With `unlisted`, in the game of a language, a secret that no known word fits is set aside until
    a guess finds it. `suggest` raises `Contradiction` once only such secrets are left.

    Args:
        game: The game that is played, which is not in hard mode.
        secrets: How many there are.
        clues: Those to start from: pairs (guess, replies), or texts such as "1122=1,0/0,2".
        time_limit, seed, unlisted: As for a `Solver`.

    >>> from keypeg import Game, MultiSolver
    >>> many = MultiSolver(Game(2, 3), 2)
    >>> many.observe("12", [(2, 0), (0, 2)])
    >>> many.suggest(), [solver.solved for solver in many.solvers]
    ('21', [True, False])
    """

    def __init__(
        self,
        game: Game,
        secrets: int,
        *,
        clues: Iterable[MultiClueLike] = (),
        time_limit: float | None = None,
        seed: int = 0,
        unlisted: bool = False,
    ) -> None:
        if view_of(game).hard:
            raise InvalidGame(
                f"no guess could keep to the marks of several secrets; leave {option('hard')} out"
            )
        first = Solver(
            game, strategy=LOW_AVERAGE, time_limit=time_limit, seed=seed, unlisted=unlisted
        )
        self._start((first,) * whole("secrets", secrets, 1, MOST_SECRETS))
        if not is_list(clues):
            raise KeypegError(f"clues must be a list of (guess, replies), not {quote(clues)}")
        for row, clue in enumerate(clues, 1):
            try:
                self.observe(*read_pair(view_of(game), clue))
            except KeypegError as error:
                raise located(error, f"clue {row}: ") from None

    def _start(self, solvers: tuple[Solver, ...]) -> None:
        self._turns = [_Turn(("", ()), solvers, (None,) * len(solvers))]

    def __repr__(self) -> str:
        found = f"{sum(each.solved for each in self.solvers)} of {len(self.solvers)} found"
        return f"<MultiSolver of {self.game!r}: {count(len(self._turns) - 1, 'clue')}, {found}>"

    def __getstate__(self) -> tuple[Any, ...]:
        return PICKLE_VERSION, self._turns[0].solvers, self.clues

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        first, clues = pickled_fields(state)
        self._start(first)
        for clue in clues:
            self.observe(*clue)

    def copy(self) -> Self:
        """One in the same position, which goes on by itself."""
        other = object.__new__(type(self))
        vars(other)["_turns"] = self._turns[:]
        return other

    @property
    def game(self) -> Game:
        """The game that is played."""
        return self._turns[0].solvers[0].game

    @property
    def solvers(self) -> list[Solver]:
        """A `Solver` for each secret, with its clues. They are copies, to ask or to play on."""
        return [solver.copy() for solver in self._turns[-1].solvers]

    @property
    def solved(self) -> bool:
        """Are all the secrets found?"""
        return all(solver.solved for solver in self._turns[-1].solvers)

    @property
    def clues(self) -> list[tuple[str, Replies]]:
        """Each guess so far, with a reply for each secret: None once that is found."""
        return [turn.clue for turn in self._turns[1:]]

    def observe(self, guess: CodeLike, replies: Sequence[FeedbackLike | None] | str) -> None:
        """Add any legal `guess` and its `replies`: one for each secret, and None for one that is
        found already. As text, they have a / between them.

        >>> from keypeg import Game, MultiSolver
        >>> many = MultiSolver(Game(), 2)
        >>> many.observe("1122", "4,0/1,0")
        >>> many.observe("1344", [None, (0, 1)])
        >>> many.solvers[1].remaining
        44
        """
        if self.solved:
            raise KeypegError("the game is won; undo the last clue, or make a new MultiSolver")
        columns: list[tuple[Reply | None, Solver, Contradiction | None]] = []
        view = view_of(self.game)
        code = view.read_guess(guess)
        for place, given in enumerate(self._each(replies)):
            solver = self._turns[-1].solvers[place]
            if solver.solved and given is not None:
                raise InvalidFeedback(f"secret {place + 1} is found already; give it no reply")
            if not solver.solved and given is None:
                raise InvalidFeedback(f"secret {place + 1} is not found yet, and needs a reply")
            if given is None:
                columns.append((None, solver, None))
                continue
            try:
                reply = view.read_reply(given, code)
                columns.append((reply, *self._after(place, view.write(code), reply)))
            except KeypegError as error:
                raise located(error, f"secret {place + 1}: ") from None
        told, solvers, ends = zip(*columns, strict=True)
        self._turns.append(_Turn((view.write(code), told), solvers, ends))

    def _after(self, place: int, guess: str, reply: Reply) -> tuple[Solver, Contradiction | None]:
        solver = self._turns[-1].solvers[place].copy()
        try:
            if self._turns[-1].dead_ends[place] is None:
                solver.observe(guess, reply)
                return solver, None
            clues: list[Any] = [
                *((earlier, told[place]) for earlier, told in self.clues),
                (guess, reply),
            ]
            return Solver(self.game, strategy=LOW_AVERAGE, clues=clues, unlisted=True), None
        except Contradiction as error:
            if not (error.pattern and view_of(self.game).any_own_guess and goes_unlisted(solver)):
                raise
            return solver, error

    def _each(self, replies: object) -> list[Any]:
        secrets = len(self._turns[0].solvers)
        if isinstance(replies, str):
            replies = [text.strip() or None for text in replies.split("/")]
        if not is_list(replies):
            raise InvalidFeedback(f"the replies must be a list, not {quote(replies)}")
        if len(each := list(replies)) != secrets:
            raise InvalidFeedback(
                f"there {'is' if len(each) == 1 else 'are'} {count(len(each), 'reply')} for "
                f"{count(secrets, 'secret')}; give one for each, with / between them in text, and "
                "nothing for a secret that is found"
            )
        return each

    def undo(self) -> None:
        """Take back the last clue."""
        if len(self._turns) == 1:
            raise KeypegError("there is no clue to undo")
        self._turns.pop()

    def suggest(self) -> str | None:
        """The next guess, or None once all the secrets are found. It adds no clue."""
        pairs = zip(self.solvers, dead_ends(self), strict=True)
        by_clues = {tuple(each.clues): each for each, end in pairs if not (each.solved or end)}
        solvers = list(by_clues.values())
        if not solvers and (end := next(filter(None, dead_ends(self)), None)):
            raise end
        if len(solvers) <= 1:
            return solvers[0].suggest() if solvers else None
        states = []
        for solver in solvers:
            with suppress(Undecided):  # On a huge board, the others may have to do.
                states.append(state_of(solver))
        if not states:
            return solvers[0].suggest()
        view = view_of(self.game)
        if known := [state.rows for state in states if state.count == 1]:
            guesses = in_code_order(np.concatenate(known))
        else:
            guesses = _worth_rating(view, states)
        costs = sum(np.nan_to_num(state.costs(guesses), posinf=0) for state in states)
        return view.write(guesses[np.argmin(np.round(costs, 9))].tolist())


def dead_ends(many: MultiSolver) -> tuple[Contradiction | None, ...]:
    """For each secret that is set aside, why."""
    return many._turns[-1].dead_ends  # noqa: SLF001


def _worth_rating(game: GameView, states: Sequence[State]) -> Rows:
    """The candidates, and as many other guesses as there is time for: first, the other secrets."""
    most = tuning.MULTI_WORK // sum(state.in_hand + tuning.MULTI_OVERHEAD for state in states)
    most = max(most, tuning.MULTI_LEAST_GUESSES)
    guesses = [_spread(state.rows, most // len(states)) for state in states]
    if isinstance(state := states[0], ListedState) and game.guesses.size <= most:
        guesses.append(game.guesses.codes(np.arange(game.guesses.size)))
    elif isinstance(state, ListedState):
        others = state.listing.secrets  # With weights, the likeliest come first.
        others = others[:most] if game.has_uneven_weights else _spread(others, most)
        guesses.append(state.game.guesses.codes(others))
    return in_code_order(np.concatenate(guesses))


def _spread(items: Any, most: int) -> Any:
    return items[:: -(-len(items) // most)]


def read_pair(game: GameView, clue: object) -> tuple[Any, Any]:
    if isinstance(clue, str):
        guess, joined, replies = clue.partition("=")
        if joined and game.alphabet.is_code(guess):
            return guess, replies
        return split_clue(clue, game.alphabet, "REPLY/REPLY")
    if not isinstance(clue, tuple | list) or len(clue) != 2:
        raise InvalidFeedback(f"a clue is a pair (guess, replies), not {quote(clue)}")
    return clue[0], clue[1]
