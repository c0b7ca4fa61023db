"""What is fuzzed. Each reader takes any bytes, and may raise nothing but a `KeypegError`."""

import gzip
import hashlib
import json
import re
import socket
import sqlite3
import time
import warnings
import zlib
from contextlib import closing
from pathlib import Path
from unittest import mock

from keypeg import Game, KeypegWarning, Match, Solver, Tree, build, check, optimize
from keypeg._base.feedback import spell
from keypeg._game.clues import load_clues, read_clues
from keypeg._game.game import view_of
from keypeg._native.core import Stopped
from keypeg._remote import lobby, peer, terms
from keypeg._remote.link import Link
from keypeg._runtime import tuning
from keypeg._runtime.pool import ThreadPool

WORDS = ["forge", "float", "flame", "ёлочк", "cráne"]
GAMES = [
    Game(),
    Game(4, 10, repeats=False, leading_zero=False),
    Game(3, symbols=["red", "green", "🔵"]),
    Game(2, symbols=["#", '"', "=", "0"]),
    Game.from_words(WORDS, feedback="bulls"),
    Game.from_words(WORDS, guesses="any", feedback="total"),
    Game(3, 3, feedback="positions", hard=True),
    Game.from_words(WORDS, feedback="positions"),
    Game.from_codes(["a=b", "A b", "#,é"], guesses=['"1"']),
    Game.from_codes(["a", "a=b", "1 2"], guesses=["#"], feedback=lambda s, g: (s < g, s[1:])),
]
VIEWS = list(map(view_of, GAMES))
_SMALL_GAMES = [Game(2, 2), *GAMES[2:]]


def pick(options, data):
    """The first byte of an input chooses among the reader's options."""
    return options[data[0] % len(options) if data else 0], data[1:]


def text_of(data):
    return data.decode("utf-8", "surrogateescape")  # As Python reads a command's arguments.


def clue(data: bytes, path: Path) -> None:
    game, data = pick(VIEWS, data)
    with warnings.catch_warnings(action="ignore", category=KeypegWarning):
        ((guess, reply),) = read = read_clues(game, [text_of(data)])
    assert read_clues(game, [(game.write(guess), reply)]) == read


def clue_seeds(path):
    replies = ["1,2", "1A2B", "+1-2", "bbw", "●○", "(0,0)", "win", "1/4", "likeness=2"]
    replies += ["1 bull and 2 cows", "быки: 1, коровы: 2", "2/5 correct."]
    for number, game in enumerate(GAMES):
        for reply, joiner in zip(replies, ["=", " -> ", " ", ":"] * 3, strict=False):
            yield f"{number:c}{game.random_secret(0)}{joiner}{reply}".encode()
        for reply in game.replies[:3]:
            yield f"{number:c}{game.random_secret(0)}={spell(reply)}".encode()
    for marks in ("-YG", "by.", "0,1,2", "🟩🟨⬜", "🟧🟦⬛\ufe0f"):
        yield f"\x06123 {marks}".encode()
    for text in ("\x07forge=F.r..", "\x07:green_square:🟨⬜⬜⬜ ||flame||", "\x04forge=0,1,4"):
        yield text.encode()


def clue_file(data: bytes, path: Path) -> None:
    game, data = pick(VIEWS, data)
    path.write_bytes(data)
    with warnings.catch_warnings(action="ignore", category=KeypegWarning):
        read = load_clues(game, path)
    assert len(read_clues(game, read)) == len(read)


def clue_file_seeds(path):
    files = [
        "{0}=0,0 # a note\r\n\r\n{0} win\n",
        'A title\n#,Guess,Bulls,Cows\n1,="{0}",0,0\n2,"{0}",#N/A,1\n',
        "try;code;result\n1;{0};0\n",
        "ход\tбыки\tкоровы\n{0}\t0\t0\n",
        'word A B\n{0} 0 0\n"{0}"|"0,0"\n',
    ]
    for number, game in enumerate(GAMES):
        for text, encoding in zip(
            files, ["utf-16", "utf-8", "utf-8-sig", "cp1251", "utf-8"], strict=True
        ):
            yield bytes([number]) + text.format(game.random_secret(0)).encode(encoding, "replace")
        yield f'{number:c}guess,reply\n{game.random_secret(0)},"{spell(game.replies[0])}"'.encode()


def word_list(data: bytes, path: Path) -> None:
    """The game that is read must also come back from a strategy file."""
    choices = [{}, {"pegs": 3}, {"keep_yo": True, "feedback": "total"}, {"encoding": "utf-16"}]
    choices += [{"feedback": "positions", "hard": True}]
    options, data = pick(choices, data)
    path.write_bytes(data)
    with warnings.catch_warnings(action="ignore", category=KeypegWarning):
        game = Game.from_words(path, **options)
    assert_round_trip(build(game, strategy="simple", threads=1), path)


