"""What users stored with a release opens whole. make_files.py wrote the files; none may change."""

import gzip
import itertools
import json
import pickle
import zipfile
from pathlib import Path

import pytest

import keypeg
from keypeg import Contradiction, Feedback, Game, KeypegError, Solver, Tree, build, optimize

FILES = Path(__file__).parent / "fb9b207"
WORDS = ["flint", "float", "forge", "frost", "gloat", "grist", "stoat", "stone"]
MANY_WORDS = ["".join(letters) for letters in itertools.product("abcdef", repeat=4)][::7]
GAMES = {  # With a secret, a guess and its reply.
    "default": (Game(), "3632", "3526", (1, 2)),
    "no-leading-zero": (Game(2, 10, repeats=False, leading_zero=False), "10", "21", (0, 1)),
    "guess-repeats": (Game(3, 5, repeats=False, guess_repeats=True), "123", "331", (0, 2)),
    "named": (Game(2, symbols="red,green,blue"), "red blue", "BLUE green", (0, 1)),
    "many-colors": (Game(2, 300), "300 7", "7 299", (0, 1)),
    "bulls": (Game(3, 3, feedback="bulls"), "123", "132", (1, 0)),
    "total": (Game(3, 3, feedback="total"), "123", "132", (0, 3)),
    "words": (Game.from_words(WORDS), "forge", "frost", (1, 2)),
    "further": (
        Game.from_words(WORDS, guesses=["fight", "slang"], feedback="bulls"),
        *("flint", "fight", (2, 0)),
    ),
    "any": (Game.from_words(["cat", "cot", "tot", "act"], guesses="any"), "cat", "tta", (0, 2)),
    "yo": (Game.from_words(["все", "всё", "ёрш"], keep_yo=True), "все", "всё", (2, 0)),
    "graphemes": (Game.from_words(["किला", "माला", "लाकि"]), "किला", "लाकि", (0, 2)),
    "used-board": (Game(2, symbols="red,green,blue"), "red blue", "BLUE green", (0, 1)),
    "used-words": (Game.from_words(WORDS, guesses=["fight", "slang"]), "flint", "fight", (2, 1)),
}
TREES = {  # The opening, the total and the histogram.
    "default": ("1122", 5801, (1, 6, 62, 533, 694)),
    "no-leading-zero": ("12", 409, (1, 4, 4, 12, 20, 40)),
    "guess-repeats": ("123", 201, (1, 3, 30, 26)),
    "named": ("red red", 24, (1, 2, 5, 1)),
    "bulls": ("111", 99, (1, 1, 7, 15, 3)),
    "total": ("111", 105, (1, 3, 8, 7, 5, 1, 1, 1)),
    "words": ("forge", 17, (1, 5, 2)),
    "further": ("grist", 18, (1, 4, 3)),
    "any": ("act", 7, (1, 3)),
    "yo": ("все", 5, (1, 2)),
    "graphemes": ("किला", 5, (1, 2)),
    "large": ("1234", 11613, (1, 2, 64, 538, 1512, 284)),
    "clues": ("1314", 41, (0, 7, 9)),
}


PICKLES = [(FILES / "pickles.zip", protocol) for protocol in (0, 2, 4, 5)]
PICKLES.append((FILES.with_name("pickles-version-2.zip"), 4))
PICKLES.append((FILES.with_name("3d8b24a") / "pickles.zip", 4))


def pickles_name(pickles):
    path, protocol = pickles
    return f"{path.relative_to(FILES.parent).as_posix()}-protocol-{protocol}"


@pytest.fixture(params=PICKLES, ids=pickles_name)
def pickles(request):
    return request.param


@pytest.fixture
def unpickle(pickles):
    path, protocol = pickles
    with zipfile.ZipFile(path) as archive:
        yield lambda name: pickle.loads(archive.read(f"{protocol}/{name}"))


def unzipped(name):
    return gzip.decompress((FILES / name).read_bytes())


