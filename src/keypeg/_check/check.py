"""Checking a certificate: its tree by the replay, and its claims by ext/check."""

import os
import re
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import islice
from os import PathLike

import numpy as np

from .._base.errors import Infeasible, InvalidProof, Undecided
from .._base.wording import quote
from .._game.clues import require_legal
from .._game.game import view_of
from .._game.view import GameView
from .._native.check import Checker, Claims, Flaw
from .._native.core import Stopped, StopToken
from .._partition.listing import Numbers
from .._partition.packed import board_of
from .._runtime.files import not_right, read_as
from .._runtime.memory import require_memory
from .._runtime.monitor import Monitor, Progress, ProgressFunction
from .._runtime.pool import ThreadPool
from .._tree.replay import Replay
from .._tree.result import Result, scope
from .._tree.tree import Tree
from .files import read_certificate
from .statement import MOST_CANDIDATES, Statement, require_checkable

_MOST_AT_A_TIME = 256  # Claims.


def check(
    path: str | PathLike[str],
    *,
    threads: int | None = None,
    progress: ProgressFunction | None = None,
) -> Result:
    """What a certificate proves, worked out from the file alone. No search is trusted.

    Args:
        path: A file that `optimize(certificate=...)` wrote.
        threads: By default, the cores that the process may use.
        progress: Called with a `Progress`. It stops the check by returning True.

    Raises:
        InvalidProof: The file does not prove what it states.
        Infeasible: It does, and that is that no strategy meets its `max_guesses`.
        Undecided: The check was stopped.

    >>> from keypeg import Game, check, optimize
    >>> optimize(Game(), certificate="4x6.proof").value
    5625
    >>> result = check("4x6.proof")
    >>> result.tree.game == Game(), result.value, result.proven
    (True, 5625, True)
    """
    statement, result = checked(path, threads, progress)
    if result is None:
        raise Infeasible(f"the certificate proves that {infeasibility(statement)}")
    return result


def infeasibility(statement: Statement) -> str:
    limits = scope(None, statement.opening, statement.candidates_only)
    return f"no strategy{limits} finds every secret{scope(statement.max_guesses, None, False)}"


def checked(
    path: str | PathLike[str], threads: int | None, progress: ProgressFunction | None
) -> tuple[Statement, Result | None]:
    """There is no result if it proves that no strategy is in time."""
    batches = _Batches()
    monitor = Monitor(threads, progress, batches.status)
    with read_as(path, "certificate", InvalidProof) as file:
        statement, data = read_certificate(file, os.fstat(file.fileno()).st_size)
        game = view_of(statement.game)
        candidates = Replay(game, statement.clues).secrets(MOST_CANDIDATES)
        _require_room(game, len(candidates), monitor.threads)
        value = _value(statement, candidates)
    try:
        batches.check(_claims(statement, np.sort(candidates), data), monitor)
    except Flaw as flaw:
        number, cause = flaw.args
        cause = re.sub(r"#(\d+)", lambda n: quote(game.write(game.guesses.code(int(n[1])))), cause)
        raise InvalidProof(not_right(path, "certificate", f"claim {number}: {cause}")) from None
    except Stopped:
        raise Undecided("stopped before every claim was checked, so nothing is proved") from None
    monitor.finish()
    if statement.tree is None or statement.bound is None:
        return statement, None
    return statement, Result(
        Tree(statement.game, statement.tree, statement.clues),
        statement.objective,
        value,
        statement.bound,
        cpu_seconds=monitor.cpu_seconds,
        max_guesses=statement.max_guesses,
        first=statement.opening,
        candidates_only=statement.candidates_only,
    )


def _require_room(game: GameView, candidates: int, threads: int) -> None:
    if not candidates:
        raise InvalidProof("no secret fits its clues")
    require_checkable(game, candidates)
    line = 512 if not game.rule.packed and game.pegs > 8 else 128
    each = line * (candidates + 2 * game.pegs * len(game.symbols)) + 16 * game.guesses.size
    each += min(1 << 30, candidates * game.guesses.size) + min(1 << 28, line * candidates << 8)
    each += min(1 << 27, candidates << 14)  # Sets that it keeps.
    shared = (10 * game.pegs + 150) * game.guesses.size
    require_memory(shared + threads * each, "checking it", "use fewer threads")


def _value(statement: Statement, candidates: Numbers) -> int:
    """That of its tree, which must be one of those that the bound is for."""
    game, tree = view_of(statement.game), statement.tree
    if statement.first is not None:
        require_legal(game, statement.clues, statement.first)
    if tree is None:
        return 0
    if statement.first not in (None, game.guesses.code(tree.first)):
        raise InvalidProof('its tree does not open with its "first"')
    if statement.candidates_only and not tree.wins.all():
        raise InvalidProof("its tree plays a guess that cannot win")
    in_time = int((tree.lengths <= (statement.max_guesses or len(tree))).sum())
    if statement.objective == "wins":
        if not in_time <= (statement.bound or 0) <= len(candidates):
            raise InvalidProof('its "bound" is below the wins of its tree, or above the secrets')
        return in_time
    if in_time < len(candidates):
        raise InvalidProof('its tree takes more than its "max_guesses"')
    return int(tree.lengths.max() if statement.objective == "worst" else tree.lengths.sum())


def _claims(statement: Statement, candidates: Numbers, data: memoryview) -> Claims:
    game, first = view_of(statement.game), statement.first
    count_guesses, left, lower = statement.first_claim(len(candidates))
    return Claims(
        data,
        rule=game.rule.name,
        symbols=len(game.symbols),
        rows=game.guesses.rows(StopToken()),
        table=game.rule.table,
        board=board_of(game.guesses),
        hard=game.hard,
        candidates=candidates,
        played=[game.guesses.number(clue.guess) for clue in statement.clues],
        first=-1 if first is None else game.guesses.number(first),
        candidates_only=statement.candidates_only,
        count_guesses=count_guesses,
        left=left,
        lower=lower,
    )


class _Batches:
    """Checks claims on threads, some at a time, and knows how far it is."""

    _share = 0.0

    def status(self) -> Progress:
        return Progress(self._share)

    def check(self, claims: Claims, monitor: Monitor) -> None:
        waiting, done = _ranges(len(claims)), 0
        with closing(ThreadPool(monitor.threads, partial(Checker, claims), monitor.token)) as pool:
            while done < len(claims):
                pool.submit([*islice(waiting, 2 * pool.size - pool.busy)])
                done += sum(len(batch) for batch, _ in pool.collect())
                self._share = done / len(claims)
                monitor.check()


def _ranges(claims: int) -> Iterator[range]:
    """The first claims are about the largest sets, so they go a few at a time."""
    start = 0
    while start < claims:
        yield (batch := range(start, min(claims, start + min(1 + start // 16, _MOST_AT_A_TIME))))
        start = batch.stop
