"""Writes what a user may store. Run it once with the build of a release, and commit the folder.

python tests/released/make_files.py tests/released/COMMIT

It suits the last release that has a folder, as it needs private code to stop a search halfway.
"""

import gzip
import itertools
import json
import pickle
import sys
import tempfile
import zipfile
from contextlib import contextmanager, suppress
from pathlib import Path
from unittest import mock

import numpy as np

import keypeg
from keypeg import Game, Match, Solver, Tree, build, evaluate, optimize, part_cost, review

PROTOCOL = 4
WORDS = ["flint", "float", "forge", "frost", "gloat", "grist", "stoat", "stone"]
MANY_WORDS = ["".join(letters) for letters in itertools.product("abcdef", repeat=4)][::7]
ERRORS = (
    "KeypegError KeypegWarning Infeasible InvalidCode InvalidFeedback InvalidGame InvalidProof "
    "InvalidTree TooLarge Undecided"
)


def higher_or_lower(secret, guess):
    return "higher" if int(secret) > int(guess) else "lower"


def halves(secret, guess):
    return "remainder", int(secret) % int(guess) // 2


def divisors(size):
    numbers = np.arange(1, size + 1)
    return Game.from_codes(map(str, numbers), feedback=np.gcd.outer(numbers, numbers))


def scrambled(size):
    """Replies with no pattern, so that a proof takes a search."""
    numbers = np.arange(size)
    table = (numbers[:, None] ** 2 * 7 + numbers) ** 3 % 101 % 4
    return Game.from_codes(map(str, numbers), feedback=table)


def used(game, code):
    """Whatever it works out once is in the pickle too."""
    game.partition(code.upper()), game.decode(game.codes()), game.replies
    return game


def games():
    return {
        "default": Game(),
        "no-leading-zero": Game(2, 10, repeats=False, leading_zero=False),
        "guess-repeats": Game(3, 5, repeats=False, guess_repeats=True),
        "named": Game(2, symbols="red,green,blue"),
        "many-colors": Game(2, 300),
        "bulls": Game(3, 3, feedback="bulls"),
        "total": Game(3, 3, feedback="total"),
        "words": Game.from_words(WORDS),
        "further": Game.from_words(WORDS, guesses=["fight", "slang"], feedback="bulls"),
        "any": Game.from_words(["cat", "cot", "tot", "act"], guesses="any"),
        "yo": Game.from_words(["все", "всё", "ёрш"], keep_yo=True),
        "graphemes": Game.from_words(["किला", "माला", "लाकि"]),
        "used-board": used(Game(2, symbols="red,green,blue"), "red blue"),
        "used-words": used(Game.from_words(WORDS, guesses=["fight", "slang"]), "fight"),
    } | later_games()


def later_games():
    """Those that 0.1.0 cannot store."""
    return {
        "same-letters": Game.from_words(["λογος", "σοφια", "árbol"], same_letters="aá"),
        "turkish": Game.from_words(["SINIR", "SİNİR", "SIRIK", "KİRİŞ"]),
        "marks": Game(3, 3, feedback="positions"),
        "hard": Game.from_words(WORDS, guesses=["fight"], feedback="positions", hard=True),
        "codes": Game.from_codes(["2+2=4", "3+1=4", "1+2=3"], guesses=["9-5=4"]),
        "table": Game.from_codes(map(str, range(1, 11)), feedback=higher_or_lower),
        "tuples": Game.from_codes(map(str, range(1, 9)), guesses=["9"], feedback=halves),
        "wide-table": Game.from_codes(
            ["a", "b"], guesses=map(str, range(150)), feedback=np.arange(304).reshape(2, 152)
        ),
    }


def trees():
    names = "default no-leading-zero guess-repeats named bulls total words further any yo graphemes"
    return {name: build(games()[name], threads=1) for name in [*names.split(), *later_games()]} | {
        "large": build(Game(4, 7), threads=1),
        "clues": optimize(Game(), clues=["1122=0,3"], threads=1).tree,
    }


