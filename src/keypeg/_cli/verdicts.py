"""What `optimize` and `check` say of a result."""

from .. import Result
from .._tree.result import scope
from . import output

_BEST = {
    "total": "least total",
    "worst": "least worst case",
    "wins": "greatest number of wins",
    "cost": "least cost",
}
_OF_RESULT = ("objective", "value", "bound", "proven", "cpu_seconds")


def verdict(result: Result) -> str:
    limits = scope(result.max_guesses, result.first, result.candidates_only)
    subject = f"the {_BEST[result.objective]}{limits}"
    if result.proven:
        return f"Proven: {subject} is {result.value}."
    low, high = sorted((result.value, result.bound))
    return f"Not proven: {subject} is from {low} to {high}. This strategy has {result.value}."


def figures(result: Result | None) -> dict[str, object]:
    """With none, it is proved that no strategy is in time."""
    if result is None:
        return dict.fromkeys(("secrets", *output.OF_TREE, *_OF_RESULT)) | {"proven": True}
    return output.tree_figures(result.tree) | {name: getattr(result, name) for name in _OF_RESULT}
