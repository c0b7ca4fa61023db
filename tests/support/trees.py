"""Strategies of every kind, for the tests of drawings."""

from functools import cache

from keypeg import Game, build, optimize

MARKUP = ["<script>", "</script>", "<!--", '"', r"\N", "\\", "&amp;", "[red]", "$title", "(", ";"]
FALLOUT = "sentence sciences strength servants settlers shelters soldiers starting standing"

TREES = {
    "mastermind": lambda: build(Game()),
    "no repeats": lambda: build(Game(3, 6, repeats=False)),
    "bulls": lambda: build(Game(3, 3, feedback="bulls")),
    "total": lambda: build(Game(3, 4, feedback="total")),
    "names": lambda: build(Game(3, symbols="red,green,yellow,black")),
    "emoji": lambda: build(Game(3, symbols=["🔴", "🟢", "👩‍🚀", "🇫🇷"])),
    "40 symbols": lambda: build(Game(2, 40)),
    "words": lambda: build(Game.from_words(["кот", "ток", "кит", "рот", "сон"], guesses="any")),
    "long words": lambda: build(Game.from_words(["a" * 32, "ab" * 16, "abcd" * 8, "w" * 32])),
    "fallout": lambda: build(Game.from_words(FALLOUT.split(), feedback="bulls")),
    "markup": lambda: build(Game(2, symbols=MARKUP)),
    "punctuation": lambda: build(Game(2, symbols=list('()*:;."\\'))),
    "clues": lambda: optimize(Game(), clues=[("1122", (0, 3))]).tree,
    "a wasted guess": lambda: build(
        Game.from_words(["ab", "cd"], guesses=["ad", "aa"]), first="aa"
    ),
    "one node": lambda: build(Game(3, 1)),
    "one peg": lambda: build(Game(1, 30)),
}


@cache
def grown(name):
    return TREES[name]()


@cache
def games(name):
    """The moves against each secret that fits the tree's clues."""
    tree = grown(name)
    return [
        tree.play(secret)
        for secret in tree.game.decode(tree.game.codes())
        if all(tree.game.score(secret, guess) == reply for guess, reply in tree.clues)
    ]
