"""A fast, exact solver for Mastermind, Bulls and Cows and their kin."""

from . import _first_pickles
from ._base.errors import (
    Contradiction,
    Infeasible,
    InvalidCode,
    InvalidFeedback,
    InvalidGame,
    InvalidTree,
    KeypegError,
    KeypegWarning,
    Repair,
    TooLarge,
    Undecided,
)
from ._base.feedback import Feedback, Marks
from ._game.game import Game
from ._partition.part_costs import PartCost, part_cost
from ._playing.matches import FalseReply, Match
from ._playing.reviews import Reviewed, review
from ._runtime.monitor import Progress
from ._search.known import best_known
from ._search.optimize import optimize
from ._search.result import Result
from ._solver.optimal import Outlook
from ._solver.solver import Rating, Solver
from ._tree.building import build
from ._tree.tree import Tree

__version__ = "0.2.0"

__all__ = [
    "Contradiction",
    "FalseReply",
    "Feedback",
    "Game",
    "Infeasible",
    "InvalidCode",
    "InvalidFeedback",
    "InvalidGame",
    "InvalidTree",
    "KeypegError",
    "KeypegWarning",
    "Marks",
    "Match",
    "Outlook",
    "PartCost",
    "Progress",
    "Rating",
    "Repair",
    "Result",
    "Reviewed",
    "Solver",
    "TooLarge",
    "Tree",
    "Undecided",
    "best_known",
    "build",
    "optimize",
    "part_cost",
    "review",
]

for _name in __all__:  # A pickle then names no private module, and the inside is free to move.
    globals()[_name].__module__ = __name__

_first_pickles.install()
