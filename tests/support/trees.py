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

TWINS = "batch catch hatch latch match patch watch crane slate abide erase those"
ODD_REPLIES = ["</script>", "a=b, c", '"', "", "--Y-G", ("\\N", 1), 7, "two\nlines\x1b[2J", "&#"]


def wordle(**options):
    return Game.from_words(TWINS.split(), guesses=["blimp"], feedback="positions", **options)


def higher_or_lower(secret, guess):
    return "higher" if int(secret) > int(guess) else "lower"


def odd_rule():
    codes = [*MARKUP, "a b", "-x=y", "\x1b[31m", *"abcdefghijklmnop"]
    return Game.from_codes(codes, feedback=lambda s, g: ODD_REPLIES[codes.index(s) % 9])


MARKED_TREES = {
    "wordle": lambda: build(wordle()),
    "hard wordle": lambda: build(wordle(hard=True), first="match"),
    "marked names": lambda: build(Game(3, symbols="red,green,yellow", feedback="positions")),
    "marked markup": lambda: build(Game(2, symbols=MARKUP, feedback="positions")),
    "marked greek": lambda: build(Game.from_words(["λογος", "σοφος"], feedback="positions")),
    "12 marks": lambda: build(
        Game.from_words([(word * 2)[:12] for word in FALLOUT.split()], feedback="positions")
    ),
}
OWN_TREES = {
    "numbers": lambda: build(Game.from_codes(map(str, range(-9, 22)), feedback=higher_or_lower)),
    "odd replies": lambda: build(odd_rule()),
}


@cache
def grown(name):
    return (TREES | MARKED_TREES | OWN_TREES)[name]()


@cache
def games(name):
    """The moves against each secret that fits the tree's clues."""
    tree = grown(name)
    return [
        tree.play(secret)
        for secret in tree.game.decode(tree.game.codes())
        if all(tree.game.score(secret, guess) == reply for guess, reply in tree.clues)
    ]
