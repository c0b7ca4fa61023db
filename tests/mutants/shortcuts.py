"""Each shortcut, a way to make it unsound, and the tests that must then fail.

In `code`, the expression between « and » gives way to `unsound`. The rest only finds the place.
"""

from typing import NamedTuple


class Mutant(NamedTuple):
    name: str
    path: str
    code: str
    unsound: str
    tests: str


BOUNDS = "tests/search/test_bounds.py"
MEMO, SHAPES = f"{BOUNDS} -k share_a_memo", f"{BOUNDS} -k every_shape"
EXHAUSTION = "tests/search/test_exhaustion.py -k large"
GROUPS = "tests/search/test_group_bounds.py"
OPTIMA = "tests/search/test_optimize.py -k match_exhaustion"
TWO_PARTS = "tests/search/test_optimize.py -k two_parts"
PLANS = "tests/search/test_optimize.py -k 'hands_back or memo_and_threads'"
LENGTHS = "tests/search/test_costs.py"
KNUTH = "tests/tree/test_published.py"
PUBLISHED = "tests/search/test_published.py"
TREES = "tests/tree/test_build.py"
MINIMAX = "tests/tree/test_minimax.py"
LARGE_SETS = f"{MINIMAX} -k large_sets"
COSTS = "tests/partition/test_costs.py"
SUMS = "tests/partition/test_part_cost.py"
RANKED = f"{SUMS} -k ranking"
MOVES = "tests/solver/test_solver.py"
LEGAL = f"{MOVES} -k not_legal"
TABLED = "tests/search/test_tabled.py"
HARD = f"{TABLED} -k hard"
UNTABLED = f"{TABLED} -k no_table"
EVALUATED = "tests/search/test_evaluate.py"
REVIEWS = "tests/playing/test_review_costs.py"
TABLED_TREES = "tests/tree/test_tabled_trees.py"
COLOURS = "tests/tree/test_many_colours.py"
MARKED = "tests/search/test_marked_boards.py"
DEEP = "tests/search/test_deep_games.py"
PEELED = f"{BOUNDS} -k peel"
FORGERIES = "tests/check/test_forgeries.py"
WEIGHTS = "tests/search/test_weights.py"
STATIC = "tests/search/test_static.py"
LARGE_BOARDS = "tests/solver/test_large_boards.py"

