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
game for people, and `review` goes over one that was played. Whatever is wrong with the input is a
`KeypegError`.
"""

from . import _first_pickles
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
from ._solver.optimal import Outlook
from ._solver.ratings import Rating
from ._solver.solver import Solver, SolverStrategy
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
]

for _name in __all__:  # A pickle then names no private module, and the inside is free to move.
    if globals()[_name].__module__.startswith(f"{__name__}."):  # An alias is an object of typing's.
        globals()[_name].__module__ = __name__

_first_pickles.install()
