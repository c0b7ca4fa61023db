"""The types say what the code does."""

import re
from typing import Any, get_args

import pytest

import keypeg
from keypeg import Game, KeypegError, build, optimize

SMALL = Game(2, 2)


@pytest.mark.parametrize(
    ("names", "call"),
    [
        (keypeg.StrategyName, lambda name: build(SMALL, strategy=name)),
        (keypeg.RuleName, lambda name: Game(feedback=name)),
        (keypeg.Objective, lambda name: optimize(SMALL, objective=name, max_guesses=4)),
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
