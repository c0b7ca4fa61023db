"""What `optimize` and `check` say of a result."""

from .. import Result
from .._game.fields import game_digest
from .._game.game import view_of
from .._tree.question import Question
from . import output

BEST = {
    "total": "least total",
    "worst": "least worst case",
    "wins": "greatest number of wins",
    "cost": "least cost",
}
_BY_WEIGHT = {
    "total": "least weighted total",
    "wins": "greatest weight of the wins",
    "cost": "least weighted cost",
}
_OF_RESULT = ("objective", "value", "bound", "proven", "cpu_seconds", "stats")


def verdict(result: Result) -> str:
    best = BEST if result.tree.game.weights is None else BEST | _BY_WEIGHT
    subject = f"the {best[result.objective]}{Question.of(result).scope()}"
    if result.proven:
        other = "worst case" if result.objective == "total" else "total"
        return (
            f"Proven: {subject} is {result.value}.\n"
            f"Only that figure is proved: another strategy may have a smaller {other}."
        )
    low, high = sorted((result.value, result.bound))
    return f"Not proven: {subject} is from {low} to {high}. This strategy has {result.value}."


def figures(question: Question, result: Result | None) -> dict[str, object]:
    """With no result, it is proved that no strategy is in time."""
    if result is None:
        found = dict.fromkeys(("secrets", *output.OF_TREE, *_OF_RESULT)) | {"proven": True}
    else:
        found = output.tree_figures(result.tree) | {key: getattr(result, key) for key in _OF_RESULT}
    game = view_of(question.game)
    return found | {
        "objective": question.objective,
        "game": repr(question.game),
        "guesses": game.guesses.size,
        "digest": game_digest(game),
        "clues": question.spelt_clues,
        "max_guesses": question.max_guesses,
        "opening": question.opening,
        "candidates_only": question.candidates_only,
        "costs": question.costs or None,
    }
