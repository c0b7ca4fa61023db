"""The commands on the saved strategy of a game whose rule is the user's own."""

import numpy as np
import pytest
from trees import games, grown

from keypeg import Game, build


@pytest.fixture(autouse=True)
def _saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    grown("numbers").save("numbers.json")
    grown("odd replies").save("odd.json")


@pytest.mark.parametrize(
    ("name", "file"), [("numbers", "numbers.json"), ("odd replies", "odd.json")]
)
def test_hints_follow_the_strategy_whatever_its_text(cli, name, file):
    for moves in games(name)[::3]:
        joined = [f"{guess}={reply}" for guess, reply in moves[:-1]]
        apart = [str(each) for move in moves[:-1] for each in move]
        assert cli(f"hint --json --strategy {file}", *joined).json["guess"] == moves[-1][0]
        assert cli(f"hint --json --strategy {file} --", *apart).json["guess"] == moves[-1][0]


def test_a_negative_number_is_no_option(cli):
    ran = cli("hint --json --strategy numbers.json -5=higher -2 lower")
    assert ran.json["candidates"] == ["-4", "-3"]


def test_assist_names_the_replies_and_mends_one(cli):
    typed = ["maybe", "Lower", "7=higher", "undo", "-9=lower", "undo", "-9", "win"]
    out = cli("assist --strategy numbers.json", typed=typed).out
    assert "Its reply may be: higher | lower | win" in out
    assert "gives the reply 'maybe'" in out
    assert "clue 1, 6, got higher and not lower" in out
    assert out.endswith("  2  -9  win\n\nSolved in 2 guesses.\n")


def test_a_reply_may_be_a_word_that_is_a_command(cli):
    game = Game.from_codes([*"abc"], feedback=lambda secret, _: "undo" if secret == "b" else "quit")
    build(game).save("tree.json")
    out = cli("assist --strategy tree.json", typed=["undo", "/undo", "quit", "win"]).out
    assert "Took back a=undo." in out
    assert "  2  c  win\n" in out


@pytest.mark.parametrize(
    ("line", "typed"),
    [
        ("hint --list --top 40 --strategy", []),
        ("assist --strategy", ["list", "help", "\x1b[31m=7", "undo", "a=7", "b=&#", "undo"]),
        ("play --secret \x1b[31m --strategy", ["hint", "list", "\x1b[31m"]),
        ("solve --secret \x1b[31m --strategy", []),
        ("review --secret h \x1b[31m \x1b[31m --strategy", []),
        ("show", []),
    ],
)
def test_control_characters_reach_no_terminal(cli, monkeypatch, line, typed):
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)  # Else click drops the escapes.
    ran = cli(line, "odd.json", typed=typed)
    assert ran.status == 0
    assert r"\x1b[31m" in ran.out
    assert "\x1b" not in ran.out + ran.err


def test_over_a_thousand_replies(cli):
    table = np.arange(1100).repeat(1100).reshape(1100, 1100)
    build(Game.from_codes(map("c{}".format, range(1100)), feedback=table)).save("wide.json.gz")
    assert cli("verify --json wide.json.gz").json["histogram"] == [1, 1099]
    out = cli("assist --strategy wide.json.gz", typed=["0", "undo", "1099", "win"]).out
    assert "and 1,088 more" in out
    assert "  2  c1099  win\n" in out
    assert len(out.splitlines()) < 40
