"""Every constant of the planning that was tuned by timing. None can change a proved value.

ext/core/tuning.pxd has those of the native code. Work is in the units of `StopToken`.
"""

# Tasks. Their budget of work grows with the search, so that each worker gets many.
LEAST_BUDGET, MOST_BUDGET = 20_000_000, 1_000_000_000
TASKS_A_WORKER = 16
GUESS_BUDGETS = 3  # A guess of a batch may take so many, since splitting it makes many tasks.

# Beam searches, beside the proof.
WIDEST_BEAM = 1024
BEAM_MEMORY = 0.2  # Their share of the memory.
SHORT_PROOF = 1_000_000_000  # Past this work, they save the proof more than they cost.
QUICK_PROOF = 100_000_000  # From one opening, most tabled proofs end within this, with no beam.
BEAM_ERROR = 0.03  # For each candidate, how far a beam of 1 is thought to be from the best.
LOCAL_SEARCH_FROM = 10_000  # On fewer candidates, a beam search is as quick, and better.
MOST_IN_REACH = 1 << 20  # On more secrets, one beam search takes hours.

# The shares of the work that go to beam searches and to raising the bound in steps. The proof has
# the rest.
IN_REACH, OUT_OF_REACH = (0.06, 0.04), (0.8, 0.14)
STEP = 0.25  # Of the gap.
# Up to this share of a limit, a short proof runs alone, and a longer one is in reach unless its
# forecast is so many times too long.
PATIENCE, FORECAST_ERROR = 0.75, 15

# The forecast of a proof.
BRANCH_POWER = 0.5  # The first k branches of a position take work in k to this power...
FEW_BRANCHES = 10  # ...or half of it, if there are only so many.
# A part's work grows with a power of its size: one for each so much branching, within these bounds.
BRANCHING_A_POWER, SIZE_POWERS = 10, (1, 2.7)
STEEPER = 3, 8  # Between so many times the largest part that is begun, it is two more.
LEAST_LEFT = 0.2  # Of the work done.
FORECAST_AFTER = 2  # Seconds. An earlier one would say too little to be shown.
WORK_A_SECOND = 600_000_000  # Of one thread, where only one of the two is known.

SAMPLED_GUESSES = 64  # Of a user's table, by which the secrets that are alike are found.

# Breaking ties.
SHORTENING, TIGHTENING = 300_000_000, 50_000_000  # The least work that each may take.
TIGHTENED_SIZES = 30, 200  # Subtrees up to these get the least total in turn, and then all.
DEEPEST_TIE = 64  # In a deeper tree a guess rules out next to nothing, whichever it is.

# Building a tree.
TASKS_A_THREAD = 64
LEAST_SHARED = 2000  # Fewer secrets take less time than starting threads does.
ONE_STEP_TASKS = 16  # Of a search's first trees: enough to see early that one grows deep.
LOCAL_TASKS = 128  # Of a local search, so that a task's own memory counts for little.
KEPT_TASKS = 1024  # With a checkpoint or an executor, so that each takes seconds at most.

# Several secrets at once: guesses are rated for about so much work, in which a set of candidates
# counts for so many more than it has.
MULTI_WORK, MULTI_OVERHEAD = 3_000_000, 20
MULTI_LEAST_GUESSES = 256

# Guesses made in advance.
STATIC_TASK = 30_000_000  # The work of one task, of either kind.
SWAPS_SHARE = 0.1  # Of a proof's work, for the local search beside it; or as much as that,
SWAPS_PATIENCE = 10  # up to so many times what it had at its last gain.
SWAP_PAIRS = 1 << 27  # Of a secret and a guess, for one swap; more guesses are sampled.
BARRED_SWAPS = 8  # A guess that was swapped out may not come back for so many.
KICK_CHANCE = 0.1  # That a swap takes in a guess at random.
