"""The programs in examples/ do what they say."""

import http.client
import io
import json
import re
import runpy
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import keypeg
from keypeg import Game, Solver, build, optimize

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"


def load(name):
    return runpy.run_path(str(EXAMPLES / name))


def run(name, *arguments):
    command = [sys.executable, EXAMPLES / name, *arguments]
    return subprocess.check_output(command, text=True, timeout=300)


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.py")), ids=lambda path: path.name)
def test_an_example_is_short_public_and_listed(path):
    text = path.read_text("utf-8")
    assert len(text.splitlines()) < 60
    assert not re.search(r"\._(?!_)", text)
    (imported,) = re.findall("^from keypeg import (.*)", text, re.MULTILINE)
    assert set(imported.split(", ")) <= set(keypeg.__all__)
    assert f"examples/{path.name}" in (ROOT / "docs/embedding.md").read_text("utf-8")


@pytest.fixture(scope="module")
def post():
    application = load("web_api.py")["application"]

    def post(body, length=None):
        data, started = body if isinstance(body, bytes) else json.dumps(body).encode(), []
        environ = {"CONTENT_LENGTH": length or str(len(data)), "wsgi.input": io.BytesIO(data)}
        (sent,) = application(environ, lambda status, headers: started.append(status))
        return int(started[0].split()[0]), json.loads(sent)

    return post


def test_the_web_api_plays_a_game_over_http():
    command = [sys.executable, EXAMPLES / "web_api.py", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip().removeprefix("http://")
            request, guesses = {"game": "mastermind"}, []
            while True:
                with closing(http.client.HTTPConnection(address, timeout=60)) as connection:
                    connection.request("POST", "/", json.dumps(request).encode())
                    answer = json.load(connection.getresponse())
                if not (guess := answer["guess"]):
                    break
                guesses.append(guess)
                request = {"state": answer["state"], "clue": [guess, Game().score("3632", guess)]}
        finally:
            server.terminate()
    assert guesses == ["1122", "1344", "3526", "1462", "3632"]


def test_the_web_api_answers_bad_data_with_a_400(post):
    state = post({"game": "mastermind"})[1]["state"]
    later = post({"state": state, "clue": ["1122", "0,0"]})[1]["state"]
    for body, cause in [
        (b"{", "Expecting"),
        (b"\xff", "decode"),
        (b"[" * 9000, "recursion|Expecting"),
        (b" " * 20_000, "10000 bytes"),
        ([], "send a state"),
        ({"game": "32x10000"}, "send a state"),
        ({"state": state, "clue": ["1127", "0,0"]}, "not a symbol"),
        ({"state": state, "clue": [None, {}]}, "is not a code"),
        ({"state": later, "clue": ["1122", "1,0"]}, "no secret"),
        ({"state": state | {"clues": 7}, "clue": ["1122", "0,0"]}, "not the data of a solver"),
    ]:
        status, answer = post(body)
        assert status == 400
        assert re.search(cause, answer["error"]), answer
    assert post({"game": "mastermind"}, length="-1")[0] == 400


def test_the_web_api_does_no_work_that_the_client_chooses(post, monkeypatch):
    state = post({"game": "mastermind"})[1]["state"]
    monkeypatch.delattr(Solver, "from_dict")
    for change in ({"game": Game(32, 36).to_dict()}, {"strategy": "optimal"}, {"time_limit": None}):
        answer = post({"state": state | change, "clue": ["1122", "0,0"]})
        assert answer == (400, {"error": "this state is of no game that is played here"})


def test_lookahead_counts_as_a_tree_does_and_leaves_its_solver_alone():
    game, look_ahead = Game(3, 4), load("lookahead.py")["look_ahead"]
    totals = look_ahead(solver := Solver(game), 5)
    assert totals == {each.guess: build(game, first=each.guess).total for each in solver.rank(5)}
    assert solver.clues == []


def test_lookahead_betters_the_strategy_but_not_the_optimum():
    own, ahead = map(int, re.findall(r": (\d+)", run("lookahead.py", "1122=1,1")))
    assert own > ahead >= optimize(Game(), clues=["1122=1,1"]).value


def test_the_plot_shows_the_figures_of_the_tree():
    tree = build(Game())
    lengths, replies = load("plot_tree.py")["plot"](tree).axes
    assert [bar.get_height() for bar in lengths.patches] == [1, 6, 62, 533, 694]
    sizes = sorted(Game().partition("1122").values(), reverse=True)
    assert [bar.get_width() for bar in replies.patches] == sizes[:-1]


def test_a_saved_strategy_of_any_rule_is_plotted(tmp_path):
    game = Game.from_codes(["$a^$", "b", "c"], feedback=lambda secret, guess: f"$^{secret}^$")
    build(game).save(tmp_path / "tree.json")
    run("plot_tree.py", tmp_path / "tree.png", tmp_path / "tree.json")
    assert (tmp_path / "tree.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("seed", range(5))
def test_a_puzzle_has_one_solution_and_no_clue_to_spare(seed):
    game = Game(3, 10, repeats=False)
    clues, secret = load("crack_the_code.py")["puzzle"](game, seed)

    def solutions(clues):
        codes = game.decode(game.codes())
        return [code for code in codes if all(game.score(code, g) == r for g, r in clues)]

    assert solutions(clues) == [secret]
    assert all(len(solutions(set(clues) - {clue})) > 1 for clue in clues)


def test_a_puzzle_is_printed():
    assert run("crack_the_code.py", "7").startswith("Crack the code!")


def test_the_hardest_secret_has_wieners_value():
    assert run("hardest_secret.py", "4x6").endswith("5600/1290, or 4.341085 guesses.\n")