@pytest.fixture
def check_tree(tmp_path):
    def check(tree, name):
        game = {"large": Game(4, 7), "clues": Game()}.get(name) or GAMES[name][0]
        clues = [("1122", (0, 3))] if name == "clues" else []
        assert (tree.game, tree.clues) == (game, clues)
        first, total, histogram = TREES[name]
        assert (tree.first, tree.total, tree.histogram) == (first, total, histogram)
        assert (tree.worst, tree.average) == (len(histogram), total / sum(histogram))
        tree.verify()
        *_, secret = Solver(game, clues=clues).candidates()
        solver = Solver(game, strategy=tree, clues=clues)
        for guess, feedback in tree.play(secret):
            assert (guess, feedback) == (solver.suggest(), game.score(secret, guess))
            solver.observe(guess, feedback)
        assert solver.solved
        assert all(first in tree.draw(format, depth=2) for format in ("text", "knuth", "dot"))
        assert tree.draw("html", depth=2).startswith("<!doctype html>")
        tree.save(tmp_path / "again.json")
        again = (tmp_path / "again.json").read_bytes()
        if name == "graphemes":  # The one addition, which that release passes over.
            again = again.replace(', "letters": ["कि", "मा", "ला"]'.encode(), b"")
        assert again == unzipped(f"{name}.json.gz").replace(b'"version": 1', b'"version": 4')

    return check


@pytest.mark.parametrize("name", GAMES)
def test_a_pickled_game(unpickle, name):
    game, (fresh, secret, guess, reply) = unpickle(f"game-{name}"), GAMES[name]
    assert (game, hash(game), repr(game)) == (fresh, hash(fresh), repr(fresh))
    assert (game.size, game.symbols, game.replies) == (fresh.size, fresh.symbols, fresh.replies)
    assert game.score(secret, guess) == reply
    assert game.partition(guess) == fresh.partition(guess)
    assert game.decode(game.codes()[:99]) == fresh.decode(fresh.codes()[:99])
    assert pickle.loads(pickle.dumps(game)) == fresh


@pytest.mark.parametrize("name", TREES)
def test_a_pickled_tree(unpickle, check_tree, name):
    check_tree(unpickle(f"tree-{name}"), name)


@pytest.mark.parametrize(("kind", "name"), [("played", "bulls"), ("loaded", "further")])
def test_a_pickled_tree_with_a_past(unpickle, check_tree, kind, name):
    check_tree(tree := unpickle(f"tree-{kind}"), name)
    check_tree(pickle.loads(pickle.dumps(tree)), name)


@pytest.mark.parametrize("path", sorted(FILES.glob("*.json*")), ids=lambda path: path.name)
def test_a_strategy_file(check_tree, path):
    check_tree(Tree.load(path), path.name.partition(".")[0])


@pytest.mark.parametrize(
    "file", ["bulls.json", "graphemes.json", "clues.json", "default.kpt", "any.kpt", "clues.kpt"]
)
def test_the_same_strategy_from_3d8b24a(check_tree, file):
    tree = Tree.load(FILES.with_name("3d8b24a") / "strategies" / file)
    check_tree(tree, file.partition(".")[0])


@pytest.mark.parametrize("name", GAMES)
def test_a_game_as_data_from_3d8b24a(name):
    dicts = json.loads((FILES.with_name("3d8b24a") / "dicts.json").read_bytes())
    game, (fresh, secret, guess, reply) = Game.from_dict(dicts[f"game-{name}"]), GAMES[name]
    assert (game, game.score(secret, guess)) == (fresh, reply)


@pytest.mark.parametrize("name", [name for name in TREES if name in GAMES])
def test_build_gives_the_tree_that_it_gave(check_tree, name):
    check_tree(build(GAMES[name][0]), name)


def test_a_pickled_result(unpickle):
    result = unpickle("result")
    assert type(result) is type(optimize(Game(2, 2)))
    assert (result.objective, result.proven) == ("total", True)
    assert result.value == result.bound == result.tree.total == 206
    assert result.tree.game == Game(3, 4)
    result.tree.verify()


def test_a_pickled_match_plays_on(unpickle):
    match = unpickle("match-hidden")
    assert (match.game, match.starter, match.max_guesses, match.turn) == (Game(), 1, 3, 0)
    assert (match.secret(0), match.secret(1)) == (None, "5566")
    assert match.clues(0) == [("1122", (1, 0))]
    assert match.clues(1) == [("1155", (0, 2)), ("5556", (3, 0))]
    match.guess("1344", (0, 1))
    assert (match.guess("5566"), match.last_chance) == ((4, 0), True)
    match.guess("3526", (1, 2))
    assert (match.reveal(0, "3632"), match.over, match.winner, match.cheat) == ([], True, 1, None)


