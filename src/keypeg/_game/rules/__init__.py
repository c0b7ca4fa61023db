"""The feedback rules, a file for each kind.

Outside a rule, a reply is a value that is only passed on, or its number.
"""

from ..._base.errors import InvalidGame
from ..._base.wording import quote
from .counts import Bulls, BullsCows, CountingRule, Total
from .own import OwnRule
from .positions import Positions
from .rule import Rule

__all__ = ["BULLS_COWS", "POSITIONS", "RULES", "CountingRule", "OwnRule", "Rule", "rule_named"]

BULLS_COWS = BullsCows()  # The default, and the way to get both counts of two codes.
POSITIONS = Positions()
RULES: dict[str, Rule] = {rule.name: rule for rule in (BULLS_COWS, Bulls(), Total(), POSITIONS)}


def rule_named(name: object) -> Rule:
    if not isinstance(name, str) or name not in RULES:
        own = "" if isinstance(name, str) else ", or pass a rule of your own to Game.from_codes"
        raise InvalidGame(
            f"there is no feedback rule {quote(name)}; choose {', '.join(RULES)}{own}"
        )
    return RULES[name]
