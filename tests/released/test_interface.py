"""A program written against a release keeps working. Later releases may add to these lists."""

import inspect
from operator import attrgetter
from types import SimpleNamespace

import pytest

import keypeg
from keypeg import Contradiction, Game, Match, Solver, cody

ERRORS = (
    "Contradiction Infeasible InvalidCode InvalidFeedback InvalidGame InvalidTree TooLarge "
    "Undecided"
)
NAMES = {
    keypeg: f"{ERRORS} KeypegError KeypegWarning Feedback Game Match Solver Tree best_known build "
    "optimize review",
    cody: "solve_mastermind tables",
}
ATTRIBUTES = {
    "game": "pegs symbols size replies",
    "solver": "game clues remaining solved exact outlook",
    "tree": "game clues first histogram total average worst",
    "match": "game starter max_guesses turn over last_chance winner cheat",
    "result": "tree objective value bound proven",
    "known": "tree objective value bound proven",
    "progress": "done value bound",
    "contradiction": "repairs",
}
TUPLES = {
    "feedback": "bulls cows",
    "rating": "guess possible worst expected entropy parts",
    "outlook": "wins guesses",
    "repair": "row feedback remaining",
    "false_reply": "row guess told true",
    "move": "guess feedback remaining possible ruled_out_by worst expected best best_remaining "
    "best_worst best_expected",
}
# fmt: off
CALLS = {
    "keypeg.Game": lambda pegs=4, colors=None, *, symbols=None, repeats=True, guess_repeats=None,
        leading_zero=True, feedback="bulls-cows": ...,
    "keypeg.Game.preset": lambda name: ...,
    "keypeg.Game.from_words": lambda words, *, guesses=None, feedback="bulls-cows", pegs=None,
        encoding=None, keep_yo=False, without=(): ...,
    "game.score": lambda secret, guess: ...,
    "game.random_secret": lambda seed=None: ...,
    "game.codes": lambda: ...,
    "game.encode": lambda codes: ...,
    "game.decode": lambda array: ...,
    "game.score_many": lambda secrets, guesses: ...,
    "game.partition": lambda guess, *, secrets=None: ...,
    "keypeg.Solver": lambda game, *, strategy="knuth", clues=(), candidates_only=False,
        max_guesses=None, time_limit=None, seed=0: ...,
    "solver.candidates": lambda: ...,
    "solver.suggest": lambda: ...,
    "solver.observe": lambda guess, feedback: ...,
    "solver.undo": lambda: ...,
    "solver.rank": lambda count=10: ...,
    "solver.rate": lambda guess: ...,
    "keypeg.Tree.load": lambda path: ...,
    "tree.play": lambda secret: ...,
    "tree.verify": lambda: ...,
    "tree.draw": lambda format="text", *, depth=None: ...,
    "tree.save": lambda path: ...,
    "keypeg.Match": lambda game, secrets, *, starter=None, max_guesses=None, seed=None: ...,
    "match.clues": lambda player=0: ...,
    "match.secret": lambda player=0: ...,
    "match.guess": lambda code, feedback=None: ...,
    "match.resign": lambda player=None: ...,
    "match.reveal": lambda player, secret: ...,
    "keypeg.Feedback": lambda bulls, cows: ...,
    "keypeg.Contradiction": lambda message, repairs=(), cause="": ...,
    "keypeg.best_known": lambda game, *, max_guesses=None: ...,
    "keypeg.build": lambda game, *, strategy="knuth", first=None, candidates_only=False,
        threads=None, progress=None: ...,
    "keypeg.optimize": lambda game, *, objective="total", max_guesses=None, clues=(), first=None,
        candidates_only=False, beat=None, symmetry=True, time_limit=None, threads=None,
        memory=None, checkpoint=None, executor=None, progress=None: ...,
    "keypeg.review": lambda game, clues, *, secret=None, strategy="knuth", candidates_only=False,
        max_guesses=None, time_limit=None, seed=0: ...,
    "keypeg.cody.tables": lambda: ...,
    "keypeg.cody.solve_mastermind": lambda mguess, mpegs, m=None, mpc=None, mc=None, mpc5c=None,
        v=None: ...,
}
# fmt: on

# A flag that takes a value ends in =.
GAME = (
    "--game= --pegs= --colors= --colours= --symbols= --no-repeats --guess-repeats "
    "--no-leading-zero --feedback= --words= --guess-words= --any-guess --without= --encoding= "
    "--keep-yo"
)
SOLVER = f"{GAME} --clues= --strategy= --candidates-only --max-guesses= --time-limit= --seed="
FLAGS = {
    "assist": SOLVER,
    "duel": f"{GAME} --level= --two-players --host --host= --join= --code= --timeout= --secret= "
    "--max-guesses= --seed=",
    "hint": f"{SOLVER} --top= --list --json",
    "info": f"{GAME} --json",
    "optimize": f"{GAME} --clues= --objective= --max-guesses= --first= --candidates-only --beat= "
    "--no-symmetry --time-limit= --threads= --memory= --checkpoint= --scheduler= --save= --json",
    "play": f"{GAME} --max-guesses= --tries= --seed= --secret= --strategy= --time-limit=",
    "review": f"{SOLVER} --secret= --json",
    "score": f"{GAME} --json",
    "show": "--format= --depth= --output= -o=",
    "solve": f"{GAME} --strategy= --first= --candidates-only --max-guesses= --secret= --threads= "
    "--save= --json",
    "verify": "--json",
}
CHOICES = {
    "hint 1122=0,3 --strategy": "knuth sorted-minimax expected-size entropy most-parts simple "
    "optimal",
    "info --game": "mastermind super-mastermind bulls-and-cows 6x9",
    "info --words words.txt --game": "fallout",
    "info --feedback": "bulls-cows bulls total",
    "optimize --game 2x2 --max-guesses 3 --objective": "total worst wins",
    "show tree.json --format": "text knuth dot html",
    "duel --secret 1234 --level": "easy medium hard",
}
TREE_KEYS = "secrets first total average worst histogram"
HINT_KEYS = "guess possible exact remaining candidates"


