"""A solver's suggestion, put in words."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from .. import Contradiction, Rating, Repair, Solver, Tree
from .._base.feedback import Reply, spell
from .._base.wording import count, plain
from .._game.clues import ClueLike, read_clues
from .._game.game import view_of
from .._partition.repairs import mending_words
from .._solver.arguments import fallback
from .._solver.solver import is_past_the_list, state_of
from .._tree.tree import guess_after
from .named_games import is_like_wordle
from .output import percent
from .tables import wrapped

CANDIDATES_SHOWN = 20  # By `hint`.
_LISTED = 300  # In answer to `list`.
_REPLIES_NAMED = _FURTHER_NAMED = 12
_LIKELIEST = 5

PAST_THE_LIST = "No listed secret fits, so this goes on with the further guess words that do."


def advice(solver: Solver, settings: Mapping[str, Any], first: str | None = None) -> Iterator[str]:
    """The guess, and why. `settings` holds the arguments that the solver was made with, and
    `first` is the player's own opening."""
    strategy, rating = settings["strategy"], solver.rate(next_guess(solver, first) or "")
    if is_past_the_list(solver):
        yield PAST_THE_LIST
    yield f"Play {plain(rating.guess)}. {_what_is_left(solver, rating)}"
    if first and not solver.clues:
        if settings["max_guesses"] is not None:
            yield f"This is try 1 of {settings['max_guesses']:,}."
        return
    if isinstance(strategy, Tree) and (own := saved_guess(strategy, solver.clues)) != rating.guess:
        why = "The game has left the saved strategy"
        if own is not None:
            why = f"The saved strategy plays {plain(own)}, which cannot be the secret"
        strategy = fallback(view_of(solver.game), strategy)
        yield f"{why}, so this guess is {strategy}'s."
    if not rating.possible:
        yield _why_better(rating, _rival(solver, {**settings, "strategy": strategy}), strategy)
    if (max_guesses := settings["max_guesses"]) is not None:
        yield _chance_in_time(solver, max_guesses, strategy)
    if not solver.exact:
        yield "This move is not exact: it is the best that was found, and a better may exist."


def next_guess(solver: Solver, first: str | None) -> str | None:
    if first:
        view_of(solver.game).read_guess(first)
    return solver.rate(first).guess if first and not solver.clues else solver.suggest()


def likeliest_line(solver: Solver) -> list[str]:
    """For words under marks, and wherever some secrets are likelier than others."""
    game = view_of(solver.game)
    if not (game.has_uneven_weights or is_like_wordle(game)) or solver.in_hand < 2:
        return []
    told = [f"{plain(code)} {percent(chance)}," for code, chance in solver.likeliest(_LIKELIEST)]
    return [wrapped(["Likeliest:", *told]).removesuffix(",")]


def further_words(solver: Solver) -> str:
    """What to add where one listed secret is left."""
    words = [] if is_past_the_list(solver) else solver.unlisted
    if not words:
        return ""
    named = ", ".join(map(plain, words[:_FURTHER_NAMED]))
    more = f" and {len(words) - _FURTHER_NAMED:,} more" if len(words) > _FURTHER_NAMED else ""
    fit = "fits" if len(words) == 1 else "fit"
    further = count(len(words), "further word")
    return f" If the list lacks the secret, {further} {fit} too: {named}{more}."


def mending(solver: Solver) -> list[Repair]:
    """Past the list: the changes of one reply that would leave a listed secret."""
    try:
        Solver(solver.game, clues=solver.clues, strategy="simple")
    except Contradiction as error:
        return error.repairs
    return []


def mending_line(solver: Solver) -> list[str]:
    repairs = mending(solver) if is_past_the_list(solver) else []
    return [f"If instead a reply is mistyped, {mending_words(repairs)}."] if repairs else []


def saved_guess(strategy: Tree, clues: Sequence[ClueLike]) -> str | None:
    """None where the game is off the strategy."""
    game = view_of(strategy.game)
    guess = guess_after(strategy, read_clues(game, clues))
    return None if guess is None else game.write(guess)


def first_departure(strategy: Tree, clues: Sequence[tuple[str, Reply]]) -> int | None:
    """The first guess after the strategy's own clues that is not the strategy's, from 1."""
    for row in range(len(strategy.clues), len(clues)):
        if saved_guess(strategy, clues[:row]) != clues[row][0]:
            return row + 1
    return None


