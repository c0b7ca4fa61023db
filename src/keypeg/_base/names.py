"""The names that the public calls take, as types: a type checker then catches a misspelt one."""

from typing import Literal, TypeAlias

StrategyName: TypeAlias = Literal[
    "knuth",
    "sorted-minimax",
    "expected-size",
    "entropy",
    "most-parts",
    "simple",
    "low-average",
    "random",
    "local-search",
]
RuleName: TypeAlias = Literal["bulls-cows", "bulls", "total", "positions"]
Objective: TypeAlias = Literal["total", "worst", "wins", "cost"]
Format: TypeAlias = Literal["text", "knuth", "dot", "html", "games", "selby"]
