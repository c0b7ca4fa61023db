# Every constant of the native code that was tuned by timing. None can change a result's value.
# src/keypeg/_runtime/tuning.py has those of the Python code. Inline only: there is no such module.

cdef enum:
    # The search, under any rule
    SEARCH_SYMMETRY_FROM = 400  # Branches times candidates; less does not repay seeking symmetries.
    RECALLED_FROM = 8           # Candidates; a smaller set gets its cap before the memo is asked.
    RANKED_PARTS = 32           # Up to so many parts are ranked by counting, and more are sorted.
    NOTED_GUESSES = 1 << 16     # Best guesses that are kept, to build the tree sooner.
    REMEMBERED = 30             # Searches of like sets, whose mean corrects an estimate.
    STEPPED_GAP = 3             # A bound thought to be so near the cost rises by one at a time.
    RECENT_FORMS = 1 << 12      # Sets whose canonical keys are kept...
    MOST_IN_RECENT = 80         # ...and the most candidates in one.
    PEG_ORDERS = 24             # Tried for each pair of pegs, in seeking a symmetry.

    # Hard subsets
    SIEVE_PASSES = 4            # They are asked before guesses are rated, until so many pass,
    SIEVE_SHARE = 32            # and one more for each so many that have not.
    EXCLUDED_FROM = 32          # Branches, among which a part with a miss is sought again.
    SUBSETS_DECIDE_FROM = 8000  # Candidates, on which the subsets order the guesses.

    # The search under a packed rule. A set is SMALL if it has at most so many for each reply.
    SMALL_FOR_CAPS = 2          # It is worth a cap where no miss is allowed, and a beam's bounds.
    SMALL_FOR_STEPS = 3         # Its bound may be raised by one at a time.
    SMALL_FOR_LISTS = 4         # It gets a guess list only after its first branch has failed.
    NORMAL_GUESSES = 1000       # Up to so many are listed afresh, in place of a guess list's.
    NORMAL_SYMMETRY_FROM = 100  # In place of SEARCH_SYMMETRY_FROM, once the swaps are known...
    UNORDERED_SYMMETRY_FROM = 20_000  # ...and where order is ignored, so that most maps hold.
    LIST_FROM = 2000            # Branches times candidates, for a guess list of a set's own.
    BOUNDED_GUESSES = 20_000    # For a beam of 1: on more, entropy picks the guesses of all sets.
    FEW_GROUPS = 512            # To cap so many takes no longer than to cap a set's own.

    # The search under a tabled rule
    GLANCED_CANDIDATES = 10     # Up to so many are tried as guesses before a scan.
    FIRST_BRANCHES = 12         # So many are tried before the others are listed...
    FIRST_CROWDED = 48          # ...or so many, on a crowded set where no miss is allowed.
    MERGED_BELOW = 100          # Candidates; on more, guesses seldom have the same parts.
    TABLE_FROM = 25             # Candidates, for a table of their own...
    TABLE_SHARE = 12            # ...if one in so many guesses of their inherited table is a branch,
    TABLE_WORK = 3              # or their guesses have taken so much work for each of its cells.
    PEELED_TABLE_FROM = 8       # The same for a set with a peel, on which most guesses are alike.
    TABLE_CELLS = 1 << 26       # In a table that is not the root's; twice that in all of a search.
    VARIED_FROM = 60            # Candidates, on which a beam takes one guess of each shape.
    CAPPED_FROM = 2             # With weights, a set gets a cap if repeats are one in so many.

    # Choosing a guess under a packed rule
    SEPARATED = 12              # Of more candidates, one too seldom tells the others apart.
    EARLY_GUESSES = 16384       # Past so many, a search by groups is quicker than one in order.
    EARLY_BYTES = 1 << 20       # Of the blocks of those guesses.
    OWN_RATED = 64              # Up to so many candidates, `offer_own` is quicker than `offer`.
    BLOCK_SYMMETRY_FROM = 200   # Candidates, for which it pays to seek each guess's equivalents.
    MANY_SYMBOLS_SYMMETRY_FROM = 24
    GROUP_SYMMETRY_FROM = 2000  # The same with groups, where few guesses would be opened...
    GROUP_SYMMETRY_SHARE = 24   # ...or, if more, one for each so many guesses,
    GROUP_SYMMETRY_RISE = 32    # but at most so many times the root of their number.
    ONE_PASS_FROM = 2000        # Candidates, on which Knuth's strategy takes all guesses alike.
    TWO_PART_BYTES = 1 << 21    # Of blocks. More are slower than the groups.

    # Choosing a guess under a tabled rule
    TABLED_SYMMETRY_FROM = 200_000  # Guesses times candidates.
    FILTERED = 600              # On more candidates, few guesses have too few parts to matter.
    WEIGHED_BELOW = 1           # A cost so near the least filters guesses by their repeats.

    # Guesses made in advance
    REPEATS_SHARE = 3     # The kernel counts repeats first, if one in so many secrets is too many.
    FEW_LANES = 3         # It counts joined pairs until so few guesses of a block are left,
    LEAST_PIVOTED = 24    # in parts of at least so many secrets.
    HARD_PAIRS = 1 << 14  # Pairs of secrets whose masks are kept...
    SAMPLED_WORDS = 24    # ...as the hardest for so many times 64 guesses.
    COMPARED_PAIRS = 32   # Among so many, the search picks the one to branch on.


# What a set is likely to cost. benchmarks/fit_estimates.py fits these to searches of random sets.
cdef extern from *:
    """
    constexpr double FIRST_GUESS = 1.05, GROWTH = 0.55, EASE = 1 / 40.0, STEEP_FROM = 0.7;
    """
    const double FIRST_GUESS, GROWTH, EASE, STEEP_FROM


# In hard mode, each new demand makes a part as hard to finish in time as so much more of it would.
cdef extern from *:
    "constexpr float DEMAND_WEIGHT = 0.2;"
    const float DEMAND_WEIGHT