def _rival(solver: Solver, settings: Mapping[str, Any]) -> Rating | None:
    """The strategy's guess among the candidates, where both are known for sure."""
    if not solver.exact or isinstance(settings["strategy"], Tree):
        return None
    cautious = Solver(solver.game, clues=solver.clues, **{**settings, "candidates_only": True})
    guess = cautious.suggest()
    return solver.rate(guess) if guess and cautious.exact else None


def candidates_in_hand(solver: Solver, most: int | None) -> list[str]:
    """The first candidates, of those that need no further search."""
    found = solver.in_hand
    return list(islice(solver.candidates(), min(found, most or found)))


def secrets_left(solver: Solver, most: int | None = _LISTED) -> str:
    candidates = list(map(plain, candidates_in_hand(solver, most)))
    comma = "," if any(" " in code for code in candidates) else ""
    text = wrapped(["Left:", *(code + comma for code in candidates)]).removesuffix(comma)
    if solver.remaining is None:
        return f"{text} and perhaps more" if candidates else "No secret that fits is known yet."
    more = solver.remaining - len(candidates)
    return f"{text} and {more:,} more" if more else text


def possible_replies(solver: Solver, guess: str) -> str:
    """For a rule of the user's own, whose replies nothing else names."""
    replies = list(solver.partition(guess))
    shown = [plain(spell(reply)) for reply in replies[:_REPLIES_NAMED]]
    text, more = f"Its reply may be: {' | '.join(shown)}", len(replies) - len(shown)
    return f"{text} and {more:,} more" if more else text


def _what_is_left(solver: Solver, rating: Rating) -> str:
    found = solver.in_hand
    if solver.remaining == 1 and rating.possible:
        if is_past_the_list(solver):
            return "It is the only one."
        if view_of(solver.game).any_own_guess:  # A language's list is not that of any game.
            return f"It is the only word left of those that keypeg knows.{further_words(solver)}"
        return f"It is the only secret left.{further_words(solver)}"
    if solver.remaining is None and found == 1 and rating.possible:
        return "It fits every clue; whether another secret does is not known."
    if solver.remaining is None:
        return f"The secrets could not be counted; of {found:,} found, it {_leaves(rating)}."
    if found < solver.remaining:
        return (
            f"Of {solver.remaining:,} secrets, it leaves about {rating.worst:,} at worst, and "
            f"{rating.expected:,.1f} on average (estimated from {found:,})."
        )
    noun = "further word" if is_past_the_list(solver) else "secret"
    return f"Of {count(solver.remaining, noun)}, it {_leaves(rating)}."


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
    measure = strategy
    if strategy == "low-average" and rating.entropy > rival.entropy:  # It weighs both of these.
        measure = "entropy"
    elif strategy == "low-average" and rating.parts > rival.parts:
        measure = "most-parts"
    which = f"by {strategy}, the best guess that can"
    if strategy == "optimal":  # A candidate may be better still, if other guesses follow it.
        which = "with --candidates-only, the best guess"
    return (
        f"It cannot be the secret, but {_advantage(rating, rival, measure)}:\n"
        f"{which}, {plain(rival.guess)}, {figures.get(str(measure), _leaves(rival))}."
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


def _chance_in_time(solver: Solver, max_guesses: int, strategy: str | Tree) -> str:
    if (guesses_left := max_guesses - len(solver.clues)) <= 0:
        return f"No tries are left: the game has {max_guesses:,}."
    if strategy != "optimal":
        return f"This is try {len(solver.clues) + 1} of {max_guesses:,}."
    if solver.outlook is None or solver.remaining is None:
        return "The chance to win in time is not known."
    wins, guesses = solver.outlook
    game = state_of(solver).game
    weights = game.weights_of(game.guesses.numbers(solver.candidate_array()))
    if wins == weights.sum() and weights.all():
        return f"The win is sure within {count(guesses, 'try')}."
    if not weights.any():
        return "The chance to win in time is not known, as no secret that is left has a weight."
    chance = percent(wins / int(weights.sum()))
    if game.weights is None:
        chance = f"{wins:,} of {solver.remaining:,} ({chance})"
    proved = "" if solver.exact or chance.startswith(">") else "at least "
    return f"With {count(guesses_left, 'try')} left, the chance to win is {proved}{chance}."
