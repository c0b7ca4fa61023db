"""Programs that embed keypeg. Each needs a process of its own: `python embedded.py NAME ...`."""

import ctypes
import gc
import importlib
import os
import signal
import subprocess
import sys
import tempfile
import threading
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import internals
import numpy as np

from keypeg import (
    Contradiction,
    Game,
    Solver,
    TooLarge,
    Undecided,
    best_known,
    build,
    optimize,
)

WORDS = ["forge", "float", "flame", "frame", "crane", "crate", "grate", "slate"]


def play(game, secret, **options):
    solver = Solver(game, **options)
    while not solver.solved:
        guess = solver.suggest()
        solver.observe(guess, game.score(secret, guess))
    return solver.clues[-1][0]


def with_checkpoint():
    with tempfile.TemporaryDirectory() as folder:
        return optimize(Game(4, 4), threads=2, memory=1 << 20, checkpoint=Path(folder, "c")).value


def on_executor():
    with ThreadPoolExecutor(2) as pool:
        return optimize(Game(4, 4), memory=1 << 20, executor=pool).value


def on_huge_board(rule="bulls-cows"):
    """Do the clues hold for the first candidate that a hurried solver finds?"""
    game = Game(10, 10, feedback=rule)
    clues = [(guess, game.score("0106897520", guess)) for guess in ("0011223344", "0123456789")]
    solver = Solver(game, clues=clues, time_limit=0.05)
    while True:
        with suppress(Undecided):
            solver.suggest()
            found = next(solver.candidates())
            return all(game.score(found, guess) == reply for guess, reply in clues)


CALLS = {
    "build": (lambda: build(Game(5, 6), threads=1).total, 37965),
    "build on threads": (lambda: build(Game(4, 7), threads=3).total, 11613),
    "optimize": (lambda: optimize(Game(4, 5), threads=1, memory=1 << 20).value, 2463),
    "optimize on threads": (lambda: optimize(Game(4, 7), threads=3, memory=1 << 20).value, 11228),
    "checkpoint": (with_checkpoint, 905),
    "best_known": (lambda: best_known(Game()).tree.play("3632")[-1][0], "3632"),
    "solver": (lambda: play(Game(), "3632", strategy="entropy"), "3632"),
    "words": (lambda: play(Game.from_words(WORDS), "grate", strategy="optimal"), "grate"),
    "huge board": (on_huge_board, True),
}


def check(*names):
    for name in names or CALLS:
        call, expected = CALLS[name]
        assert call() == expected, name


def forked(function):
    """The exit status of a child that returns it. One that hangs is ended by an alarm."""
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    try:
        signal.alarm(30)
        os._exit(function() or 0)
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(1)


def on_small_stacks():
    threading.stack_size(256 << 10)
    with ThreadPoolExecutor(1) as pool:
        pool.submit(check).result()
    print("done")


def after_the_main_thread():
    def outlive():
        threading.main_thread().join()
        check()
        print("done")

    threading.Thread(target=outlive).start()


def fork_between_calls():
    check()
    print(forked(check))


def fork_during_a_call(place):
    """Another thread is held inside a call, at a place that one might guard with a lock."""
    name, call, expected = {
        "loading": ("load_tree", *CALLS["best_known"]),
        "listing": ("pack", *CALLS["build"]),
        "searching": ("accept_outcome", *CALLS["optimize on threads"]),
        "working": ("new_memos", on_executor, 905),
    }[place]
    plain, inside, released = internals.get(name), threading.Event(), threading.Event()

    def held(*arguments):
        internals.put(**{name: plain})
        inside.set()
        released.wait()
        return plain(*arguments)

    internals.put(**{name: held})
    with ThreadPoolExecutor(1) as pool:
        in_parent = pool.submit(call)
        assert inside.wait(30)
        status = forked(lambda: call() != expected)
        released.set()
    assert in_parent.result() == expected
    print(status)


