"""Several secrets at once, as in Dordle and Quordle."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, Self, TypeAlias

import numpy as np

from .._base.checks import is_list, whole
from .._base.errors import InvalidFeedback, InvalidGame, KeypegError, Undecided, located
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
from .solver import Solver, state_of
from .states import ListedState, State

Replies = tuple[Reply | None, ...]
MultiClueLike: TypeAlias = tuple[CodeLike, Sequence[FeedbackLike | None] | str] | str

MOST_SECRETS = 64


class MultiSolver:
    """Suggests guesses that each go to several secrets at once.

    A secret that is known is played first. Otherwise the guess is the one that does most for all
    the open secrets together, as "low-average" rates it.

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
        # A solver is never changed once it is in here, so copies may share them all.
        self._turns = [(first,) * whole("secrets", secrets, 1, MOST_SECRETS)]
        if not is_list(clues):
            raise KeypegError(f"clues must be a list of (guess, replies), not {quote(clues)}")
        for row, clue in enumerate(clues, 1):
            try:
                self.observe(*read_pair(view_of(game), clue))
            except KeypegError as error:
                raise located(error, f"clue {row}: ") from None

    def __repr__(self) -> str:
        found = f"{sum(each.solved for each in self._turns[-1])} of {len(self._turns[-1])} found"
        return f"<MultiSolver of {self.game!r}: {count(len(self._turns) - 1, 'clue')}, {found}>"

    def __getstate__(self) -> tuple[Any, ...]:
        return PICKLE_VERSION, self._turns[0], self.clues

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        first, clues = pickled_fields(state)
        self._turns = [first]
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
        return self._turns[0][0].game

    @property
    def solvers(self) -> list[Solver]:
        """A `Solver` for each secret, with its clues. They are copies, to ask or to play on."""
        return [solver.copy() for solver in self._turns[-1]]

    @property
    def solved(self) -> bool:
        """Are all the secrets found?"""
        return all(solver.solved for solver in self._turns[-1])

    @property
    def clues(self) -> list[tuple[str, Replies]]:
        """Each guess so far, with a reply for each secret: None once that is found."""
        columns = [solver.clues for solver in self._turns[-1]]
        longest = max(columns, key=len)
        return [
            (guess, tuple(clues[row][1] if row < len(clues) else None for clues in columns))
            for row, (guess, _) in enumerate(longest)
        ]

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
        view_of(self.game).read_guess(guess)
        solvers = self.solvers
        for place, (solver, reply) in enumerate(zip(solvers, self._each(replies), strict=True), 1):
            if solver.solved and reply is not None:
                raise InvalidFeedback(f"secret {place} is found already; give it no reply")
            if not solver.solved and reply is None:
                raise InvalidFeedback(f"secret {place} is not found yet, and needs a reply")
            try:
                if reply is not None:
                    solver.observe(guess, reply)
            except KeypegError as error:
                raise located(error, f"secret {place}: ") from None
        self._turns.append(tuple(solvers))

    def _each(self, replies: object) -> list[Any]:
        secrets = len(self._turns[0])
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
        by_clues = {tuple(each.clues): each for each in self.solvers if not each.solved}
        solvers = list(by_clues.values())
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