# fmt: off
_BY_FILE = {
    "ext/search/bounds.pxi": [
        ("totals with weights", "p.exact |= «not self.step» and size", "True", WEIGHTS),
        ("capacity of two guesses", "else «min(cap, self.replies)»", "max(1, cap - 2)", BOUNDS),
        ("capacity by the peel", "max(0, «1» + <int64_t>p.peel", "0", DEEP),
        ("total by the peel", "return total + «terms * rest» -", "terms * (rest + 1)", PEELED),
        ("capacity of more", "EVERYTHING, «1» + min(cap", "-cap // 2", BOUNDS),
        ("total by counting", "min(«p.cap - 2», p.peel)", "p.cap - 3", BOUNDS),
        ("misses by branching", "missed = «size - 1» - branching", "size + 1", BOUNDS),
        ("total by branching", "return «3 * size» - branching", "3 * size + 1", BOUNDS),
        ("filter's breakpoint", "= max(1, «p.cap - 1»), 1", "p.cap - 2", EXHAUSTION),
        ("filter's largest part", "counts_misses else «in_time»", "in_time - 1", MEMO),
        ("cap by size", "«<int>size + self.step»", "<int>size", OPTIMA),
        ("small sets are exact", "if «size <= 2» or", "size <= 3", OPTIMA),
        ("separable sets are exact", "«p.best == size» and", "p.best >= size - 1", OPTIMA),
        ("enough guesses miss none", "< «self.free_guesses(p.left)»)", "p.left + 1", OPTIMA),
        ("the charge of a win", "and «self.counts_misses»)", "True", LENGTHS),
        ("free guesses", "not self.charge(«left - guesses»)", "left - guesses - 1", LENGTHS),
        ("later charges", "size - «parts * self.capacity(p, guesses)»", "parts", LENGTHS),
        ("charges by branching", "* («size - 1») + (", "size", LENGTHS),
        ("the filter's unit", "(size - 1), «unit»)", "2 * unit", LENGTHS),
        ("memo by guesses left", "«min(<uint32_t>p.left, p.size)»", "0", MEMO),
        ("memo by cost", "counts_misses else «self.step»", "0", BOUNDS),
        ("memo by charges left", "4 * «<uint64_t>p.left» + 2", "<uint64_t>0", LENGTHS),
        ("two guesses left", "«p.left == 2» and", "p.left <= 3", EXHAUSTION),
    ],
    "ext/packed/guess_lists.pxi": [
        ("only candidates win", "(«block < guesses.candidate_blocks»)", "False", BOUNDS),
        ("cap of later blocks", "else «own.level»)", "own.level - 1", BOUNDS),
        ("guesses of one part", "own.level > «2»:", "3", TWO_PARTS),
        ("alike by common", "common = «self.codes.rule.tells_common»", "False", EXHAUSTION),
        ("alike by bulls", "«self.codes.rule.tells_bulls» * (", "False", EXHAUSTION),
    ],
    "ext/packed/group_bounds.pxi": [
        ("groups with no candidate", "max(«foreign», parts", "foreign - 1", GROUPS),
        ("candidates' own groups", "parts + «self.bounds.step»", "0", GROUPS),
        ("cap past the candidates", "p.level, «<int>p.size»,", "<int>p.size - 1", GROUPS),
        ("absent zero", "if «zero >= 0» else", "False", SHAPES),
        ("absent symbols", "«self.listing.relabellings.repeats»", "True", SHAPES),
    ],
    "ext/simd/group_bounds.h": [
        ("cap of a group", "if («bonus») increment", "false", GROUPS),
        ("counting bound of a group", "* each + «win»;", "0", GROUPS),
    ],
    "ext/simd/branching.h": [
        ("runs of one multiset", "«multiset(i + 1) == multiset(i)»", "true", GROUPS),
    ],
    "ext/packed/frame.pxi": [
        ("parts of two cost alike", "count += «sizes[reply] > 2»", "sizes[reply] > 3", MEMO),
        ("same parts", "range(«self.words»):\n                part", "<size_t>1", BOUNDS),
        ("anagrams as guesses", "«self.codes.rule.ignores_order» and", "True", OPTIMA),
    ],
    "ext/search/branches.pxi": [
        ("guesses that split nothing", "[i] == «p.size»", "p.size - 1", MEMO),
        ("swaps of another set", "«p.size»)\n            if self.normal", "1u", OPTIMA),
        ("symmetry under demands", "is None or «p.demands != NULL» or", "False", MARKED),
    ],
    "ext/search/searcher.pxi": [
        ("a guess that meets the bound", "if cutoff <= «p.lower»", "p.lower + 1", EXHAUSTION),
        ("parts that counts settle", "count += «frame.sizes[i] > 2»", "frame.sizes[i] > 3", MEMO),
        ("the peel", "p.peel = «peel»", "peel - (peel > 1)", DEEP),
        ("parts that exclude", "if frame.count and «part.lower» and", "1", DEEP),
        ("memo by demands", "range(«p.demands.count» if", "0", HARD),
        ("labels under demands", "tag(p), «not p.demands»)", "True", MARKED),
    ],
    "ext/search/subsets.pxi": [
        ("a subset's guesses", "p.demands, «p.left»)\n", "p.left - 1", DEEP),
        ("a subset's misses", "= «subset.lower» if", "subset.lower + 1", DEEP),
        ("the guesses of its parts", "else NULL, «p.left - 1»)", "p.left - 2", DEEP),
        ("the part of a subset", "part_of[i] == «largest»", "self.splitter.part_of[i]", DEEP),
    ],
    "ext/search/subproblem.pxi": [
        ("the same within a task", "cutoff > «p.lower»)", "p.lower + 1", MEMO),
    ],
    "ext/search/weights.pxi": [
        ("weights by rank", "max(0, now - before - «paid»)", "paid - 1", WEIGHTS),
        ("weights of a branching", "[p.candidates[rank]] * («now - before»)", "now", WEIGHTS),
        ("the weight that wins", "lower -= «bounds.weights[guess]» *", "0", WEIGHTS),
        ("repeats that are exact", "if p.left == 2 else «2»", "3", WEIGHTS),
    ],
    "ext/tabled/weighted_scan.pxi": [
        ("weights in 16 bits", "self.weights[i] = «self.scaled(each * weights[i])»",
         "self.scaled(2 * each * weights[i])", WEIGHTS),
        ("parts by the lightest", "least += self.weights[«parts»]", "0", WEIGHTS),
        ("the heaviest win", "others -= self.linear.for_win * «self.weights[weighed]»", "0",
         WEIGHTS),
    ],
    "ext/tabled/refiner.pxi": [
        ("repeats of a set", "ceil(cutoff / «self.least_rise»)", "(4 * self.least_rise)", STATIC),
        ("pairs by pivots", "min(cutoff / «2», 2.0", "4", STATIC),
    ],
    "ext/tabled/separation.pxi": [
        ("pairs that are open", "kept += «not has_bit(<const uint64_t*>level.open[i], guess)»",
         "True", STATIC),
        ("the last two guesses", "not («after_one» and has_bit", "False", STATIC),
    ],
    "src/keypeg/_static/proofs.py": [
        ("bits of a set", "needed_bits() - others - «_ROUNDING»", "-1", STATIC),
        ("later branches", "allowed[«allowed != guess»]", "allowed > guess", STATIC),
    ],
    "src/keypeg/_static/orbits.py": [
        ("symbols that a set has", "zero and «each not in chosen»", "True", STATIC),
        ("relabellings of a set", "leads and «(names[chosen[:, order]] == chosen).all()»",
         "True", STATIC),
        ("weights of a set", "or «listing.weights is not None»:", "False", STATIC),
    ],
    "src/keypeg/_static/search.py": [
        ("a set by counting", "if «parts»**size", "max(2, parts // 2)", STATIC),
    ],
    "ext/search/memo.pxi": [
        ("memo's exact costs", "p.exact = «facts & 1»", "facts | 1", EXHAUSTION),
        ("memo's caps", "p.cap, «<int>(facts >> 1 & 255)»", "(facts >> 1 & 255) - 1", EXHAUSTION),
    ],
    "ext/search/optimal.pxi": [
        ("trees of small sets", "p.lower <= «2» * <int64_t>size", "3", EXHAUSTION),
        ("noted guesses", "and «self.reaches(&p, demands, guess)»", "step + 1", PUBLISHED),
        ("legal noted guesses", "«self.splitter.is_legal(demands, guess)»", "True", HARD),
    ],
    "ext/symmetry/canonical.pxi": [
        ("weights in a key", "absorb(key, «self.weights[candidate]»)", "0", WEIGHTS),
        ("anagrams as candidates", "«self.codes.rule.ignores_order»", "True", MEMO),
        ("their whole set", "self.codes, candidates[«i»])", "i // 2 * 2", MEMO),
    ],
    "ext/symmetry/invariants.pxi": [
        ("first peg", "«self.relabellings.zero >= 0»:\n            self.peg", "False", LEGAL),
        ("zero stays", "«self.relabellings.zero >= 0»:\n                uns", "False", LEGAL),
    ],
    "ext/core/listing.pxi": [
        ("renaming each peg", "«codes.rule.symmetric_per_peg»", "True", MEMO),
        ("the same with no repeats", "repeats, «repeats» and", "True", MOVES),
    ],
    "ext/symmetry/finder.pxi": [
        ("symmetries of weights", "return «self.weighed[0] == self.weighed[1]»", "True", WEIGHTS),
        ("checked relabellings", "«has_images(&self.members, images, some)»", "True", SHAPES),
        ("absent symbols as one", "present or not «repeats»", "True", LEGAL),
        ("guesses that a map lowers", "moves[i] >= «0»", "1", MOVES),
        ("a run that rotates", "and not «self.may_rotate(row, start, end)»", "1", COLOURS),
    ],
    "ext/symmetry/normal_guesses.pxi": [
        ("symbols of one class", "range(«self.codes.pegs // rows»)", "1", COLOURS),
    ],
    "ext/core/codes.pxi": [
        ("common by slots", "«secret[pegs + peg] == own[pegs + other]»",
         "secret[peg] == own[other]", COLOURS),
    ],
    "src/keypeg/_jobs/tasks.py": [
        ("one peg", "«game.pegs == 1»", "game.pegs <= 2", OPTIMA),
        ("one reply", "«parts == 2»", "parts <= 3", TABLED),
    ],
    "src/keypeg/_partition/listing.py": [
        ("ranks in hard mode", "is None or «played»", "False", TABLED_TREES),
    ],
    "ext/tabled/table.pxi": [
        ("equal parts in a table", "if «self.pairs.hard» or is_new", "False", HARD),
        ("whole columns", "in range(«words»)", "1", TABLED),
        ("absent letters", "| «self.present[row[peg]]» *", "row[peg] // 3 % 2", TABLED),
        ("tabled guesses of one part", "if possible or «parts > 1»", "parts > 2", TABLED),
        ("caps of blocks", "LINE_LANES] = «self.branching[i]»", "self.branching[i] - 1", TABLED),
    ],
    "ext/tabled/scan.pxi": [
        ("cap of no separating candidate", "min(p.cap, «<int>size»))", "<int>size - 1", TABLED),
        ("guesses that are excluded", "p.size, «p.size - 1», lanes)", "p.size - 2", DEEP),
        ("the least largest part", "if least <= «enough»:", "p.size", DEEP),
        ("a scan ends early", "cap) <= «floor»:", "floor + 1", TABLED),
        ("a candidate's bonus", "«floor - (bonus != 0)»", "floor", TABLED),
    ],
    "ext/tabled/scored_scan.pxi": [
        ("a scored candidate's bonus", "p.size, «self.bounds.step», p.cap)", "0", UNTABLED),
        ("scored guesses end early", "min(p.cap, «<int>p.size»)", "<int>p.size - 1", UNTABLED),
        ("scored blocks", "while «start < count» and", "start < 1", UNTABLED),
        ("replies of two planes", "radix = «self.pairs.radix»,", "0", UNTABLED),
    ],
    "ext/tabled/frame.pxi": [
        ("weights of pairs", "[guess]), «self.paired(p)»)", "0", WEIGHTS),
        ("the weight of a win", "absorb(key, «self.with_win * self.pairs.weights[guess]»)", "0",
         WEIGHTS),
        ("guesses below the floor", "bound_at(p, «self.floor»)", "self.floor - 1", TABLED),
        ("equal parts in hard mode", "or «not self.pairs.hard» and", "True", HARD),
        ("small parts cost alike", "large if «sizes[i] > 2» else", "sizes[i] > 4", TABLED),
    ],
    "ext/tabled/chooser.pxi": [
        ("too many parts", "<= «self.ceiling»)", "self.ceiling - 1", SUMS),
    ],
    "ext/simd/tables.h": [
        ("pivots of one part", "others[k] | «met»)", "Vec{}", STATIC),
        ("lanes with a large part", "- largest - «1»))", "0u", DEEP),
        ("lanes past their floor", "at_most(repeats, uint8_t(«most»))", "most - 1", TABLED),
    ],
    "src/keypeg/_jobs/worker.py": [
        ("branches for any cutoff", "if «rest < INFINITE» and", "False", PLANS),
    ],
    "src/keypeg/_jobs/searchers.py": [
        ("beams prove nothing", "if «not beam»:", "True", PLANS),
    ],
    "src/keypeg/_planning/classes.py": [
        ("classes in hard mode", "if «listing.game.hard»:", "False", EVALUATED),
        ("classes that may win", "= «ordered[:, -1] == listing.replies - 1»", "0", EVALUATED),
        ("parts of the same sizes", "«times[key] > 1»", "times[key] > 2", EVALUATED),
    ],
    "src/keypeg/_planning/standings.py": [
        ("ties at the top's cutoff", "last_cost + («self.guesses < last»)", "0", EVALUATED),
        ("the depth after a miss", "«goal.max_guesses + 1» if has_room", "INFINITE", EVALUATED),
        ("guesses left out", "«self.lowers[others]».min", "self.lowers[:0]", EVALUATED),
    ],
    "src/keypeg/_planning/ranking.py": [
        ("beams rank nothing", "if «not goal.beam»:", "True", EVALUATED),
        ("a bound on every guess", "slice(None), «outcome.lower»", "outcome.lower + 1", EVALUATED),
    ],
    "src/keypeg/_playing/expected_guesses.py": [
        ("an equivalent of the best", "«firsts[guess] == firsts[other]»", "True", REVIEWS),
    ],
    "ext/greedy/chooser.pxi": [
        ("first of one peg", "«self.codes.pegs == 1»", "self.codes.pegs <= 2", COLOURS),
    ],
    "ext/greedy/incumbent.pxi": [
        ("even parts", "largest <= smallest + «1»", "2", TREES),
        ("inseparable sets", "«self.inseparable» and", "True", KNUTH),
        ("a part to beat", "else self.rough - «1»", "min(2, self.rough)", MINIMAX),
        ("ties in the largest part", "(self.rough <= «2»)", "3", KNUTH),
        ("penalties of a sum", "Limits(most >> «shift»,", "shift + 1", TREES),
        ("rough logs", "+ «0.0015» * self.candidates", "-0.05", MOVES),
    ],
    "ext/greedy/costs.pxi": [
        ("close entropies", "«2 * LOG_ERROR * candidates»", "-1", COSTS),
        ("the first of two", "return «candidates <= 2» or", "candidates <= 3", TREES),
    ],
    "ext/greedy/size_costs.pxi": [
        ("the top of a rounding", "of_bits(«(rough << DROPPED)» +", "rough - 1 << DROPPED", SUMS),
    ],
    "ext/greedy/envelope.pxi": [
        ("convex envelope", "while «self.corners.size() > 1»:", "False", SUMS),
    ],
    "ext/greedy/sum_bounds.pxi": [
        ("line under the costs", "min(line.at_zero, «cost[size] - line.slope * size»)", "0", SUMS),
        ("cheapest partition", "range(1, «size // 2 + 1»)", "min(size, <size_t>2)", SUMS),
        ("parts of one", "«self.costs.rough(ones, 1, self.candidates)»", "-(1LL << 62)", SUMS),
        ("the next cheaper partition", "data()[«cheaper - 1»]", "0", SUMS),
        ("sizes that share a penalty", "min(«self.excess[index]», self", "ENDLESS", SUMS),
        ("bound by the number of parts", "extend(«size - parts + 1»)", "size // parts + 1", SUMS),
    ],
    "ext/greedy/sum_filter.pxi": [
        ("cheapest cut of a class", "range(«size // parts + 1»)", "<size_t>1", SUMS),
    ],
    "ext/greedy/sum_incumbent.pxi": [
        ("penalty of larger sizes", "range(16, «self.bounds.excess.size()»)", "<size_t>0", SUMS),
        ("guesses that keep all", "stride] == «self.candidates»", "self.candidates + 1", RANKED),
    ],
    "ext/greedy/two_parts.pxi": [
        ("only two parts can do", "ceiling <= «2»", "3", SUMS),
    ],
    "ext/greedy/group_filter.pxi": [
        ("equal parts by cost", "parts = «class_size(pegs, common)»", "max(1, common)", MOVES),
        ("redundant groups", "symmetry.after[symbol]] = «symbol»", "<int>NEVER", TREES),
    ],
    "ext/simd/groups.h": [
        ("equal parts by penalty", "larger = «size % parts»;", "parts", TREES),
    ],
    "ext/simd/minimax.h": [
        ("classes too large", "(largest) * «class_size(pegs, t)»", "(t ? t : 1)", MINIMAX),
        ("bulls needed", "total += «rest -= largest»;", "(rest -= largest) + largest", MINIMAX),
        ("lanes that a map lowers", "tied &= «at_most(own ^ image, 0)»", "tied", MINIMAX),
        ("the unit of bulls", "(count[peg] >> «shift»)", "shift + (shift > 0)", MINIMAX),
    ],
    "ext/greedy/knuth_filter.pxi": [
        ("swaps of one class", "= «symmetry.after[symbol]»", "(symbol + 1) % symbols", LARGE_SETS),
    ],
    "ext/greedy/separator.pxi": [
        ("too many to tell apart", "if «size > <size_t>self.codes.replies»", "size > 4", TREES),
    ],
    "ext/sampling/enumerator.pxi": [
        ("half of the bulls", "self.lack[0] = «backwards»", "1", LARGE_BOARDS),
        ("multisets out of reach", "if «wanted[clue]» > self.l", "wanted[clue] + 1", LARGE_BOARDS),
    ],
    "src/keypeg/_solver/finder.py": [
        ("clues that clash", "away[:, None] < «apart»", "apart + 1", LARGE_BOARDS),
    ],
    "ext/check/checker.h": [
        ("a claim that counting gives", "(«whole.lower» >= claim.lower) return;\n    find",
         "whole.lower + 1", FORGERIES),
        ("the checker's peeling", "cap), «1» + (d - 1) * peel)", "0", FORGERIES),
        ("subsets of candidates alone", "require(«!game.candidates_only» &&", "true", FORGERIES),
        ("subsets that count guesses", "&& «!known.count_guesses» &&", "true", FORGERIES),
        ("premises of another cost", "(«known.count_guesses == claim.count_guesses»,", "true",
         FORGERIES),
        ("subsets that miss none", "if («known.lower >= (step ? 1 : claim.lower)»)", "true",
         FORGERIES),
        ("subsets with fewer guesses", "|| «known.left < left»)", "false", FORGERIES),
        ("subsets that are split", "{ return «reply(row) != reply(known.rows[0])»;", "false",
         FORGERIES),
        ("subsets that win", "(«reply(known.rows[0]) != game.win» &&", "true", FORGERIES),
        ("subsets with more demands", "«after.has_demands(known.demands)»", "true", FORGERIES),
        ("the checker's capacity", "1 + «std::min(cap, game.replies - 1)» * with", "1", FORGERIES),
        ("the checker's total", "size - cap + «1»)", "2", FORGERIES),
        ("what the parts must cost", "needed = «claim.lower» - step", "claim.lower - 1", FORGERIES),
        ("a part that wins", "sum = «-cost[1]»;", "0", FORGERIES),
        ("the sum of the parts", "return «sum» >= claim.lower", "sum + 1", FORGERIES),
        ("false symmetries", "«whole.relabelled(game, symmetry).candidates == whole.candidates»",
         "true", FORGERIES),
        ("premises in a circle", "require(«index < premise.first» &&", "true", FORGERIES),
        ("premises with fewer guesses", "«known.left >= std::min(part.left, part.size())»", "true",
         FORGERIES),
    ],
    "ext/check/caps.h": [
        ("the checker's peel", "(peel, «whole.size() - largest»)", "Number(1)", FORGERIES),
        ("the checker's caps", "(p.best, «highest(p.caps)»)", "Code(0)", FORGERIES),
        ("replies of a class", ": «std::min(in_common + 1, game.pegs)»", "1", FORGERIES),
    ],
    "ext/check/claims.h": [
        ("relabellings that merge", "«!std::count(seen.begin(), seen.end(), false)»", "true",
         FORGERIES),
        ("relabellings of each peg", "(rows == 1 || «per_peg»)", "true", FORGERIES),
        ("relabellings of zero", "&& «leads», ", "true", FORGERIES),
        ("the first claim", "«root.lower == lower»", "true", FORGERIES),
    ],
    "ext/check/weights.h": [
        ("the checker's ranks", "weight_at(rows[«k - 1»]) *", "0", WEIGHTS),
        ("the checker's repeats", "(fresh.lane[i] ? «0» : weight)", "weight", WEIGHTS),
    ],
    "ext/check/position.h": [
        ("relabellings of weights", "relabelling(game, code)) == «weight»,", "game.weight(code)",
         WEIGHTS),
        ("guesses that cannot win", "return «!game.candidates_only» ||", "false", FORGERIES),
        ("members that come twice", "«(!i || p.candidates[i - 1] != p.candidates[i])»", "true",
         FORGERIES),
        ("absent symbols of a list", "game.symbols, «!game.board»)", "false", FORGERIES),
    ],
}
# fmt: on
MUTANTS = [Mutant(name, path, *rest) for path, rows in _BY_FILE.items() for name, *rest in rows]
