"""Each rule's two halves agree, and it has every property that it states."""

import random
from itertools import combinations, permutations, product

import pytest
from internals import RULES, NativeRule

from keypeg import Game, InvalidGame

PACKED = {name: rule for name, rule in RULES.items() if rule.packed}
PEGS, SYMBOLS = 4, "1234"
PAIRS = [(b, c) for b in range(PEGS) for c in range(PEGS + 1 - b) if (b, c) != (PEGS - 1, 1)]


def keeps_replies(rule, change):
    """Does a random change of the codes, made anew for each pair, keep every reply but a win?"""
    game, rng = Game(PEGS, symbols=SYMBOLS, feedback=rule.name), random.Random(0)
    for _ in range(300):
        pair = [rng.choices(SYMBOLS, k=PEGS) for _ in range(2)]
        replies = {game.score(*pair), game.score(*change(rng, pair))}
        if len(replies) > 1 and game.replies[-1] not in replies:
            return False
    return True


def renaming(rng):
    return dict(zip(SYMBOLS, rng.choice([*permutations(SYMBOLS)]), strict=True))


def relabel(rng, pair):
    order, names = rng.sample(range(PEGS), PEGS), renaming(rng)
    return [[names[code[peg]] for peg in order] for code in pair]


def rename_each_peg(rng, pair):
    names = [renaming(rng) for _ in range(PEGS)]
    return [[names[peg][code[peg]] for peg in range(PEGS)] for code in pair]


def shuffle_each(rng, pair):
    return [rng.sample(code, PEGS) for code in pair]


def tells_just(rule, bulls, common):
    def counts(b, c):
        return b * bulls, (b + c) * common

    return all(
        (rule.tell(PEGS, *x) == rule.tell(PEGS, *y)) == (counts(*x) == counts(*y))
        for x, y in combinations(PAIRS, 2)
    )


def true_properties(rule):
    both = tells_just(rule, True, True)
    numbers = [rule.native.reply(PEGS, b, b + c) for b, c in PAIRS]
    holds = {
        "symmetric": keeps_replies(rule, relabel),
        "symmetric_per_peg": keeps_replies(rule, rename_each_peg),
        "ignores_order": keeps_replies(rule, shuffle_each),
        "tells_bulls": both or tells_just(rule, True, False),
        "tells_common": both or tells_just(rule, False, True),
        "in_classes": numbers == [(b + c) * (b + c + 1) // 2 + b for b, c in PAIRS],
    }
    return {name for name in holds if holds[name]}


@pytest.mark.parametrize("rule", PACKED.values(), ids=list(PACKED))
def test_a_rule_states_only_what_is_true(rule):
    assert rule.native.properties <= true_properties(rule)
    told = rule.states("tells_bulls"), rule.states("tells_common")
    assert not any(told) or tells_just(rule, *told)


@pytest.mark.parametrize(
    ("name", "properties"),
    [
        ("bulls-cows", {"symmetric", "tells_bulls", "tells_common", "in_classes"}),
        ("bulls", {"symmetric", "symmetric_per_peg", "tells_bulls"}),
        ("total", {"symmetric", "ignores_order", "tells_common"}),
    ],
)
def test_these_rules_state_all_that_is_true(name, properties):
    assert RULES[name].native.properties == true_properties(RULES[name]) == properties


@pytest.mark.parametrize(("name", "pegs"), [*product(PACKED, [1, 2, 3, 7, 32])])
def test_a_number_stands_for_one_reply_and_the_last_for_the_win(name, pegs):
    rule, numbers = RULES[name], {}
    for bulls, cows in product(range(pegs + 1), repeat=2):
        if bulls + cows <= pegs and (bulls, cows) != (pegs - 1, 1):
            reply, number = (
                rule.tell(pegs, bulls, cows),
                rule.native.reply(pegs, bulls, bulls + cows),
            )
            assert numbers.setdefault(reply, number) == number
            assert rule.reply_of(number, pegs) == reply
            assert (number == rule.native.replies(pegs) - 1) == (bulls == pegs)


def test_an_unknown_rule_is_an_error_on_both_sides():
    with pytest.raises(InvalidGame, match="no feedback rule"):
        Game(feedback="warmer")
    with pytest.raises(ValueError, match="no rule 'warmer'"):
        NativeRule("warmer")