def test_a_pickled_match_stays_over(unpickle):
    cheated, resigned = unpickle("match-cheated"), unpickle("match-resigned")
    assert (cheated.over, cheated.winner, cheated.cheat, cheated.secret(0)) == (True, 0, 1, "3632")
    assert (resigned.over, resigned.winner, resigned.clues()) == (True, None, [("stoat", (3, 0))])
    with pytest.raises(KeypegError):
        resigned.guess("stone")


def test_a_pickled_solver_of_a_huge_board_plays_on(unpickle):
    new, solver, secret = unpickle("solver-new"), unpickle("solver-playing"), "3141592653"
    assert (new.game, new.clues, new.remaining) == (Game(10, 10), [], 10**10)
    assert (len(solver.clues), solver.remaining, solver.suggest()) == (8, 395, "2636425135")
    while guess := solver.suggest():
        solver.observe(guess, solver.game.score(secret, guess))
    assert solver.clues[-1] == (secret, (10, 0))
    while len(solver.clues) > 8:
        solver.undo()
    assert solver.remaining == 395


def has(thing, **fields):
    return {name: getattr(thing, name) for name in fields} == fields


def test_pickled_figures(unpickle):
    feedback, (ranked,), rated = map(unpickle, ["feedback", "rank", "rate"])
    assert (type(feedback), feedback, hash(feedback)) == (Feedback, (1, 1), hash((1, 1)))
    assert [ranked, rated] == [Solver(Game(2, 2)).rate(guess) for guess in ("11", "12")]
    assert has(rated, guess="12", possible=True, worst=2, expected=1.5, entropy=1.5, parts=3)
    assert has(unpickle("outlook"), wins=7, guesses=2)
    assert has(unpickle("progress"), done=1.0, value=206, bound=206)
    assert has(*unpickle("reveal"), row=1, guess="1122", told=(0, 0), true=(1, 0))


def test_a_pickled_review(unpickle):
    _, move, _ = moves = unpickle("review")
    assert moves == keypeg.review(Game(), ["1122=1,0", "1111=0,0", "3632=4,0"])
    assert has(move, guess="1111", feedback=(0, 0), possible=False, ruled_out_by=1, best="1344")
    assert has(move, remaining=128, worst=128, expected=128)
    assert has(move, best_remaining=44, best_worst=44, best_expected=31.546875)


def test_pickled_errors(pickles, unpickle):
    error = unpickle("contradiction")
    assert type(error) is Contradiction
    assert str(error).startswith("no secret fits these clues; one of these would mend them")
    rows = [2] if pickles[0].parent.name == "3d8b24a" else [1, 2]  # It offers no early win.
    assert error.repairs == [(row, (2, 0), 1) for row in rows]
    assert has(error.repairs[-1], row=2, feedback=(2, 0), remaining=1)
    invalid = ["InvalidCode", "InvalidFeedback", "InvalidGame", "InvalidTree"]
    for name in ["KeypegError", "KeypegWarning", "Infeasible", "TooLarge", "Undecided", *invalid]:
        error = unpickle(name)
        assert (type(error), str(error)) == (getattr(keypeg, name), "the cause")


@pytest.mark.parametrize(
    ("name", "game", "options", "bound", "value", "best"),
    [
        ("early", Game(), {}, 4986, 5650, 5625),
        ("half-board", Game(), {}, 5335, 5625, 5625),
        ("half-words", Game.from_words(MANY_WORDS), {}, 627, 651, 651),
        ("half-wins", Game(), {"objective": "wins", "max_guesses": 4}, 1117, 751, 768),
        (
            "finished",
            Game(),
            {"clues": ["1122=0,1"], "first": "2344", "max_guesses": 5},
            *[903] * 3,
        ),
    ],
)
def test_a_checkpoint_goes_on(tmp_path, name, game, options, bound, value, best):
    (path := tmp_path / "search.db").write_bytes(unzipped(f"{name}.db.gz"))
    stored = optimize(game, checkpoint=path, time_limit=0, **options)
    assert (stored.bound, stored.value) == (bound, value)
    stored.tree.verify()
    result = optimize(game, checkpoint=path, **options)
    assert (result.bound, result.value) == (best, best)
    result.tree.verify()
