"""A fast, exact solver for Mastermind, Bulls and Cows and their kin.

A `Game` has the rules. A `Solver` plays one game of it, a guess at a time:

>>> import keypeg
>>> game = keypeg.Game(pegs=4, colors=6)
>>> solver = keypeg.Solver(game)
>>> while guess := solver.suggest():
...     solver.observe(guess, game.score("3632", guess))
>>> [guess for guess, feedback in solver.clues]
['1122', '1344', '3526', '1462', '3632']

`build` plays a strategy against every secret, and gives a `Tree`. `optimize` finds the best tree,
with a proof that `check` verifies, and `evaluate` the true value of each guess. `Match` hosts a
game for people, `review` goes over one that was played, and `static` finds guesses to make in
advance. Whatever is wrong with the input is a
`KeypegError`.
"""

import sys as _sys
from types import ModuleType as _ModuleType

from ._base.errors import (
    Contradiction,
    Infeasible,
    InvalidCode,
    InvalidFeedback,
    InvalidGame,
    InvalidProof,
    InvalidTree,
    KeypegError,
    KeypegWarning,
    Repair,
    TooLarge,
    Undecided,
)
from ._base.feedback import Feedback, Marks, Reply
from ._base.names import Format, Objective, RuleName, StrategyName
from ._check.check import check
from ._game.clues import ClueLike
from ._game.game import Game
from ._partition.part_costs import PartCost, part_cost
from ._partition.strategies import StrategyLike
from ._playing.matches import FalseReply, Match
from ._playing.reviews import Reviewed, review
from ._runtime.monitor import Progress
from ._search.build import build
from ._search.evaluate import Evaluation, evaluate
from ._search.known import best_known
from ._search.optimize import optimize
from ._solver.multi import MultiSolver
from ._solver.optimal import Outlook
from ._solver.ratings import Rating
from ._solver.solver import Solver, SolverStrategy
from ._static.static import GuessSet, static
from ._text.codes import CodeLike
from ._text.replies import FeedbackLike
from ._tree.result import Result
from ._tree.tree import Tree
from ._tree.walking import Node

__version__ = "0.3.0"

__all__ = [
    "ClueLike",
    "CodeLike",
    "Contradiction",
    "Evaluation",
    "FalseReply",
    "Feedback",
    "FeedbackLike",
    "Format",
    "Game",
    "GuessSet",
    "Infeasible",
    "InvalidCode",
    "InvalidFeedback",
    "InvalidGame",
    "InvalidProof",
    "InvalidTree",
    "KeypegError",
    "KeypegWarning",
    "Marks",
    "Match",
    "MultiSolver",
    "Node",
    "Objective",
    "Outlook",
    "PartCost",
    "Progress",
    "Rating",
    "Repair",
    "Reply",
    "Result",
    "Reviewed",
    "RuleName",
    "Solver",
    "SolverStrategy",
    "StrategyLike",
    "StrategyName",
    "TooLarge",
    "Tree",
    "Undecided",
    "best_known",
    "build",
    "check",
    "evaluate",
    "optimize",
    "part_cost",
    "review",
    "static",
]

for _name in __all__:  # A pickle then names no private module, and the inside is free to move.
    if globals()[_name].__module__.startswith(f"{__name__}."):  # An alias is an object of typing's.
        globals()[_name].__module__ = __name__


def _class_of_first_release(name: str) -> object:
    if not name[:1].isupper():  # The import system and debuggers ask for other names.
        raise AttributeError(name)
    from ._first_pickles import class_named

    return class_named(name)


# The pickles of keypeg 0.1.0 name these modules, and pickle looks for them in `sys.modules`.
for _name in (
    *("_clues", "_crew", "_errors", "_feedback", "_finder", "_game", "_moves", "_nodes"),
    *("_playing.match", "_playing.review", "_result", "_solver", "_spaces", "_states"),
    *("_text.alphabet", "_tree"),
):
    _module = _sys.modules.setdefault(f"{__name__}.{_name}", _ModuleType(f"{__name__}.{_name}"))
    vars(_module)["__getattr__"] = _class_of_first_release