def word_list_seeds(path):
    lists = [
        'cat\r\nDog,EEL;"fox"\n',
        "3\nёжи/AB po:noun\n# a note\nкот\tx\nit's\n",
        "0xF4A0 %CAT-D 0xF4AC X{}!EE >\n0xF4A6 OG.:FO 0xF4B2 L..+#$\n",
        "e\u0301te\u0301 ΟΔΣ İst groß 한국어 किताब a👍🏽b 🇫🇷ab",
        "e\u0301ß",
        'A caption\n\n#,word,n\n1,"cat",3\n2,dog,NaN\nTotal,,3\n',
        "words:\n - cat\n - **dog**\n",
        '```json\n{"a": {"words": [{"w": "cat", "n": 1.5}, {"w": "dog"},]}, "b": [[1]]}\n```',
        "# a note\nW = ('cat', `dog`)  // more\nV = {'eel', 'fox'}\n",
    ]
    for number in range(5):
        for text in lists:
            for encoding in ("utf-8", "utf-16", "cp1251"):
                yield bytes([number]) + text.encode(encoding, "ignore")


def strategy_file(data: bytes, path: Path) -> None:
    path.write_bytes(data)
    assert_round_trip(Tree.load(path), path)


def strategy_file_seeds(path):
    trees = [
        build(game)
        for game in (Game(2, 2), Game(1, symbols="ab", feedback="total"), GAMES[4], *GAMES[6:])
    ]
    trees += [build(Game(2, 2).with_weights([0, 1, 2, 3]))]
    trees += [optimize(Game(3, 3), clues=["112=1,1"]).tree]
    trees += [build(Game.from_words(["ab", "ba"], guesses=more)) for more in ("any", ["cc"])]
    for tree in trees:
        tree.save(path)
        yield path.read_bytes()
    yield gzip.compress(path.read_bytes())


def game_lines(data: bytes, path: Path) -> None:
    game, data = pick(_SMALL_GAMES, data)
    path.write_bytes(data)
    with warnings.catch_warnings(action="ignore", category=KeypegWarning):
        tree = Tree.load(path, game=game)
    tree.verify()
    assert_round_trip(tree, path)


def game_lines_seeds(path):
    for number, game in enumerate(_SMALL_GAMES):
        for layout in ("games", "selby"):
            text = build(game).draw(layout, title="A note")
            for data in text.encode(), text.encode("utf-16"), gzip.compress(text.encode()):
                yield bytes([number]) + data


def weights_file(data: bytes, path: Path) -> None:
    game, data = pick(_SMALL_GAMES, data)
    path.write_bytes(data)
    with warnings.catch_warnings(action="ignore", category=KeypegWarning):
        game = game.with_weights(path, default=1)
    assert game.weights.min() >= 0 < game.weights.max()
    assert Game.from_dict(game.to_dict()) == game


def weights_file_seeds(path):
    for number, game in enumerate(_SMALL_GAMES):
        for text in ('"{}",3\n', 'code;share\r\n"{}";0,5 %\r\n', "# A note\n{}\t1,200.5e1\n"):
            yield bytes([number]) + text.format(game.random_secret(0)).encode()


def compact_file(data: bytes, path: Path) -> None:
    """No fuzzer finds a checksum, so the input lacks it."""
    path = path.with_suffix(".kpt")
    path.write_bytes(data + zlib.crc32(data).to_bytes(4, "little"))
    (tree := Tree.load(path)).verify()
    assert_round_trip(tree, path)


def compact_file_seeds(path):
    for _ in strategy_file_seeds(path):
        Tree.load(path).save(compact := path.with_suffix(".kpt"))
        yield compact.read_bytes()[:-4]


def certificate(data: bytes, path: Path) -> None:
    """The input lacks its checksum. Whatever is accepted must be true."""
    path.write_bytes(data + zlib.crc32(data).to_bytes(4, "little"))
    deadline = time.monotonic() + 5  # A file may rightly ask for hours of work.
    result = check(path, threads=1, progress=lambda status: time.monotonic() > deadline)
    limits = {name: getattr(result, name) for name in ("max_guesses", "first", "candidates_only")}
    game, clues = result.tree.game, result.tree.clues
    best = optimize(game, objective=result.objective, clues=clues, threads=1, **limits).value
    assert min(result.value, result.bound) <= best <= max(result.value, result.bound)


def certificate_seeds(path):
    games = [Game(3, 3), Game(4, 2), Game(3, 3, feedback="bulls"), Game(3, 3, feedback="total")]
    games += [Game(2, 5, repeats=False), Game(2, symbols="0123", leading_zero=False), *GAMES[6:]]
    games += [Game(3, 3).with_weights({"111": 0, "123": 40}, default=3)]
    for game in games:
        for options in {}, {"objective": "worst"}, {"first": game.random_secret(0)}:
            optimize(game, threads=1, certificate=path, **options)
            yield path.read_bytes()[:-4]


def plain_data(data: bytes, path: Path) -> None:
    kind, data = pick([Game, Solver, Match], data)
    try:
        fields = json.loads(data)
    except (ValueError, RecursionError):
        return
    written = kind.from_dict(fields).to_dict()
    assert kind.from_dict(json.loads(json.dumps(written))).to_dict() == written