def matches():
    hidden = Match(Game(), [None, "5566"], starter=1, max_guesses=3)
    hidden.guess("1155"), hidden.guess("1122", (1, 0)), hidden.guess("5556")
    cheated = Match(Game(), [None, "5566"], starter=0)
    cheated.guess("1122", (0, 0)), cheated.guess("5566"), cheated.reveal(0, "3632")
    resigned = Match(Game.from_words(WORDS), ["stone"])
    resigned.guess("stoat"), resigned.resign()
    hard = Match(games()["hard"], ["stone"], max_guesses=6)
    hard.guess("frost")
    return {"hidden": hidden, "cheated": cheated, "resigned": resigned, "hard": hard}


def solvers():
    game, secret = Game(10, 10), "3141592653"
    guesses = [f"{number**21:010}"[:10] for number in range(3, 11)]
    playing = Solver(game, clues=[(guess, game.score(secret, guess)) for guess in guesses])
    playing.suggest()
    settings = {"candidates_only": True, "max_guesses": 5, "time_limit": 30, "seed": 7}
    return {
        "new": Solver(game),
        "playing": playing,
        "optimal": Solver(Game(), strategy="optimal", clues=["1122=0,3"], **settings),
        "tree": Solver(Game(3, 3), strategy=build(Game(3, 3), first="333"), clues=["333=1,0"]),
        "hard": Solver(games()["hard"], strategy="entropy", clues=["fight=----Y"]),
        "table": Solver(games()["table"], clues=["5=higher"]),
    }


def contradiction():
    try:
        Solver(Game(2, 2), clues=["11=0,0", "22=0,0"])
    except keypeg.Contradiction as error:
        return error


def loaded(tree):
    with tempfile.TemporaryDirectory() as scratch:
        tree.save(path := Path(scratch, "tree.json"))
        return Tree.load(path)


def others():
    played = build(Game(3, 3, feedback="bulls"))
    played.play("123"), played.histogram
    lied_to, reports = Match(Game(), [None]), []
    lied_to.guess("1122", (0, 0))
    return {
        "tree-played": played,
        "tree-loaded": loaded(trees()["further"]),
        "result": optimize(Game(3, 4), threads=1, progress=reports.append),
        "progress": reports[-1],
        "feedback": Game().score("3632", "1462"),
        "rank": Solver(Game(2, 2)).rank(1),
        "rate": Solver(Game(2, 2)).rate("12"),
        "outlook": Solver(Game(), strategy="optimal", clues=["1122=0,3"], max_guesses=3).outlook,
        "review": review(Game(), ["1122=1,0", "1111=0,0", "3632=4,0"]),
        "reveal": lied_to.reveal(0, "3632"),
        "contradiction": contradiction(),
        "limited-result": optimize(Game(3, 4), max_guesses=5, first="111", candidates_only=True),
        "costed-review": review(Game(2, 3), ["11=1,0", "22=0,0", "13=2,0"], strategy="optimal"),
        "evaluations": evaluate(Game(3, 4), threads=1),
        "marks": games()["hard"].score("stone", "frost"),
        "node": trees()["table"].root.children["higher"],
        "children": trees()["table"].root.children,
        "part-cost": part_cost(np.square),
        "solver-part-cost": Solver(Game(), strategy=part_cost(np.square), clues=["1122=1,0"]),
    } | {name: getattr(keypeg, name)("the cause") for name in ERRORS.split()}


def write_strategies(folder):
    folder.mkdir()
    each = trees()
    for name in ["bulls", "graphemes", "clues", *later_games()]:
        each[name].save(folder / f"{name}.json")
    for name in ["default", "any", "clues", "marks", "hard", "tuples", "wide-table"]:
        each[name].save(folder / f"{name}.kpt")
    each["hard"].save(folder / "hard.json.gz")


def write_pickles(path):
    kinds = {"game": games(), "tree": trees(), "match": matches(), "solver": solvers()}
    things = {f"{kind}-{name}": each[name] for kind, each in kinds.items() for name in each}
    with zipfile.ZipFile(path, "w") as archive:
        for name, thing in (things | others()).items():
            data = pickle.dumps(thing, PROTOCOL)
            archive.writestr(zipfile.ZipInfo(f"{PROTOCOL}/{name}"), data, zipfile.ZIP_DEFLATED, 9)


