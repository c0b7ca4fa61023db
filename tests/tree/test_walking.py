import copy
import json
import pickle
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

import pytest
from trees import MARKED_TREES, OWN_TREES, TREES, games, grown

from keypeg import Game, InvalidCode, InvalidFeedback, Node, Tree, build


def figures(node):
    return node.guess, node.possible, node.size, node.total, node.worst, list(node.children)


@pytest.mark.parametrize("name", TREES | MARKED_TREES | OWN_TREES)
def test_each_node_sums_up_the_games_that_pass_it(name):
    tree, rests = grown(name), defaultdict(list)
    for moves in games(name):
        assert all(tree.game.score(moves[-1][0], guess) == reply for guess, reply in moves)
        for played in range(len(moves)):
            rests[tuple(moves[:played])].append(moves[played:])
    for clues, rest in rests.items():
        node, lengths = tree.node(clues), [*map(len, rest)]
        replies = {moves[0][1] for moves in rest if moves[1:]}
        in_order = sorted(replies, key=tree.game.replies.index)
        guess = rest[0][0][0]
        assert figures(node) == (
            guess,
            1 in lengths,
            len(rest),
            sum(lengths),
            max(lengths),
            in_order,
        )
        assert node.children == {reply: tree.node([*clues, (guess, reply)]) for reply in replies}
    assert (tree.root.guess, tree.root.total) == (tree.first, tree.total)


def test_children_behave_as_a_dict():
    root = grown("mastermind").root
    plain = dict(root.children)
    assert (plain, repr(plain), len(plain)) == (root.children, repr(root.children), 12)
    assert list(reversed(root.children)) == list(reversed(plain))
    assert root.children[1, 0] == plain[1, 0] != plain[0, 1]
    assert len({root.children[1, 0], plain[1, 0]}) == 1
    for reply in [(4, 0), (1, 3), (9, 9), "1,0", None]:
        assert reply not in root.children
        with pytest.raises(KeyError):
            root.children[reply]


@pytest.mark.parametrize(
    ("name", "clues", "message"),
    [
        ("mastermind", ["1123=1,0"], "clue 1 .* it plays '1122' there, not '1123'"),
        ("mastermind", ["1122=1,0", "1344=4,0"], "clue 2 .* no guess follows a win"),
        ("mastermind", ["1122=1,3"], "no secret that is left gives 1,3"),
        ("clues", ["1122=0,3"], "leave out tree.clues"),
    ],
)
def test_clues_that_leave_the_tree(name, clues, message):
    with pytest.raises(InvalidCode, match=message):
        grown(name).node(clues)


def test_a_reply_that_cannot_be_read():
    with pytest.raises(InvalidFeedback):
        grown("mastermind").node(["1122=3,1"])


def test_a_deep_tree():
    node = build(Game(1, 2000)).root
    for left in range(2000, 1, -1):
        assert (node.size, node.total, node.worst) == (left, left * (left + 1) // 2, left)
        node = node.children[0, 0]
    assert figures(node) == ("2000", True, 1, 1, 1, [])


def test_a_tree_whose_guesses_are_too_many_to_number_in_64_bits(tmp_path):
    words = ["abcdefghijklmnopqrst", "tsrqponmlkjihgfedcba"]
    document = {
        "format": "keypeg-strategy",
        "version": 1,
        "game": Game.from_words(words, guesses="any").to_dict(),
        "clues": [],
        "histogram": [1, 1],
        "nodes": [{"guess": words[1], "next": {"0,20": 1}}, {"guess": words[0]}],
    }
    (path := tmp_path / "tree.json").write_text(json.dumps(document))
    tree = Tree.load(path)
    assert figures(tree.root) == (words[1], True, 2, 3, 2, [(0, 20)])
    assert tree.play(words[0]) == [(words[1], (0, 20)), (words[0], (20, 0))]


def test_threads_share_a_tree_and_it_still_copies():
    def use(tree):
        return tree.play("3632"), figures(tree.node(["1122=1,0"]))

    tree = build(Game())
    unused, expected = pickle.dumps(tree), use(grown("mastermind"))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(use, [tree] * 8)) == [expected] * 8
    assert pickle.dumps(tree) == unused
    for other in (copy.copy(tree), copy.deepcopy(tree), pickle.loads(unused)):
        assert use(other) == expected


def test_a_node_pickles_with_its_subtree():
    node = grown("mastermind").root.children[1, 0]
    assert copy.copy(node) == copy.deepcopy(node) == node
    pickled = pickle.dumps(node.children)
    assert b"keypeg._" not in pickled
    loaded = pickle.loads(pickled)[0, 1]
    assert isinstance(loaded, Node)
    assert figures(loaded) == figures(node.children[0, 1])
    assert figures(loaded.children[1, 2]) == figures(node.children[0, 1].children[1, 2])