@pytest.fixture(scope="module")
def made():
    """One of each thing that a program can get hold of."""
    game, reports = Game(2, 2), []
    solver, match = Solver(game, strategy="optimal"), Match(game, [None])
    match.guess("11", (0, 0))
    with pytest.raises(Contradiction) as raised:
        Solver(game, clues=["11=0,0", "22=0,0"])
    return SimpleNamespace(
        keypeg=keypeg,
        game=game,
        solver=solver,
        match=match,
        tree=keypeg.build(game, progress=reports.append),
        progress=reports[-1],
        result=keypeg.optimize(game),
        known=keypeg.best_known(Game()),
        contradiction=raised.value,
        feedback=game.score("12", "21"),
        rating=solver.rate("12"),
        outlook=solver.outlook,
        repair=raised.value.repairs[0],
        false_reply=match.reveal(0, "12")[0],
        move=keypeg.review(game, ["11=1,0"])[0],
    )


@pytest.fixture
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "words.txt").write_text("forge\nfloat\n")
    keypeg.build(Game(2, 2)).save("tree.json")


def test_names():
    assert isinstance(keypeg.__version__, str)
    for module, names in NAMES.items():
        assert set(names.split()) <= {name for name in module.__all__ if hasattr(module, name)}


def test_errors():
    assert issubclass(keypeg.KeypegError, ValueError)
    assert issubclass(keypeg.KeypegWarning, UserWarning)
    errors = [getattr(keypeg, name) for name in ERRORS.split()]
    for error in errors:
        assert issubclass(error, keypeg.KeypegError)
        assert [other for other in errors if issubclass(error, other)] == [error]


@pytest.mark.parametrize("name", ATTRIBUTES)
def test_attributes(made, name):
    for attribute in ATTRIBUTES[name].split():
        assert not callable(getattr(getattr(made, name), attribute))


@pytest.mark.parametrize("name", TUPLES)
def test_tuples(made, name):
    """The released fields keep their names and their places."""
    thing, fields = getattr(made, name), tuple(TUPLES[name].split())
    assert thing[: len(fields)] == attrgetter(*fields)(thing)


@pytest.mark.parametrize("name", CALLS)
def test_arguments(made, name):
    released, now = inspect.signature(CALLS[name]), inspect.signature(attrgetter(name)(made))
    for place, old in enumerate(released.parameters.values()):
        new = now.parameters[old.name]
        assert new.kind in (old.kind, new.POSITIONAL_OR_KEYWORD)
        assert old.kind == old.KEYWORD_ONLY or list(now.parameters)[place] == old.name
        # With no strategy named, a game with no weights is still played by knuth.
        default = "knuth" if (new.name, new.default) == ("strategy", None) else new.default
        assert old.default is old.empty or default == old.default
    now.bind(**{key: ... for key, old in released.parameters.items() if old.default is old.empty})


@pytest.mark.parametrize("command", FLAGS)
def test_flags(cli, command):
    """With --help the line is parsed, but nothing is run."""
    assert cli(command, "--help", "--no-such-flag").status == 2
    for flag in ["-h", *FLAGS[command].split()]:
        assert cli(command, "--help", flag.replace("=", "=1")).status == 0, flag


def test_flags_of_no_command(cli):
    assert cli("--version").out == f"keypeg {keypeg.__version__}\n"
    for flag in ("", "-h", "--help"):
        assert set(FLAGS) <= set(cli(flag).out.split())


@pytest.mark.usefixtures("_files")
@pytest.mark.parametrize("line", CHOICES)
def test_choices(cli, line):
    for choice in CHOICES[line].split():
        assert cli(line, choice, typed=["quit"]).status == 0, choice


@pytest.mark.usefixtures("_files")
@pytest.mark.parametrize(
    ("line", "status", "keys", "inner"),
    [
        ("solve --game 2x2", 0, TREE_KEYS, {}),
        ("solve --secret 3632", 0, "moves", {"moves": "guess feedback remaining"}),
        ("verify tree.json", 0, TREE_KEYS, {}),
        ("optimize 1122=0,3", 0, f"{TREE_KEYS} objective value bound proven", {}),
        ("hint 1122=0,3", 0, HINT_KEYS, {}),
        ("hint 1122=0,3 --top 2", 0, HINT_KEYS, {"top": TUPLES["rating"]}),
        ("hint 1122=0,3 --strategy optimal", 0, HINT_KEYS, {"outlook": TUPLES["outlook"]}),
        ("review 1122=0,3", 0, "moves", {"moves": TUPLES["move"]}),
        ("score 1122 1234", 0, "feedback", {}),
        ("info", 0, "version kernel kernels secrets guesses pegs symbols memory", {}),
        ("hint 1122=0,0 1122=1,0", 1, "error", {"repairs": TUPLES["repair"]}),
        ("optimize --game 2x2 --max-guesses 1", 1, "error", {}),
        ("verify words.txt", 1, "error", {}),
        ("score 1122 12", 2, "error", {}),
        ("optimize --max-guesses 5 --first 1111 --time-limit 0", 3, "error", {}),
    ],
)
def test_json_keys_and_exit_statuses(cli, line, status, keys, inner):
    ran = cli(line, "--json")
    assert ran.status == status
    assert set(keys.split()) <= ran.json.keys()
    for key, names in inner.items():
        value = ran.json[key]
        assert set(names.split()) <= (value if key == "outlook" else value[0]).keys()
