"""A checker of certificates in plain Python, from docs/certificates.md. It imports nothing of
keypeg. It takes each letter or symbol to be one code point."""

import base64
import json
import math
import zlib
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cache
from itertools import product

UNLIMITED = 2**29


class Refused(Exception):
    pass


def require(holds, cause):
    if not holds:
        raise Refused(cause)


@dataclass
class Claim:
    left: int
    lower: int
    witness: int
    played: list = field(default_factory=list)
    count_guesses: bool = True
    members: list = field(default_factory=list)
    hints: list = field(default_factory=list)
    symmetries: list = field(default_factory=list)  # Each None, or (source, rows).
    premises: list = field(default_factory=list)  # Each (number, relabelling).
    subsets: list = field(default_factory=list)  # The same.


def counts_guesses(statement):
    return statement["objective"] == "total" and statement["bound"] is not None


def read(data):
    """The statement and the claims."""
    require(zlib.crc32(data[:-4]).to_bytes(4, "little") == data[-4:], "damaged")
    line, _, rest = data[:-4].partition(b"\n")
    statement, numbers, value, shift = json.loads(line), [], 0, 0
    for byte in rest:
        value, shift = value | (byte & 127) << shift, shift + 7
        if byte < 128:
            numbers.append(value)
            value = shift = 0
    game, number = Game(statement["game"]), numbers[::-1]

    def some(count):
        require(count <= len(number), "cut short")
        return [number.pop() for _ in range(count)]

    def listed(item):
        return [item() for _ in range(some(1)[0])]

    def relabelling():
        rows = some(1)[0]
        return (some(game.pegs), [some(len(game.symbols)) for _ in range(rows)]) if rows else None

    def premises():
        return listed(lambda: (*some(1), relabelling()))

    claims, first_version = [], statement["version"] == 1
    while number:
        claims.append(claim := Claim(*some(3), some(*some(1)), counts_guesses(statement)))
        if not first_version:
            claim.count_guesses, claim.members = some(1)[0], some(*some(1))
        claim.hints, claim.symmetries = some(*some(1)), listed(relabelling)
        claim.premises, claim.subsets = premises(), [] if first_version else premises()
    return statement, claims


