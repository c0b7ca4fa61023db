# A position is some candidates, with `left` guesses to go. A tree for it costs
#
#     step * (its guesses, summed over the candidates) + miss * (the candidates not found in time).
#
# That serves every objective. `total` has step 1 and an infinite miss. `wins` has step 0 and
# miss 1, and `worst` asks for the least `left` at which that cost is 0.
#
# A guess's BRANCHING on a set is its number of parts, plus `step` if it is a candidate. No guess
# branches more on a subset, so a CAP on the branching of a set holds in its whole tree.

globals()["INFINITE"] = INFINITE
