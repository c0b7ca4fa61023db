"""Whether a ledger's lines add up, in plain Python: nothing here rests on the search."""

from collections import Counter
from itertools import product

from lines import Flaw, Ledger

import keypeg


def reply(secret: str, guess: str) -> tuple[int, int]:
    bulls = sum(a == b for a, b in zip(secret, guess, strict=True))
    return bulls, sum(min(secret.count(each), guess.count(each)) for each in set(guess)) - bulls


def shape(code: str) -> tuple[int, ...]:
    """Codes of one shape are alike as openings: reorder the pegs, and rename the symbols."""
    return tuple(sorted(Counter(code).values()))


def secrets(game: keypeg.Game) -> list[str]:
    return list(map("".join, product(game.symbols, repeat=game.pegs)))


def unopened(ledger: Ledger) -> list[str]:
    """The first code of each shape that no line opens with."""
    firsts = {shape(code): code for code in reversed(secrets(ledger.game))}
    opened = set(map(shape, ledger.openings()))
    return sorted(code for each, code in firsts.items() if each not in opened)


def bounds(ledger: Ledger) -> dict[str, int]:
    """For each opening: one guess for every secret, and then at least its reply's line."""
    codes, found = secrets(ledger.game), {}
    for opening, lines in ledger.openings().items():
        if opening not in codes:
            raise Flaw(f"{opening} is not a code of {ledger.board}")
        replies = {reply(secret, opening) for secret in codes if secret != opening}
        if odd := replies ^ {line.reply for line in lines}:
            what = "has no line" if min(odd) in replies else "leaves nothing to find"
            raise Flaw("{}={},{} {}".format(opening, *min(odd), what))
        found[opening] = len(codes) + sum(line.low for line in lines)
    return found


def check_bound(ledger: Ledger) -> dict[str, int]:
    found = bounds(ledger)
    if missing := unopened(ledger):
        raise Flaw(f"no line opens like {', '.join(missing)}")
    if (least := min(found.values())) != ledger.bound:
        raise Flaw(f"the lines add up to {least}, and the ledger claims {ledger.bound}")
    return found


def check_tree(ledger: Ledger, tree: keypeg.Tree) -> int:
    """Play every secret, hold each part to its line, and return the total."""
    if tree.game != ledger.game or tree.clues:
        raise Flaw("the strategy is for another game")
    totals: Counter[tuple[int, int]] = Counter()
    for secret in secrets(ledger.game):
        guesses = [guess for guess, _ in tree.play(secret)]
        if guesses[-1] != secret:
            raise Flaw(f"the strategy does not find {secret}")
        for turn, guess in enumerate(guesses if ledger.candidates_only else ()):
            if any(reply(guess, each) != reply(secret, each) for each in guesses[:turn]):
                raise Flaw(f"against {secret}, the strategy plays {guess}, which is no candidate")
        totals[reply(secret, guesses[0])] += len(guesses) - 1
    for line in ledger.lines.values():
        if shape(line.opening) == shape(tree.first) and totals[line.reply] < line.low:
            raise Flaw(f"the strategy takes {totals[line.reply]} guesses, against '{line}'")
    return ledger.game.size + totals.total()