def plain_data_seeds(path):
    for game in GAMES:
        match = Match(game, [game.random_secret(0), None], starter=0, max_guesses=5)
        match.guess(game.random_secret(1))
        strategy = build(game) if game.size < 30 else "optimal"
        solver = Solver(game, strategy=strategy, clues=match.clues(), time_limit=1)
        for number, each in enumerate([game, solver, match]):
            yield bytes([number]) + json.dumps(each.to_dict()).encode()


def assert_round_trip(tree, path):
    try:
        tree.save(path)
        again = Tree.load(path)
    except ValueError as error:
        raise AssertionError("a right tree is refused") from error
    assert (again.game, again.histogram) == (tree.game, tree.histogram)


def checkpoint(data: bytes, path: Path) -> None:
    """A damaged file may be refused, but never gives a wrong proof."""
    path.write_bytes(data)
    result = optimize(Game(3, 4), threads=1, memory=0, checkpoint=path)
    assert (result.value, result.bound) == (206, 206)
    result.tree.verify()


def checkpoint_seeds(path):
    """Searches that are cut into small tasks, and stopped after a few."""
    collect = ThreadPool.collect
    for tasks in (2, 6, 12, 1000):
        path.unlink(missing_ok=True)
        turns = iter(range(tasks))

        def stopping(pool, turns=turns):
            if next(turns, None) is None:
                raise Stopped
            return collect(pool)

        with (
            mock.patch.multiple(tuning, LEAST_BUDGET=3000, MOST_BUDGET=3000),
            mock.patch.object(ThreadPool, "collect", stopping),
        ):
            optimize(Game(3, 4), threads=1, checkpoint=path)
        with closing(sqlite3.connect(path)) as file:  # Small pages leave few bytes unused.
            file.executescript("PRAGMA page_size = 512; VACUUM")
        yield path.read_bytes()


def duel(data: bytes, path: Path) -> None:
    """The input is all that the other side says after the lobby.

    No fuzzer finds a hash, so SECRET stands for the commitment to what that side later reveals.
    """
    roles = [(role, tries) for role in (lobby.HOST, lobby.JOINER) for tries in (0, 9)]
    (role, tries), data = pick(roles, data)
    revealed = re.search(rb"reveal (.*)", data)
    data = data.replace(b"SECRET", seal("secret", role, revealed[1] if revealed else b""))
    here, there = socket.socketpair()
    with there, Link(here, 60) as link, mock.patch("secrets.token_hex", return_value="0" * 64):
        there.sendall(data)
        there.shutdown(socket.SHUT_WR)
        if role == lobby.HOST:
            terms.offer(link, game := GAMES[0], limit := None)
        else:
            game, limit = terms.accept(link, None, None)
        side = peer.Peer(lobby.Session(link, role, "session"), game, game.random_secret(0), limit)
        while not side.match.over:
            made = len(side.match.clues(peer.HERE))
            if side.match.turn == peer.THERE:
                side.answer()
            elif made < tries:
                side.guess(game.random_secret(made))
            else:
                side.resign()
        side.settle()


def seal(kind, own_role, value):
    other = lobby.JOINER if own_role == lobby.HOST else lobby.HOST
    return hashlib.sha256(f"{kind} {other} session ".encode() + value).hexdigest().encode()


def duel_seeds(path):
    for number, role in enumerate([lobby.HOST] * 2 + [lobby.JOINER] * 2):
        for game in GAMES[:1] if role == lobby.HOST else [*GAMES[:4], GAMES[6]]:
            for starter, lot in ((lobby.HOST, "0" * 64), (lobby.JOINER, "1" * 64)):
                secret = game.random_secret(1)
                digits = ",".join(map(str, view_of(game).read_secret(secret)))
                lines = [f"game {json.dumps(terms.describe(game, None))}"]
                lines += [f"commit SECRET {seal('lot', role, lot.encode()).decode()}", f"lot {lot}"]
                for made in range(2 * (number % 2)):
                    reply = game.score(secret, game.random_secret(made))
                    told = f"marks {reply}" if game == GAMES[6] else f"reply {reply[0]} {reply[1]}"
                    turns = [told, f"guess {digits}"]
                    lines += turns if starter == role else turns[::-1]
                lines += ["resign"] * (1 - number % 2) + [f"reveal {lot} {digits}", "bye left\n"]
                yield bytes([number]) + "\n".join(lines).encode()


READERS = {
    "clue": (clue, clue_seeds),
    "clue-file": (clue_file, clue_file_seeds),
    "word-list": (word_list, word_list_seeds),
    "strategy-file": (strategy_file, strategy_file_seeds),
    "compact-file": (compact_file, compact_file_seeds),
    "game-lines": (game_lines, game_lines_seeds),
    "weights-file": (weights_file, weights_file_seeds),
    "certificate": (certificate, certificate_seeds),
    "data": (plain_data, plain_data_seeds),
    "checkpoint": (checkpoint, checkpoint_seeds),
    "duel": (duel, duel_seeds),
}
