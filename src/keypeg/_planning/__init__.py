"""Planning a proof: what is known at the top of a search, and which tasks to do next.

Threads, checkpoints and clusters share one kind of task. It returns the exact cost with its tree,
or a lower bound. `ext/search/subproblem.pxi` lets the native search stop after any guess, and hand
back what it has learned.

The budget grows with the work done, from about 30 ms to a second or two, so that each worker gets
many tasks. So the cut falls as deep as a game needs, with no setting for any board.

A beam search is the same search, held to a few branches: the first tries one guess on each set, the
next two, then four. It has a memo of its own. The parts of an opening get a beam search before
their proof, and its totals replace the estimates by which the slack is shared.

The proof runs alone at first, since most end within seconds. After that the first beam search is
seen through, as a strong tree also shortens the proof. A search that can be stopped also raises its
bound in steps, each by a quarter of the gap. The steps have a plan of their own, because a lower
target would take the slack from the proof's parts.

While the proof is in reach, it gets 90% of the work and the steps 4%; beams get 6%, halved for each
that gains nothing. Otherwise beams get 80%, steps 14% and the proof 6%. With no limit it is always
in reach, and so it is once a wider beam gains nothing. It is out of reach if its forecast is 15
times the time left; or in the last quarter of the limit, more than the time left.

`evaluate` is the same search with another root. Each guess there has a cutoff of its own: the cost
of its best tree or, if less, the cost from which on it is not among the top. That is the N-th best
cost so far, and one more for a guess that is earlier in code order, so that ties do not depend on
the order of the work. The N best so far, the leaders, go first, and beam searches try them before
any other. The rest are refuted in batches.
"""
