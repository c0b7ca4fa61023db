"""Between a ledger and the checkpoint of `keypeg optimize`."""

from contextlib import closing
from pathlib import Path

import audit
import numpy as np
from lines import Flaw, Ledger, Line

import keypeg
from keypeg._game.game import view_of
from keypeg._jobs.checkpoint import Checkpoint, checkpoint_question
from keypeg._jobs.store import Knowledge
from keypeg._jobs.tasks import Goal, Problem, Route
from keypeg._native.core import StopToken
from keypeg._partition.listings import listed
from keypeg._planning.plan import GuessNode, Plan
from keypeg._tree.nodes import UNLIMITED
from keypeg._tree.question import Question
from keypeg._tree.tree import nodes_of

_GOAL = Goal(count_guesses=True, max_guesses=UNLIMITED)


def export(checkpoint: Path, ledger: Ledger) -> int:
    """Add the parts of each opening, and return the search's own bound. It may have a `first`.

    Of an opening that the search has not split, the parts get their bounds by counting.
    """
    problem, codes = _problem(ledger), audit.secrets(ledger.game)
    asked = _asked(ledger, problem)
    del asked["first guess"], asked["value to beat"]
    with closing(Checkpoint(checkpoint, asked, False)) as store:
        root = Plan(problem, _GOAL, store.known(_GOAL)).root
    openings = {audit.shape(each): each for each in [*ledger.openings(), *audit.unopened(ledger)]}
    counted = (GuessNode(root, codes.index(opening), 0) for opening in openings.values())
    for split in [*root.splits.values(), *counted]:
        opening = openings[audit.shape(codes[split.guess])]
        for part in split.parts:
            bulls, cows = problem.listing.game.reply_of(part.path[0][1])
            exact = part.exact or part.lower == part.cost
            ledger.add(Line(opening, (bulls, cows), part.lower, exact, part.all_seconds))
    ledger.bound = min(audit.bounds(ledger).values())
    return root.lower


def seed(ledger: Ledger, tree: keypeg.Tree | None, checkpoint: Path) -> None:
    """Write a checkpoint that knows the lines, and has every opening split."""
    if checkpoint.exists():
        raise Flaw(f"{checkpoint} exists; go on from it, or name another file")
    problem, codes, bounds = (
        _problem(ledger),
        audit.secrets(ledger.game),
        audit.check_bound(ledger),
    )
    numbers = {each: codes.index(each) for each in sorted(bounds, key=bounds.__getitem__)}
    guesses = np.array([*numbers.values()], np.uint32)
    best = None if tree is None else nodes_of(tree)[0]
    root = Knowledge(0, best, guesses, np.zeros(len(guesses), np.int64), guesses.tolist(), 0.0)
    known: dict[Route, Knowledge] = {(): root}
    for line in ledger.lines.values():
        step = (
            numbers[line.opening],
            problem.listing.game.reply_number(keypeg.Feedback(*line.reply)),
        )
        known[step,] = Knowledge(line.low, None, None, None, [], line.seconds)
    plan = Plan(problem, _GOAL, known)
    parts = (part for split in plan.root.splits.values() for part in split.parts)
    plan.changed = {node.path: node for node in (plan.root, *parts)}
    with closing(Checkpoint(checkpoint, _asked(ledger, problem), False)) as store:
        store.tree = best
        store.save([plan.take_changes()])


def _asked(ledger: Ledger, problem: Problem) -> dict[str, object]:
    question = Question(ledger.game, [], "total", None, None, ledger.candidates_only)
    return checkpoint_question(problem, question, None)


def _problem(ledger: Ledger) -> Problem:
    listing = listed(view_of(ledger.game), StopToken())
    return Problem(listing, listing.secrets, None, ledger.candidates_only)
