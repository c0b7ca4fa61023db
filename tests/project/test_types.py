"""The types say what the code does."""

import inspect
import re
import runpy
from pathlib import Path
from typing import Any, get_args, get_origin, get_type_hints

import pytest
from public import EXPORTED, PUBLIC

import keypeg
from keypeg import Game, KeypegError, build, optimize

PROGRAM = Path(__file__).parents[1] / "typed/program.py"
SMALL = Game(2, 2)
LIMITS = {"wins": {"max_guesses": 4}, "cost": {"costs": (1, 2, 4)}}


@pytest.mark.parametrize(
    ("names", "call"),
    [
        (keypeg.StrategyName, lambda name: build(SMALL, strategy=name)),
        (keypeg.RuleName, lambda name: Game(feedback=name)),
        (keypeg.Objective, lambda name: optimize(SMALL, objective=name, **LIMITS.get(name, {}))),
        (keypeg.Format, lambda name: build(SMALL).draw(name)),
    ],
)
def test_a_literal_holds_just_the_names_that_are_accepted(names, call):
    for name in get_args(names):
        call(name)
    with pytest.raises(KeypegError) as refusal:
        call("another")
    offered = re.search("choose (.*?)(, or .*)?$", str(refusal.value))[1]
    assert tuple(offered.split(", ")) == get_args(names)


def test_exporting_an_alias_leaves_what_it_stands_for_alone():
    assert keypeg.Reply is Any
    assert Any.__module__ == keypeg.StrategyName.__module__ == "typing"


def test_every_class_that_a_public_call_returns_is_exported():
    def classes(hint):
        return {hint, get_origin(hint)}.union(*map(classes, get_args(hint)))

    hints = []
    for thing in PUBLIC.values():
        if inspect.isclass(thing):
            hints += [hint for name, hint in get_type_hints(thing).items() if name[0] != "_"]
        function = getattr(thing, "fget", None) or getattr(thing, "func", thing)
        if inspect.isroutine(function):
            hints.append(get_type_hints(function)["return"])
    found = {each for hint in hints for each in classes(hint) if inspect.isclass(each)}
    own = {each for each in found if each.__module__.startswith("keypeg")}
    assert {keypeg.Rating, keypeg.Node, keypeg.FalseReply} <= own
    assert own <= set(EXPORTED.values())


def test_the_typed_program_runs(tmp_path):
    runpy.run_path(str(PROGRAM))["main"](tmp_path)
    assert keypeg.Tree.load(tmp_path / "tree.json").first == "112"


def test_the_typed_program_uses_the_whole_api():
    used = set(re.findall(r"\w+", PROGRAM.read_text("utf-8")))
    assert {*keypeg.__all__, *(name.rpartition(".")[2] for name in PUBLIC)} - used == set()
