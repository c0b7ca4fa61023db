# A position is some candidates, with `left` guesses to go. A tree for it costs
#
#     the charge of each guess, for each candidate that gets that far
#     + miss * (the candidates not found in time).
#
# That serves every objective. `total` has a charge of 1, its STEP, and an infinite miss. `wins` has
# no charge and a miss of 1, and `worst` asks for the least `left` at which that cost is 0. `cost`
# has no step, but a charge for each number of guesses left, and an infinite miss.
#
# A guess's BRANCHING on a set is its number of parts, plus `step` if it is a candidate. No guess
# branches more on a subset, so a CAP on the branching of a set holds in its whole tree.

globals()["INFINITE"] = INFINITE