def with_failing_new(library):
    """Repeats each call until it has failed in every place where it allocates."""
    armed, failures = (
        ctypes.c_int.in_dll(ctypes.CDLL(library), name) for name in ("armed", "failures")
    )
    internals.put(least_budget=1000)  # So a small search is cut up as a long one is.
    calls = [
        lambda: build(Game(4, 7), threads=2).total,
        lambda: build(Game(3, 17), strategy="entropy", threads=1).total,
        lambda: build(Game(3, 4), strategy=lambda sizes: sizes.max(axis=1)).total,
        lambda: optimize(Game(4, 4), threads=2, memory=1 << 16, time_limit=60).value,
        lambda: optimize(Game(4, 5), threads=1, memory=1 << 16).value,
        lambda: optimize(Game(3, 4, feedback="total"), objective="worst", memory=0).value,
        lambda: Solver(Game(), clues=["1122=0,1"]).rank(3),
        lambda: Game().partition("1122"),
        on_huge_board,
        lambda: on_huge_board("bulls"),
        CALLS["words"][0],
    ]
    for call in calls:
        armed.value = True
        while True:
            before = failures.value
            try:
                result = call()
            except MemoryError:
                assert failures.value > before
            else:
                assert failures.value == before, "a failure was swallowed"
                break
        armed.value = False
        internals.forget_listings()
        assert result == call()
    print(failures.value)


def in_little_space(name, most_room, steps):
    """Makes a call with ever more address space to spare, and prints each exit status.

    That is 0 for the right answer, and 2 for a refusal after which the call works with room.
    """
    import resource

    for module in ("sqlite3", "numpy.random"):  # Python reports no room for one as an ImportError.
        importlib.import_module(module)

    def attempt(room):
        used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + room, resource.RLIM_INFINITY))
        try:
            check(name)
        except (MemoryError, TooLarge):
            resource.setrlimit(resource.RLIMIT_AS, (resource.RLIM_INFINITY,) * 2)
            check(name)
            return 2
        return 0

    rooms = [int(most_room) * step**2 // int(steps) ** 2 for step in range(int(steps) + 1)]
    print(*(forked(lambda room=room: attempt(room)) for room in rooms))


def empty_numpys_cache():
    """It keeps seven freed blocks of each size below 1 kB, and under a time limit the sizes vary.

    So each block is taken out, and grown too large to go back.
    """
    for size in [*range(1, 1024)] * 7:
        np.empty(size, np.uint8).resize(1024, refcheck=False)


def in_use():
    """Python's objects and small blocks, and the bytes that glibc has handed out."""

    class Heap(ctypes.Structure):
        _fields_ = (("counts", ctypes.c_size_t * 10),)

    internals.forget_listings()
    (sys._clear_internal_caches if sys.version_info >= (3, 13) else sys._clear_type_cache)()
    gc.collect()
    gc.collect()  # With no GIL, some blocks of the first one's garbage go only now.
    empty_numpys_cache()
    mallinfo = ctypes.CDLL(None).mallinfo2
    mallinfo.restype = Heap
    _, _, _, _, mapped, _, _, used, _, _ = mallinfo().counts
    return len(gc.get_objects()), sys.getallocatedblocks(), mapped + used


def hundred_games(kind):
    """Most are plain. The others, and a few whole trees, reach the rest of the native code."""
    kinds = [(Game(), "knuth")] * 15 + [(Game(3, 17), "entropy"), (Game(3, 4), "optimal")]
    kinds += [(Game(4, 6, repeats=False), "most-parts"), (Game(3, 4, feedback="total"), "simple")]
    kinds += [(Game.from_words(WORDS), lambda sizes: sizes.max(axis=1))]
    internals.forget_listings()
    for number, (game, strategy) in enumerate(kinds * 5, 100 * kind):
        secret = game.random_secret(number)
        assert play(game, secret, strategy=strategy) == secret
    with suppress(Contradiction):
        Solver(Game(), clues=["1122=0,0", "1111=1,0"])
    check(("build on threads", "optimize", "huge board")[kind])


def many_games(hundreds):
    """Prints by how much each count of `in_use` grows, once the caches are warm."""
    check(*["huge board"] * 40)  # Cython keeps a code object for each line where time has run out.
    for turn in range(-3, int(hundreds)):
        if turn == 0:
            before = in_use()
        hundred_games(turn % 3)
    print(*(after - was for after, was in zip(in_use(), before, strict=True)))


def run(name, *arguments, timeout=300, **variables):
    """What one of these programs prints."""
    command = [sys.executable, __file__, name, *map(str, arguments)]
    return subprocess.check_output(command, env=os.environ | variables, text=True, timeout=timeout)


def growth(games):
    """Of each count of `in_use`. Blocks that glibc keeps for a thread would count as in use."""
    variables = {"GLIBC_TUNABLES": "glibc.malloc.tcache_count=0"}
    return map(int, run("many_games", games // 100, timeout=300 + games, **variables).split())


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