def write_dicts(path):
    kinds = {"game": games(), "match": matches(), "solver": solvers()}
    lines = [
        f'"{kind}-{name}": {json.dumps(thing.to_dict(), ensure_ascii=False)}'
        for kind, each in kinds.items()
        for name, thing in each.items()
    ]
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


def write_certificates(folder):
    def write(name, game, **options):
        with suppress(keypeg.Infeasible):
            optimize(game, certificate=folder / f"{name}.proof", threads=1, **options)

    folder.mkdir()
    write("board", Game(3, 4))
    write("limited", Game(), clues=["1122=0,3"], max_guesses=4, first="2213", candidates_only=True)
    write("worst", Game(3, 4), objective="worst")
    write("wins", Game(3, 4), objective="wins", max_guesses=3)
    write("words", Game.from_words(MANY_WORDS[:40], guesses=["face"]))
    write("hard", Game(3, 4, feedback="positions", hard=True))
    write("table", divisors(20))
    write("unfinished", Game(3, 5), time_limit=0)
    write("impossible-board", Game(3, 4), max_guesses=3)
    write("impossible-words", Game.from_words(MANY_WORDS[:40]), max_guesses=3)
    write("impossible-table", scrambled(40), max_guesses=3)


@contextmanager
def stopped_after(tasks, budget):
    """No public option stops a search at the same place each time, or splits so small a game.

    `budget` is the work of one task of a search, and None for a build.
    """
    from keypeg._search.worker import Worker

    from keypeg._native.core import Stopped
    from keypeg._search import scheduler
    from keypeg._tree.building import Task

    owner = Worker if budget else Task
    do, done = owner.do, itertools.count()

    def counted(*arguments):
        if next(done) >= tasks:
            raise Stopped
        return do(*arguments)

    with (
        mock.patch.object(owner, "do", counted),
        # With even shares, the proof and a beam search are both under way when it stops.
        mock.patch.multiple(scheduler, LEAST_BUDGET=budget, MOST_BUDGET=budget, _LESSER_SHARE=0.5),
        suppress(keypeg.Undecided),
    ):
        yield


def write_checkpoints(folder):
    def write(name, call, game, tasks, budget=None, *, logged=False, **options):
        with tempfile.TemporaryDirectory() as scratch:
            path = Path(scratch, "work.db")
            if logged:
                options["certificate"] = Path(scratch, "work.proof")
            with stopped_after(tasks, budget):
                call(game, checkpoint=path, threads=1, progress=lambda _: None, **options)
            (folder / f"{name}.db.gz").write_bytes(gzip.compress(path.read_bytes(), mtime=0))

    board, marks = Game(4, 5), Game(3, 6, feedback="positions")
    hard = Game.from_words(MANY_WORDS, feedback="positions", hard=True)
    folder.mkdir()
    write("board", optimize, board, 40, 20_000)
    write("marks", optimize, marks, 120, 5_000)
    write("hard", optimize, hard, 90, 5_000)
    write("table", optimize, scrambled(95), 240, 5_000)
    write("costs", optimize, board, 120, 50_000, objective="cost", costs=(0, 0, 0, 1, 3, 9))
    write("logged-board", optimize, board, 40, 20_000, logged=True)
    write("logged-marks", optimize, marks, 120, 5_000, logged=True)
    write("evaluate-board", evaluate, board, 160, 50_000)
    write("evaluate-hard", evaluate, hard, 120, 5_000, top=3)
    write("build-knuth", build, Game(4, 4), 40)
    write("build-hard", build, hard, 25, strategy="entropy")
    write("build-local", build, Game(5, 7), 2, strategy="local-search", effort=3, seed=5)


def main(folder):
    folder.mkdir()
    write_strategies(folder / "strategies")
    write_pickles(folder / "pickles.zip")
    write_dicts(folder / "dicts.json")
    write_certificates(folder / "certificates")
    write_checkpoints(folder / "checkpoints")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
