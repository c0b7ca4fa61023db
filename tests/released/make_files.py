"""Writes what a user may store. Run it once with the build of a release, and commit the folder.

python tests/released/make_files.py tests/released/COMMIT
"""

import gzip
import itertools
import pickle
import sqlite3
import sys
import tempfile
import zipfile
from contextlib import closing
from pathlib import Path
from unittest import mock

import keypeg
from keypeg import Game, Match, Solver, Tree, build, optimize, review

PROTOCOLS = 0, 2, 4, 5
WORDS = ["flint", "float", "forge", "frost", "gloat", "grist", "stoat", "stone"]
MANY_WORDS = ["".join(letters) for letters in itertools.product("abcdef", repeat=4)][::7]
LETTERS = {
    "greek": "ΛΟΓΟΣ ΣΟΦΙΑ ΦΙΛΟΣ ΣΑΛΟΣ",
    "hebrew": "מכתב שלום מלכה שמים",
    "turkish": "SINIR SİNİR SIRIK KİRİŞ",
    "hindi": "किला माला लाकि",
}
ERRORS = (
    "KeypegError KeypegWarning Infeasible InvalidCode InvalidFeedback InvalidGame InvalidTree "
    "TooLarge Undecided"
)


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
    }


def trees():
    names = "default no-leading-zero guess-repeats named bulls total words further any yo graphemes"
    return {name: build(games()[name], threads=1) for name in names.split()} | {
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
    return {"hidden": hidden, "cheated": cheated, "resigned": resigned}


def solvers():
    """Only that of a board too large to list can be pickled."""
    game, secret = Game(10, 10), "3141592653"
    guesses = [f"{number**21:010}"[:10] for number in range(3, 11)]
    playing = Solver(game, clues=[(guess, game.score(secret, guess)) for guess in guesses])
    playing.suggest()
    return {"new": Solver(game), "playing": playing}


def contradiction():
    try:
        Solver(Game(2, 2), clues=["11=0,0", "22=0,0"])
    except keypeg.Contradiction as error:
        return error


def others(folder):
    played = build(Game(3, 3, feedback="bulls"))
    played.play("123"), played.histogram
    lied_to, reports = Match(Game(), [None]), []
    lied_to.guess("1122", (0, 0))
    return {
        "tree-played": played,
        "tree-loaded": Tree.load(folder / "further.json"),
        "result": optimize(Game(3, 4), threads=1, progress=reports.append),
        "progress": reports[-1],
        "feedback": Game().score("3632", "1462"),
        "rank": Solver(Game(2, 2)).rank(1),
        "rate": Solver(Game(2, 2)).rate("12"),
        "outlook": Solver(Game(), strategy="optimal", clues=["1122=0,3"], max_guesses=3).outlook,
        "review": review(Game(), ["1122=1,0", "1111=0,0", "3632=4,0"]),
        "reveal": lied_to.reveal(0, "3632"),
        "contradiction": contradiction(),
    } | {name: getattr(keypeg, name)("the cause") for name in ERRORS.split()}


def write_strategies(folder):
    for name, tree in trees().items():
        tree.save(folder / f"{name}.json.gz")
        if tree.game.size < 100 or tree.clues:
            tree.save(folder / f"{name}.json")


def write_pickles(folder):
    kinds = {"game": games(), "tree": trees(), "match": matches(), "solver": solvers()}
    things = {f"{kind}-{name}": each[name] for kind, each in kinds.items() for name in each}
    things |= others(folder)
    with zipfile.ZipFile(folder / "pickles.zip", "w") as archive:
        for protocol, name in itertools.product(PROTOCOLS, things):
            data = pickle.dumps(things[name], protocol)
            archive.writestr(zipfile.ZipInfo(f"{protocol}/{name}"), data, zipfile.ZIP_DEFLATED, 9)


def search_in_part(game, path, budget, units, **options):
    """No public option stops a search at the same place each time, or splits so small a game."""
    from keypeg._native.watch import Stopped
    from keypeg._search.workshop import Workshop

    from keypeg._search import campaign

    do, done = Workshop.do, itertools.count()

    def counted(*arguments):
        if next(done) >= units:
            raise Stopped
        return do(*arguments)

    # With even shares, the proof and a narrow search are both under way when it stops.
    cuts = {"LEAST_BUDGET": budget, "MOST_BUDGET": budget, "_LESSER_SHARE": 0.5}
    with mock.patch.multiple(campaign, **cuts), mock.patch.object(Workshop, "do", counted):
        # Unless it is watched it skips one-step trees, which come before the rows are read again.
        return optimize(game, checkpoint=path, threads=1, progress=lambda _: None, **options)


def split_widths(path):
    """The widths of the searches that have a split guess, and rows with trees for its parts."""
    query = """SELECT goal FROM positions GROUP BY goal
        HAVING sum(splits != '[]') AND sum(path != '' AND tree NOT NULL)"""
    with closing(sqlite3.connect(path)) as db:
        return sorted(int(goal.split()[-1]) for (goal,) in db.execute(query))


def write_checkpoint(folder, name, game, budget, units, **options):
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "search.db")
        result = search_in_part(game, path, budget, units, **options)
        print(f"{name}: bound {result.bound}, value {result.value}, split {split_widths(path)}")
        (folder / f"{name}.db.gz").write_bytes(gzip.compress(path.read_bytes(), mtime=0))


def write_letters(folder):
    """Of words whose letters later releases read otherwise."""
    folder.mkdir()
    for name, words in LETTERS.items():
        game = Game.from_words(words.split())
        result = optimize(game, checkpoint=folder / f"{name}.db", threads=1)
        result.tree.save(folder / f"{name}.json")
        (folder / f"{name}.pickle").write_bytes(pickle.dumps(game, 4))
        data = (folder / f"{name}.db").read_bytes()
        (folder / f"{name}.db.gz").write_bytes(gzip.compress(data, mtime=0))
        (folder / f"{name}.db").unlink()


def main(folder):
    folder.mkdir()
    write_strategies(folder)
    write_pickles(folder)
    write_letters(folder / "letters")
    write_checkpoint(folder, "early", Game(), 100_000, 30)
    write_checkpoint(folder, "half-board", Game(), 100_000, 110)
    write_checkpoint(folder, "half-words", Game.from_words(MANY_WORDS), 10_000, 70)
    write_checkpoint(folder, "half-wins", Game(), 100_000, 20, objective="wins", max_guesses=4)
    options = {"clues": ["1122=0,1"], "first": "2344", "max_guesses": 5}
    write_checkpoint(folder, "finished", Game(), 100_000, 10**9, **options)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
