"""Checking a certificate: its tree by the replay, and its claims by ext/check."""

import re
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from itertools import islice
from os import PathLike
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._base.errors import InvalidProof, Undecided
from .._base.wording import quote
from .._game.game import view_of
from .._game.spaces import board_of
from .._game.view import GameView
from .._jobs.cluster import Cluster, check_executor
from .._native.check import Checker, Claims, Flaw
from .._native.core import Stopped, StopToken
from .._runtime.files import not_right
from .._runtime.memory import machine_memory, require_memory
from .._runtime.monitor import Monitor, Progress, ProgressFunction
from .._runtime.pool import PerThread, ThreadPool, WorkerPool
from .._tree.replay import Replay
from .._tree.result import Result
from .files import Certificate, load_certificate
from .statement import MOST_CANDIDATES, Statement
from .tally import Tally

_MOST_AT_A_TIME = 256  # Claims.

_Candidates = NDArray[np.uint32]
_Found = tuple[int, str] | None  # The number of a claim that fails, and the cause.


def check(
    path: str | PathLike[str],
    *,
    threads: int | None = None,
    checkpoint: str | PathLike[str] | None = None,
    executor: Executor | None = None,
    progress: ProgressFunction | None = None,
) -> Result:
    """What a certificate proves, worked out from the file alone. No search is trusted.

    Args:
        path: A file that `optimize(certificate=...)` wrote.
        threads: By default, the cores that the process may use. It takes no more than fit in
            memory.
        checkpoint: A file that notes how many claims hold. The same call goes on from there.
        executor: A process pool or a Dask cluster to run on.
        progress: Called with a `Progress`. It stops the check by returning True.

    Raises:
        InvalidProof: The file does not prove what it states.
        Infeasible: It does, and that is that no strategy meets its `max_guesses`.
        TooLarge: Not even one thread fits in memory. That says nothing of the file.
        Undecided: The check was stopped.

    >>> from keypeg import Game, check, optimize
    >>> optimize(Game(), certificate="4x6.proof").value
    5625
    >>> result = check("4x6.proof")
    >>> result.tree.game == Game(), result.value, result.proven
    (True, 5625, True)
    """
    statement, result = checked(path, threads, checkpoint, executor, progress)
    if result is None:
        proved = f"{statement.infeasibility()}; its game is {statement.game!r}"
        raise statement.infeasible(f"the certificate proves that {proved}")
    return result


def checked(
    path: str | PathLike[str],
    threads: int | None,
    checkpoint: str | PathLike[str] | None,
    executor: Executor | None,
    progress: ProgressFunction | None,
) -> tuple[Statement, Result | None]:
    """There is no result if it proves that no strategy is in time."""
    monitor = Monitor(threads, progress, Progress)
    executor = None if executor is None else check_executor(executor)
    certificate = load_certificate(path)
    statement, game = certificate.statement, view_of(certificate.statement.game)
    candidates = np.sort(Replay(game, statement.clues).secrets(MOST_CANDIDATES))
    if not 0 < len(candidates) <= MOST_CANDIDATES:
        cause = f"its clues must leave from 1 to {MOST_CANDIDATES:,} secrets"
        raise InvalidProof(not_right(path, "certificate", cause))
    fitting = _threads_that_fit(game, len(candidates))
    try:
        claims = _claims(certificate, candidates)
        with ExitStack() as stack:
            tally = stack.enter_context(closing(Tally(len(claims), checkpoint, certificate.digest)))
            stack.enter_context(monitor.watching(tally.status))
            pool: WorkerPool[_Batch, _Found]
            if executor is None:
                size = min(monitor.threads, fitting)
                pool = ThreadPool(size, partial(_checker, claims), monitor.token)
            else:
                sent = Certificate(replace(statement, tree=None), *certificate[1:])
                serve = partial(_serve, sent._replace(claims=bytes(sent.claims)), candidates)
                pool = Cluster(executor, serve, threads and monitor.threads, monitor)
            _check_claims(stack.enter_context(closing(pool)), tally, monitor)
    except Flaw as flaw:
        number, cause = flaw.args
        cause = re.sub(r"#(\d+)", lambda n: quote(game.write(game.guesses.code(int(n[1])))), cause)
        raise InvalidProof(not_right(path, "certificate", f"claim {number}: {cause}")) from None
    except Stopped:
        raise Undecided("stopped before every claim was checked, so nothing is proved") from None
    if statement.tree is None or statement.bound is None:
        return statement, None
    return statement, statement.result(statement.tree, statement.bound, monitor.cpu_seconds)


def _threads_that_fit(game: GameView, candidates: int) -> int:
    """In memory. Raises `TooLarge` unless one does."""
    line = 512 if game.has_marks and game.pegs > 8 else 128
    each = line * (candidates + 2 * game.pegs * len(game.symbols)) + 16 * game.guesses.size
    each += min(1 << 30, candidates * game.guesses.size) + min(1 << 28, line * candidates << 8)
    each += min(1 << 27, candidates << 14)  # Sets that it keeps.
    shared = (10 * game.pegs + 150) * game.guesses.size
    require_memory(shared + each, "checking this certificate", "use a machine with more")
    return max(1, (machine_memory() - shared) // each)


def _claims(certificate: Certificate, candidates: _Candidates) -> Claims:
    statement = certificate.statement
    game, first = view_of(statement.game), statement.first
    count_guesses, guesses_left, lower = statement.first_claim(candidates)
    return Claims(
        certificate.claims,
        version=certificate.version,
        rule=game.rule.name,
        pegs=game.pegs,
        symbols=len(game.symbols),
        codes=board_of(game.guesses) or game.guesses.rows(StopToken()),
        table=game.rule.table,
        hard=game.hard,
        weights=statement.weights,
        candidates=candidates,
        played=[game.guesses.number(clue.guess) for clue in statement.clues],
        first=-1 if first is None else game.guesses.number(first),
        candidates_only=statement.candidates_only,
        count_guesses=count_guesses,
        left=guesses_left,
        lower=lower,
    )


class _Batch(NamedTuple):
    """Some claims, as a pool takes its jobs."""

    path: range

    @property
    def task(self) -> "_Batch":
        return self


def _checker(claims: Claims, token: StopToken) -> Callable[[_Batch], _Found]:
    checker = Checker(claims, token)
    return lambda batch: checker(batch.path)


def _serve(certificate: Certificate, candidates: _Candidates) -> PerThread[_Batch, _Found]:
    """In a worker's process."""
    _threads_that_fit(view_of(certificate.statement.game), len(candidates))
    claims = _claims(certificate, candidates)
    return PerThread(lambda: _checker(claims, StopToken()))


def _check_claims(pool: WorkerPool[_Batch, _Found], tally: Tally, monitor: Monitor) -> None:
    waiting = _batches(tally.checked, tally.claims)
    while tally.checked < tally.claims:
        pool.submit([*islice(waiting, max(0, 2 * pool.size - pool.busy))])
        for batch, flaw in pool.collect():
            if flaw is not None:
                raise Flaw(*flaw)
            tally.add(batch.path)
        monitor.check()
    monitor.finish()


def _batches(start: int, claims: int) -> Iterator[_Batch]:
    """The first claims are about the largest sets, so they go a few at a time."""
    while start < claims:
        stop = min(claims, start + min(1 + start // 16, _MOST_AT_A_TIME))
        yield _Batch(range(start, stop))
        start = stop
