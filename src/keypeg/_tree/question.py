"""What a search is asked. Every bound, and every claim that no strategy exists, is about one."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from .._base.errors import Infeasible
from .._base.feedback import spell_clue
from .._base.names import Objective
from .._base.wording import count, plain
from .._game.clues import Clue, write_clues
from .._game.game import Game, view_of
from .._game.spaces import Code
from .nodes import Nodes, total_guesses
from .result import Result
from .tree import Tree, nodes_of

_CLUES_NAMED = 8


@dataclass(frozen=True)
class Question:
    """Of the strategies for the secrets that fit the `clues`, and that keep to `max_guesses`,
    `first` and `candidates_only`: which is the best by the `objective`?"""

    game: Game
    clues: Sequence[Clue]
    objective: Objective
    max_guesses: int | None
    first: Code | None
    candidates_only: bool
    costs: tuple[int, ...] = field(default=(), kw_only=True)

    @staticmethod
    def of(result: Result) -> "Question":
        game, (_, clues) = result.tree.game, nodes_of(result.tree)
        first = None if result.first is None else view_of(game).read_guess(result.first)
        limits = result.max_guesses, first, result.candidates_only
        return Question(game, clues, result.objective, *limits, costs=result.costs or ())

    @property
    def opening(self) -> str | None:
        return None if self.first is None else view_of(self.game).write(self.first)

    @property
    def spelt_clues(self) -> list[str]:
        return [spell_clue(*clue) for clue in write_clues(view_of(self.game), self.clues)]

    def starts_from(self, game: Game, clues: Sequence[Clue]) -> bool:
        return game == self.game and set(clues) == set(self.clues)

    def flaw(self, tree: Nodes) -> str | None:
        """Why a tree of its game and clues is not one of the strategies that it asks about."""
        if self.first not in (None, view_of(self.game).guesses.code(tree.first)):
            return 'does not open with its "first"'
        if self.candidates_only and not tree.wins.all():
            return "plays a guess that cannot win"
        limited = self.objective != "wins" and self.max_guesses is not None
        if limited and any(tree.histogram[self.max_guesses :]):
            return 'takes more than its "max_guesses"'
        return None

    def value(self, tree: Nodes) -> int:
        return self._value(tree.weight_histogram(view_of(self.game)))

    def _value(self, histogram: Sequence[int]) -> int:
        if self.objective == "total":
            return total_guesses(histogram)
        if self.objective == "worst":
            return len(histogram)
        if self.objective == "wins":
            return sum(histogram[: self.max_guesses])
        return sum(cost * secrets for cost, secrets in zip(self.costs, histogram, strict=False))

    def rank(self, tree: Nodes) -> tuple[int, int, int]:
        """Less is better. Ties go to the shorter longest game, and then to the lower total."""
        value = self._value(histogram := tree.weight_histogram(view_of(self.game)))
        cost = -value if self.objective == "wins" else value
        return cost, len(histogram), total_guesses(histogram)

    def result(self, tree: Nodes, bound: int, cpu_seconds: float = 0.0) -> Result:
        """The value is counted on the tree."""
        strategy = Tree(self.game, tree, self.clues)
        return Result(
            strategy,
            self.objective,
            self.value(tree),
            bound,
            cpu_seconds=cpu_seconds,
            max_guesses=self.max_guesses,
            first=self.opening,
            candidates_only=self.candidates_only,
            costs=self.costs or None,
        )

    def infeasible(self, message: str) -> Infeasible:
        return Infeasible(
            message,
            game=self.game,
            clues=write_clues(view_of(self.game), self.clues),
            max_guesses=self.max_guesses,
            first=self.opening,
            candidates_only=self.candidates_only,
        )

    def infeasibility(self) -> str:
        """That no strategy is in time, in words."""
        return f"no strategy{self._restrictions()} finds every secret{self._setting()}"

    def scope(self) -> str:
        """What a bound is limited to, as words that follow its subject."""
        return f"{self._setting()}{self._restrictions()}"

    def _setting(self) -> str:
        words = "" if self.max_guesses is None else f" within {count(self.max_guesses, 'guess')}"
        if len(self.clues) > _CLUES_NAMED:
            words += f" after the {count(len(self.clues), 'clue')}"
        elif self.clues:
            words += f" after {plain(' and '.join(self.spelt_clues))}"
        return f"{words} in hard mode" if self.game.hard else words

    def _restrictions(self) -> str:
        words = "" if self.opening is None else f" from {plain(self.opening)}"
        return f"{words}, guessing only candidates," if self.candidates_only else words