class Game:
    def __init__(self, fields):
        self.pegs, self.rule, self.hard = fields["pegs"], fields["feedback"], fields.get("hard")
        self.board, self.repeats, self.zero = True, fields.get("guess_repeats", True), None
        if "symbols" in fields:
            self.symbols, self.zero = fields["symbols"], None if fields["leading_zero"] else "0"
            self.codes, secrets = self.every(self.repeats), self.every(fields["repeats"])
        elif fields["guesses"] == "any":
            self.symbols = sorted({*"".join(secrets := fields["words"])})
            self.codes = self.every(True)
        else:
            secrets, self.board, self.symbols = fields.get("words") or fields["codes"], False, []
            self.codes = (sorted if "words" in fields else list)([*secrets, *fields["guesses"]])
        self.number = {code: number for number, code in enumerate(self.codes)}
        self.secrets = [self.number[code] for code in secrets]
        given = fields.get("weights", [1] * len(secrets))
        self.unit = math.gcd(*given)
        self.weights = {s: each // self.unit for s, each in zip(self.secrets, given, strict=True)}
        self.told = fields.get("replies")
        self.table = [base64.b64decode(row) for row in fields.get("table", ())]
        p = self.pegs
        named = {"bulls-cows": p * (p + 3) // 2, "bulls": p + 1, "total": p + 2, "positions": 3**p}
        self.replies = len(self.told) if self.told else 2 if p == 1 else named[self.rule]
        self.reply, self.features = cache(self.reply), cache(self.features)

    def every(self, repeats):
        codes = (each for each in product(self.symbols, repeat=self.pegs) if each[0] != self.zero)
        return ["".join(code) for code in codes if repeats or len({*code}) == self.pegs]

    def features(self, number):
        code = self.codes[number]
        copies = {(symbol, code[:peg].count(symbol)) for peg, symbol in enumerate(code)}
        return frozenset(enumerate(code)) | copies

    def reply(self, secret, guess):
        """As a strategy file spells it."""
        if self.told:
            width = 1 + (self.replies > 256)
            told = self.told[int.from_bytes(self.table[secret][width * guess :][:width], "little")]
            return spell(told, True)
        shared = self.features(secret) & self.features(guess)
        bulls = sum(isinstance(first, int) for first, _ in shared)
        if self.rule == "positions":
            code = self.codes[guess]
            spare = Counter(each for each, _ in shared if isinstance(each, str))
            spare -= Counter(symbol for each, symbol in shared if isinstance(each, int))
            marks = ""
            for peg, symbol in enumerate(code):
                marks += "G" if (peg, symbol) in shared else "Y" if spare[symbol] > 0 else "-"
                spare[symbol] -= marks[-1] == "Y"
            return marks
        if secret == guess or self.rule == "bulls":
            return f"{bulls},0"
        common = len(shared) - bulls
        return f"0,{common}" if self.rule == "total" else f"{bulls},{common - bulls}"

    def relabel(self, relabelling, number):
        if relabelling is None:
            return number
        (source, rows), code = relabelling, [*map(self.symbols.index, self.codes[number])]
        names = (rows[peg % len(rows)][code[source[peg]]] for peg in range(self.pegs))
        return self.number["".join(self.symbols[name] for name in names)]

    def require_allowed(self, relabelling, demands):
        if relabelling is not None:
            source, rows = relabelling
            require(self.board and not demands, "nothing may be relabelled here")
            require(all(sorted(row) == [*range(len(row))] for row in (source, *rows)), "no order")
            per_peg = len(rows) == self.pegs and self.rule == "bulls" and self.repeats
            require(len(rows) == 1 or per_peg, "pegs may not be renamed apart")
            zero = self.symbols.index(self.zero) if self.zero else None
            require(zero is None or (source[0], rows[0][zero]) == (0, zero), "a zero may lead")


def spell(reply, own):
    if isinstance(reply, list):
        return str(tuple(reply)) if own else "{},{}".format(*reply)
    return str(reply)


class Checker:
    def __init__(self, statement, claims):
        self.game = game = Game(statement["game"])
        self.claims, self.only = claims, statement["candidates_only"]
        self.first = None if statement["first"] is None else game.number[statement["first"]]
        clues = [(game.number[guess], spell(told, game.told)) for guess, told in statement["clues"]]
        self.root = [s for s in game.secrets if all(game.reply(s, g) == r for g, r in clues)]
        self.clued = [guess for guess, _ in clues]
        self.cap, self.repeats = cache(self.cap), cache(self.repeats)
        counted = statement["bound"] is not None and statement["objective"] != "worst"
        self.weights = game.weights if counted else dict.fromkeys(game.secrets, 1)
        self.weighs_misses = statement["objective"] == "wins"

    def parts(self, candidates, demands, guess):
        """The positions that it leaves, by their replies."""
        game, parts = self.game, defaultdict(set)
        for secret in candidates - {guess}:
            parts[game.reply(secret, guess)].add(secret)
        return {
            reply: (frozenset(part), demands | self.demands([guess], min(part)))
            for reply, part in parts.items()
        }

    def demands(self, guesses, secret):
        shared = (self.game.features(guess) & self.game.features(secret) for guess in guesses)
        return frozenset().union(*shared) if self.game.hard else frozenset()

    def legal(self, candidates, demands):
        guesses = candidates if self.only else range(len(self.game.codes))
        return [guess for guess in guesses if not demands or demands <= self.game.features(guess)]

    def position(self, claim):
        reply, witness = self.game.reply, claim.witness
        demands = self.demands(self.clued + claim.played, witness)
        if members := frozenset(claim.members):
            legal = {*self.root} & {*self.legal(members, demands)}
            require(members <= legal and len(members) == len(claim.members), "no such members")
            return members, demands
        require(witness in self.root, "its witness is no candidate")
        fit = (s for s in self.root if all(reply(s, g) == reply(witness, g) for g in claim.played))
        return frozenset(fit), demands

    def cap(self, candidates, demands, step):
        return max(
            len({self.game.reply(s, guess) for s in candidates}) + step * (guess in candidates)
            for guess in self.legal(candidates, demands)
        )

    def peel(self, candidates, demands):
        return len(candidates) - min(
            max(Counter(self.game.reply(s, guess) for s in candidates).values())
            for guess in self.legal(candidates, demands)
        )

    def weight(self, step):
        return self.weights.get if step or self.weighs_misses else lambda _: 1

    def counting(self, position, left, step, peel):
        size, cap = len(position[0]), self.cap(*position, step)
        found = [0, 1, min(cap, self.game.replies, 1 + peel)]
        while found[-1] < size:
            counted = 1 + min(cap, self.game.replies - 1) * found[-1]
            found.append(min(counted, 1 + (len(found) - 1) * peel))
        weights = sorted(map(self.weight(step), position[0]), reverse=True)
        in_time = found[min(left, len(found) - 1)]
        if not step:
            return max(sum(weights[in_time:]), self.repeats(*position, 0) if left == 2 else 0)
        later = sum(sum(weights[each:]) for each in found[3:])
        by_cap = sum(weights[cap - 1 :]) - weights[0]
        first_three = 2 * sum(weights) + max(by_cap, self.repeats(*position, 1))
        return math.inf if size > in_time else first_three + later

    def repeats(self, candidates, demands, step):
        """The least weight, over the guesses, that the second guess cannot find; less the win's."""
        weight = self.weight(step)
        if len(set(map(weight, self.game.secrets))) == 1:
            return -math.inf  # The cap has told all.

        def of(guess):
            parts = [
                [*map(weight, part)] for part, _ in self.parts(candidates, demands, guess).values()
            ]
            won = step * weight(guess) if guess in candidates else 0
            return sum(sum(part) - max(part) for part in parts) - won

        return min(map(of, self.legal(candidates, demands)))

    def identity(self, candidates, demands):
        if self.game.rule == "total":
            return tuple(sorted((*sorted(self.game.codes[c]), self.weights[c]) for c in candidates))
        return candidates, demands

    def relabelled(self, relabelling, candidates):
        images = {each: self.game.relabel(relabelling, each) for each in candidates}
        kept = (self.weights[each] == self.weights.get(image, 1) for each, image in images.items())
        require(all(kept), "a relabelling changes a weight")
        return frozenset(images.values())

    def cited(self, number, citations):
        """Each later claim, with its position as it is relabelled."""
        for later, relabelling in citations:
            require(number < later < len(self.claims), "it rests on no later claim")
            candidates, demands = self.position(premise := self.claims[later])
            self.game.require_allowed(relabelling, demands)
            yield premise, self.relabelled(relabelling, candidates), demands

    def premises(self, number):
        known = defaultdict(list)
        for premise, *position in self.cited(number, self.claims[number].premises):
            require(premise.count_guesses == self.claims[number].count_guesses, "another cost")
            known[self.identity(*position)].append(premise)
        return known

    def includes(self, candidates, subset):
        if self.game.rule == "total":
            return Counter(self.identity(subset, ())) <= Counter(self.identity(candidates, ()))
        return subset <= candidates

    def check(self, number):
        claim, game, step = self.claims[number], self.game, self.claims[number].count_guesses
        candidates, demands = position = self.position(claim)
        subsets = [*self.cited(number, claim.subsets)]
        for subset, members, _ in subsets:
            require(not (self.only or subset.count_guesses), "no such subset")
            require(self.includes(candidates, members), "no subset")

        def by_subset(candidates, demands, left):
            return any(
                each.lower >= (1 if step else claim.lower) and each.left >= left
                for each, members, fewer in subsets
                if self.includes(candidates, members) and fewer <= demands
            )

        peel = self.peel(*position)
        if self.counting(position, claim.left, step, peel) >= claim.lower:
            return
        if by_subset(*position, claim.left):
            return
        require(claim.left > 0, "it does not follow from counting")
        for symmetry in claim.symmetries:
            game.require_allowed(symmetry, demands)
            require(self.relabelled(symmetry, candidates) == candidates, "moved")
        known, left = self.premises(number), claim.left - 1

        def reaches(guess):
            total = step * sum(map(self.weight(step), candidates))
            for part in self.parts(*position, guess).values():
                size, premises = len(part[0]), known[self.identity(*part)]
                bounds = [each.lower for each in premises if each.left >= min(left, size)]
                total += max([self.counting(part, left, step, peel), *bounds])
                if by_subset(*part, left):
                    return True
            return total >= claim.lower

        if number == 0 and self.first is not None:
            return require(reaches(self.first), "it is not shown for the first guess")
        waiting = {*self.legal(*position)}
        while waiting:
            same = [waiting.pop()]
            for guess in same:
                same += (images := {game.relabel(s, guess) for s in claim.symmetries} & waiting)
                waiting -= images
            wasted = same[0] not in candidates and len(self.parts(*position, same[0])) == 1
            require(wasted or any(map(reaches, same)), f"not shown for {game.codes[same[0]]}")

    def lengths(self, nodes, node, candidates, demands):
        """Of the games of a strategy, from this node on, by their secrets."""
        guess = self.game.number[nodes[node]["guess"]]
        require(guess in self.legal(candidates, demands), "the strategy plays an illegal guess")
        lengths = {guess: 1} if guess in candidates else {}
        for reply, part in self.parts(candidates, demands, guess).items():
            require(nodes[node].get("next", {}).get(reply, 0) > node, "the strategy has a gap")
            later = self.lengths(nodes, nodes[node]["next"][reply], *part)
            lengths |= {secret: 1 + length for secret, length in later.items()}
        return lengths


def check(data):
    """The value and the bound; both None if no strategy is in time."""
    statement, claims = read(data)
    checker, bound, objective = (
        Checker(statement, claims),
        statement["bound"],
        statement["objective"],
    )
    within, root, value = statement["max_guesses"] or UNLIMITED, claims[0], None
    if bound is None:
        stated = within, 1
    else:
        nodes = statement["nodes"]
        lengths = checker.lengths(nodes, 0, *checker.position(Claim(0, 0, checker.root[0])))
        unit, worst = checker.game.unit, max(lengths.values())
        games = [(unit * checker.game.weights[secret], n) for secret, n in lengths.items()]
        missed = sum(weight for weight, _ in games) - bound
        require(statement["first"] in (None, nodes[0]["guess"]), "it opens otherwise")
        require(objective == "wins" or worst <= within, "the strategy is too slow")
        value, stated = {
            "total": (sum(weight * n for weight, n in games), (within, -(-bound // unit))),
            "worst": (worst, (bound - 1, 1)),
            "wins": (
                sum(weight for weight, n in games if n <= within),
                (within, -(-missed // unit)),
            ),
        }[objective]
    about_all = not (root.played or root.members) and root.count_guesses == counts_guesses(
        statement
    )
    require(about_all and (root.left, root.lower) == stated, "claim 0: not the statement")
    for number in range(len(claims)):
        try:
            checker.check(number)
        except Refused as refused:
            raise Refused(f"claim {number}: {refused}") from None
    return value, bound
