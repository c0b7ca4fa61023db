"""`help()` serves as a manual: all that is public has a docstring, and its examples are true."""

import doctest
import inspect
import re

import pytest
from public import EXPORTED, PUBLIC, is_record

import keypeg
from keypeg import Game, Match, Solver

NAMING = re.compile(r"`[^`]+`|^ +\w+(?:, \w+)*:", re.MULTILINE)  # In the text, or in a list.
MADE_BY_USERS = Game, Solver, Match


def takes_arguments(thing):
    is_call = inspect.isfunction(thing) or inspect.ismethod(thing)
    return is_call and inspect.signature(thing).parameters.keys() - {"self"}


@pytest.mark.parametrize("name", PUBLIC)
def test_a_docstring_names_every_argument(name):
    thing = PUBLIC[name]
    assert thing.__doc__
    if takes_arguments(thing) or is_record(thing) or thing in MADE_BY_USERS:
        prose = "".join(p for p in doctest.DocTestParser().parse(thing.__doc__) if type(p) is str)
        named = re.findall(r"\w+", " ".join(NAMING.findall(prose)))
        assert inspect.signature(thing).parameters.keys() - {"self", *named} == set()


def test_every_call_with_arguments_has_an_example():
    wanted = [name for name, it in PUBLIC.items() if takes_arguments(it) or it in MADE_BY_USERS]
    assert [name for name in wanted if ">>>" not in PUBLIC[name].__doc__] == []


@pytest.mark.parametrize("name", [name for name, it in PUBLIC.items() if ">>>" in str(it.__doc__)])
def test_an_example_is_true(name, tmp_path, monkeypatch):
    """It may use keypeg's names without importing them."""
    monkeypatch.chdir(tmp_path)
    example = doctest.DocTestParser().get_doctest(PUBLIC[name].__doc__, EXPORTED, name, None, 0)
    failed, tried = doctest.DocTestRunner(verbose=False).run(example)
    assert tried
    assert not failed


@pytest.mark.parametrize(
    "game", [Game(), Game.from_codes(Game(3, 4).decode(Game(3, 4).codes()), feedback="positions")]
)
def test_a_repr_is_short_and_gives_no_secret_away(game):
    secret, solver, result = game.random_secret(1), Solver(game), keypeg.optimize(game)
    match, moves = Match(game, [secret]), keypeg.review(game, [secret], secret=secret)
    for thing in (game, solver, match, result, result.tree.root, *solver.rank(1), *moves):
        assert len(repr(thing)) < 250
        assert " at 0x" not in repr(thing)
    assert secret not in repr(match)
