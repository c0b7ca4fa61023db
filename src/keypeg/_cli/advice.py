"""A solver's suggestion, put in words."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from .. import Rating, Solver, Tree
from .._base.feedback import spell
from .._base.wording import count, plain
from .tables import wrapped

_LISTED = 300  # In answer to `list`.
_REPLIES_NAMED = 12


def advice(solver: Solver, settings: Mapping[str, Any]) -> Iterator[str]:
    """The guess, and why. `settings` holds the arguments that the solver was made with."""
    strategy, rating = settings["strategy"], solver.rate(solver.suggest() or "")
    yield f"Play {plain(rating.guess)}. {_what_is_left(solver, rating)}"
    if not rating.possible:
        rival = None
        if solver.exact and not isinstance(strategy, Tree):
            cautious = Solver(
                solver.game, clues=solver.clues, **{**settings, "candidates_only": True}
            )
            rival = solver.rate(cautious.suggest() or "")
        yield _why_better(rating, rival, strategy)
    if (limit := settings["max_guesses"]) is not None:
        yield _tries(solver, limit, strategy)
    if not solver.exact:
        yield "This move is not exact: it is the best that was found, and a better may exist."


def candidates_in_hand(solver: Solver, most: int | None) -> list[str]:
    """The first candidates, of those that need no further search."""
    found = solver.in_hand
    return list(islice(solver.candidates(), min(found, most or found)))


def secrets_left(solver: Solver, most: int | None = _LISTED) -> str:
    candidates = list(map(plain, candidates_in_hand(solver, most)))
    comma = "," * any(" " in code for code in candidates)
    text = wrapped(["Left:", *(code + comma for code in candidates)]).removesuffix(comma)
    if solver.remaining is None:
        return f"{text} and perhaps more" if candidates else "No secret that fits is known yet."
    more = solver.remaining - len(candidates)
    return f"{text} and {more:,} more" if more else text


def possible_replies(solver: Solver, guess: str) -> str:
    """For a rule of the user's own, whose replies nothing else names."""
    game = solver.game
    replies = list(game.partition(guess, secrets=game.encode(solver.candidates())))
    shown = [plain(spell(reply)) for reply in replies[:_REPLIES_NAMED]]
    more = len(replies) - len(shown)
    return f"Its reply may be: {' | '.join(shown)}" + f" and {more:,} more" * bool(more)


def _what_is_left(solver: Solver, rating: Rating) -> str:
    found = solver.in_hand
    if solver.remaining == 1:
        return "It is the only secret left."
    if solver.remaining is None and found == 1:
        return "It fits every clue; whether another secret does is not known."
    if solver.remaining is None:
        return f"The secrets could not be counted; of {found:,} found, it {_leaves(rating)}."
    sampled = f" (estimated from {found:,})" * (found < solver.remaining)
    return f"Of {solver.remaining:,} secrets, it {_leaves(rating)}{sampled}."


def _leaves(rating: Rating) -> str:
    return f"leaves at most {rating.worst:,}, and {rating.expected:,.1f} on average"


def _why_better(rating: Rating, rival: Rating | None, strategy: str | Tree) -> str:
    if rival is None:
        chosen = (
            "the strategy says so" if isinstance(strategy, Tree) else "no guess tried was better"
        )
        return f"It cannot be the secret, but is played for what its reply tells: {chosen}."
    figures = {
        "entropy": f"tells {rival.entropy:.3f} bits against {rating.entropy:.3f}",
        "most-parts": f"makes {rival.parts} parts against {rating.parts}",
    }
    return (
        f"It cannot be the secret, but {_advantage(rating, rival, strategy)}:\n"
        f"the best guess that can, {plain(rival.guess)}, "
        f"{figures.get(str(strategy), _leaves(rival))}."
    )


def _advantage(rating: Rating, rival: Rating, strategy: str | Tree) -> str:
    if strategy == "optimal":
        return "none that can does better to the end"
    if rating.worst <= rival.worst and rating.expected < rival.expected:
        return "it splits them better"
    measures = {
        "entropy": "its reply tells more",
        "most-parts": "it makes more parts",
        "expected-size": "it leaves fewer on average",
    }
    by_size = (
        "its worst case is smaller" if rating.worst < rival.worst else f"{strategy} prefers it"
    )
    return measures.get(str(strategy), by_size)


def _tries(solver: Solver, limit: int, strategy: str | Tree) -> str:
    if (tries := limit - len(solver.clues)) <= 0:
        return "No tries are left, by --max-guesses."
    if strategy != "optimal":
        return f"This is try {len(solver.clues) + 1} of {limit:,}."
    if solver.outlook is None or solver.remaining is None:
        return "The chance to win in time is not known."
    wins, guesses = solver.outlook
    if wins == solver.remaining:
        return f"The win is sure within {count(guesses, 'try')}."
    percent = min(99, round(100 * wins / solver.remaining))
    return (
        f"With {count(tries, 'try')} left, the chance to win is "
        f"{wins:,} of {solver.remaining:,} ({percent}%)."
    )
