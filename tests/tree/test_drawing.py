import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections import Counter
from html import unescape
from itertools import product
from xml.etree import ElementTree

import pytest
from internals import COMMAND_MODULE, DRAWING_MODULE
from markdown_it import MarkdownIt
from trees import MARKED_TREES, OWN_TREES, TREES, games, grown

from keypeg import Game, KeypegError, build

FORMATS = ["text", "knuth", "dot", "html"]
each_tree = pytest.mark.parametrize("name", TREES)
each_other_tree = pytest.mark.parametrize("name", MARKED_TREES | OWN_TREES)
needs_dot = pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz's dot on the PATH")


def played(name):
    """For each run of replies: the guess after it, the secrets left, and whether it may win."""
    guesses, sizes, wins = {}, Counter(), set()
    for moves in games(name):
        for number, (guess, _) in enumerate(moves):
            path = tuple(reply for _, reply in moves[:number])
            guesses[path] = guess
            sizes[path] += 1
        wins.add(path)
    return {path: (guess, sizes[path], path in wins) for path, guess in guesses.items()}


def number(text):
    return int((text or "1").replace(",", ""))


@each_tree
def test_text_holds_every_game(name):
    lines, found, path = grown(name).draw().splitlines(), {}, ()
    if name == "clues":
        assert lines.pop(0) == "After 1122=0,3"
    for line in lines:
        indent, depth, bulls, cows, guess, size, wasted = re.fullmatch(
            r"(?:([│ ]*)[├└]─ (?:\[(\d+)\] )?(\d+),(\d+)  )?"
            r"(.*?)(?:  ([\d,]+) secrets?(, not this one)?)?",
            line,
        ).groups()
        if bulls:
            path = (*path[: int(depth) - 2 if depth else len(indent) // 3], (int(bulls), int(cows)))
        found[path] = guess, number(size), not wasted
    assert list(found.items()) == sorted(played(name).items())


def test_text_to_a_depth():
    assert build(Game(2, 3)).draw(depth=3).splitlines() == [
        "11  9 secrets",
        "├─ 0,0  22  4 secrets",
        "│  ├─ 0,0  33",
        "│  └─ 1,0  23  2 secrets ...",
        "└─ 1,0  12  4 secrets",
        "   ├─ 0,1  31",
        "   ├─ 0,2  21",
        "   └─ 1,0  13",
    ]


def read_knuth(text, game, secrets):
    """The games that a reader of the notation plays, knowing only the rules and the secrets."""
    pegs, position = game.pegs, 0
    rows = {
        "bulls-cows": [[(b, c) for c in range(pegs - b, -1, -1)] for b in range(pegs + 1)],
        "bulls": [[(b, 0)] for b in range(pegs + 1)],
        "total": [[(0, c) for c in range(pegs, -1, -1)], [(pegs, 0)]],
    }[game.feedback]

    def take(pattern):
        nonlocal position
        found = re.compile(pattern).match(text, position)
        position = found.end()
        return found

    def situation(left):
        """The number of guesses that each secret takes, and the guesses that are named."""
        size, guess, mark = take(r'\s*(\d+)(?:\(("(?:\\.|[^"\\])*"|[^*:)]+)(\*?\)|:))?').groups()
        assert int(size) == len(left)
        if guess is None:
            assert len(left) <= 2
            return list(range(1, len(left) + 1)), {}
        guess = json.loads(guess) if guess[0] == '"' else guess
        parts, lengths, named = {}, [], {(): guess}
        for secret in left:
            parts.setdefault(game.score(secret, guess), []).append(secret)
        lengths += [1] * len(won := parts.pop((pegs, 0), []))
        if mark != ":":
            assert max(map(len, parts.values()), default=1) == len(mark)
            return lengths + [n + 2 for part in parts.values() for n in range(len(part))], named
        for row in rows[:-1]:
            for reply in row:
                below, further = situation(parts.pop(reply, []))
                lengths += [length + 1 for length in below]
                named |= {(reply, *path): code for path, code in further.items()}
                take(";" if reply == row[-1] else ",")
        take(rf" {len(won)}\)")
        assert not parts
        return lengths, named

    result = situation(secrets)
    assert text[position:] == "\n"
    return result


@each_tree
def test_knuths_notation_reads_back(name):
    tree, secrets = grown(name), [moves[-1][0] for moves in games(name)]
    lengths, named = read_knuth(tree.draw("knuth"), tree.game, secrets)
    assert sorted(lengths) == sorted(map(len, games(name)))
    assert named == {
        path: guess
        for path, (guess, size, wins) in played(name).items()
        if size > 2 or not wins or not path
    }


def test_knuths_notation_of_his_own_strategy():
    assert grown("mastermind").draw("knuth").splitlines()[:2] == [
        "1296(1122: 1,",
        "  16(1213: 0, 0, 0, 0, 0; 1, 4(1415), 3(1145), 0; 1, 3(4115), 3(1145); 0, 1; 0),",
    ]
    assert grown("mastermind").draw("knuth", depth=1) == "1296(1122...)\n"


@needs_dot
@each_tree
def test_graphviz_draws_every_guess_as_text(name):
    depth = 3 if name in ("mastermind", "40 symbols") else 99
    graph = grown(name).draw("dot", depth=depth).encode()
    ran = subprocess.run(["dot", "-Tsvg"], input=graph, capture_output=True, check=True)
    assert ran.stderr == b""
    nodes, paths = {}, {"0": ()}
    groups = ElementTree.fromstring(ran.stdout).findall(".//{*}g/{*}g")
    for group in groups:
        title, lines = group.findtext("{*}title"), [each.text for each in group.findall("{*}text")]
        if group.get("class") == "edge":
            parent, child = title.split("->")
            paths[child] = (*paths[parent], tuple(map(int, lines[0].split(","))))
        else:
            size = number(lines[1].split()[0]) if lines[1:] else 1
            nodes[title] = lines[0], size, group.find("*[@stroke-dasharray]") is None
    assert {paths[title]: node for title, node in nodes.items()} == {
        path: node for path, node in played(name).items() if len(path) < depth
    }


def shown(name):
    """`played`, in the text of a drawing."""

    def text(value):
        return str(value).replace("\n", r"\n").replace("\x1b", r"\x1b")

    return {
        tuple(map(text, path)): (text(guess), size, wins)
        for path, (guess, size, wins) in played(name).items()
    }


@each_other_tree
def test_text_holds_every_game_of_any_rule(name):
    found, path = {}, ()
    for line in grown(name).draw().splitlines():
        indent, reply, guess, size, wasted = re.fullmatch(
            r"(?:([│ ]*)[├└]─ (.*?)  )?(.*?)(?:  (\d+) secrets?(, not this one)?)?", line
        ).groups()
        path = () if reply is None else (*path[: len(indent) // 3], reply)
        found[path] = guess, number(size), not wasted
    assert found == shown(name)


@each_other_tree
def test_knuths_notation_names_the_replies_of_any_other_rule(name):
    text, found, path = grown(name).draw("knuth"), {}, None
    quoted = r'"(?:\\.|[^"\\])*"'
    position = (
        rf"\s*(?:({quoted}|[^\s=(]+)=)?(\d+)(?:\(({quoted}|[^*:)]+)(\*?\)|:))?((?:; [01]\))*),?"
    )
    assert re.fullmatch(f"(?>{position})+\n", text)
    for *names, size, guess, mark, ends in re.findall(position, text):
        reply, guess = (json.loads(each) if each[:1] == '"' else each for each in (*names, guess))
        here = () if path is None else (*path, reply)
        found[here] = guess or shown(name)[here][0], int(size)
        path = here if mark == ":" else here[: len(here) - 1 - ends.count(";")]
    assert found.items() <= {(path, node[:2]) for path, node in shown(name).items()}
    assert found.keys() >= {path for path, (_, size, _) in shown(name).items() if size > 2}


@needs_dot
@each_other_tree
def test_graphviz_draws_the_replies_of_any_rule(name):
    graph = grown(name).draw("dot").encode()
    ran = subprocess.run(["dot", "-Tsvg"], input=graph, capture_output=True, check=True)
    assert ran.stderr == b""
    paths, fills = {"0": ()}, set()
    for edge in ElementTree.fromstring(ran.stdout).findall(".//{*}g[@class='edge']"):
        parent, child = edge.findtext("{*}title").split("->")
        texts = [each.text for each in edge.findall(".//{*}text")]
        paths[child] = (*paths[parent], "".join(texts))
        tiles = [each.get("fill") for each in edge.findall(".//{*}polygon")[1:]]
        fills |= set(zip(texts, tiles, strict=name in MARKED_TREES))
    assert set(paths.values()) == shown(name).keys()
    assert len(fills) == len(dict(fills)) == len({fill for _, fill in fills})


@pytest.mark.parametrize("form", FORMATS)
def test_no_drawing_has_the_control_characters_of_a_users_rule(form):
    assert "\x1b" not in grown("odd replies").draw(form) + grown("odd replies")._repr_html_()


@pytest.mark.parametrize("form", FORMATS)
def test_a_very_deep_tree_takes_room_in_proportion(form):
    drawing = build(Game(1, 5000)).draw(form)
    assert "4999" in drawing
    assert len(drawing) < 5000 * 100


def test_a_notebook_gets_little_of_a_large_tree():
    cell = build(Game(5, 8))._repr_html_()
    assert len(cell) < 150_000
    assert "32,768 secrets in 183,966 guesses" in cell.partition("<iframe")[0]


@each_tree
def test_a_notebook_exported_as_markdown_keeps_the_cell_whole(name):
    cell = grown(name)._repr_html_()
    assert MarkdownIt().render(f"{cell}\n\nnext") == f"{cell}\n<p>next</p>\n"
    assert unescape(re.search('srcdoc="([^"]*)"', cell)[1]) == grown(name).draw("html")


def test_a_notebook_gets_little_of_a_long_word_list():
    words = ["".join(letters) for letters in product("abcdefghij", repeat=4)]
    tree = build(Game.from_words(words))
    assert f"{words[5999]}, and 4,000 more" in tree._repr_html_()
    assert ", ".join(words) in tree.draw("html")


def test_a_notebook_without_frames_shows_the_opening_as_text():
    kept = grown("markup")._repr_html_().partition("<iframe")[0]
    assert unescape(re.search("<pre>([^<]*)</pre>", kept)[1]) == grown("markup").draw(depth=2)


@pytest.mark.parametrize(
    ("form", "depth", "cause"),
    [
        ("svg", None, "text, knuth, dot, html"),
        ([], None, "no format"),
        *(("text", depth, "depth must be") for depth in (0, -1, 1.5, "2", True)),
    ],
)
def test_bad_arguments(form, depth, cause):
    with pytest.raises(KeypegError, match=cause):
        grown("one node").draw(form, depth=depth)


@pytest.mark.parametrize("name", ["title", "legend"])
@pytest.mark.parametrize("value", [5, b"text", {"higher": "go up"}], ids=repr)
def test_a_title_or_a_legend_must_be_text(name, value):
    with pytest.raises(KeypegError, match=f"{name} must be a str"):
        grown("one node").draw(**{name: value})


@pytest.mark.parametrize("form", ["text", "knuth"])
def test_a_title_and_a_legend_are_the_first_lines_of_a_text(form):
    drawing = grown("clues").draw(form, title="Two\nlines", legend="one\r\ntwo\x1b[2J\n")
    assert drawing == "Two\\nlines\none\ntwo\\x1b[2J\n" + grown("clues").draw(form)


@pytest.mark.parametrize("form", FORMATS)
def test_a_blank_title_or_legend_is_none(form):
    assert grown("clues").draw(form, title=" ", legend="") == grown("clues").draw(form)


@needs_dot
def test_graphviz_draws_a_title_and_a_legend_as_text():
    title, legend = '"] <b>\\N &amp; число\\', "one\ntwo"
    graph = grown("clues").draw("dot", depth=1, title=title, legend=legend).encode()
    ran = subprocess.run(["dot", "-Tsvg"], input=graph, capture_output=True, check=True)
    lines = [each.text for each in ElementTree.fromstring(ran.stdout).findall("{*}g/{*}text")]
    assert lines[:4] == [title, "one", "two", "After 1122=0,3"]


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    grown("emoji").save("tree.json")
    return grown("emoji")


@pytest.mark.parametrize("form", FORMATS)
def test_a_saved_tree_is_drawn_as_it_was_built(cli, saved, tmp_path, form):
    assert cli(f"show tree.json --format {form}") == (0, saved.draw(form), "")
    assert cli(f"show tree.json --format {form} --depth {10**30}").out == saved.draw(form)
    assert cli(f"show tree.json --format {form} --depth 2 --output out.html") == (0, "", "")
    assert (tmp_path / "out.html").read_bytes() == saved.draw(form, depth=2).encode()


@pytest.mark.parametrize(("file", "form"), [("a.HTML", "html"), ("a.dot", "dot"), ("a", "text")])
def test_the_outputs_name_picks_the_format(cli, saved, tmp_path, file, form):
    cli(f"show tree.json -o {file}")
    assert (tmp_path / file).read_bytes() == saved.draw(form).encode()


@pytest.mark.parametrize("options", ["", "--format dot"])
@pytest.mark.parametrize("file", ["a.png", "a.SVG", "a.pdf", "a.jpg", "a.gif", "a.webp", "a.tiff"])
def test_no_text_is_written_under_the_name_of_a_picture(cli, saved, tmp_path, file, options):
    ran = cli(f"show tree.json {options} -o {file}")
    assert (ran.status, ran.out, os.listdir(tmp_path)) == (2, "", ["tree.json"])
    assert f"'{file}' names a picture" in ran.err


@needs_dot
@pytest.mark.parametrize(
    ("asked", "made", "start"),
    [("my tree.svg", "my tree.svg", b"<?xml"), ("a.heic", "a.png", b"\x89PNG")],
)
def test_the_refusal_gives_the_way_to_a_picture(cli, saved, tmp_path, asked, made, start):
    advice = cli("show tree.json -o", asked).err.partition("make a picture: keypeg ")[2]
    show, dot = advice.split(" | ")
    subprocess.run(shlex.split(dot), input=cli(show).out.encode(), check=True)
    assert (tmp_path / made).read_bytes().startswith(start)


def test_a_terminal_that_lacks_the_symbols(saved):
    def show(form):
        command = [sys.executable, "-m", "keypeg", "show", "tree.json", "--format", form]
        out = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
        return out.replace(b"\r\n", b"\n")

    assert show("dot") == saved.draw("dot").encode()
    assert show("html") == saved.draw("html").encode("ascii")
    assert show("text").splitlines()[1].startswith(rb"|- 0,0  \U0001f")


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("missing.json", 2, "cannot read"),
        ("tree.json --format svg", 2, "knuth"),
        ("tree.json --depth 0", 2, "at least 1"),
        ("tree.json --output missing/page.html", 2, "cannot write"),
        ("tree.json --output ./tree.json", 2, "the strategy itself"),
    ],
)
def test_errors_are_one_line_and_a_status(cli, saved, line, status, cause):
    ran = cli(f"show {line}")
    assert (ran.status, ran.out, ran.err.count("\n")) == (status, "", 1)
    assert cause in ran.err


@pytest.mark.parametrize("control", ["\x1b", "\x9b", "\0", "\u202e", "\ud800"], ids=ascii)
@pytest.mark.parametrize(("name", "symbol"), [("emoji", "🔴"), ("words", "к")])
def test_a_file_with_control_characters_is_refused(cli, tmp_path, name, symbol, control):
    grown(name).save(path := tmp_path / "tree.json")
    path.write_text(path.read_text("utf-8").replace(symbol, json.dumps(control)[1:-1]), "utf-8")
    ran = cli("show", path)
    assert (ran.status, ran.out) == (1, "")
    assert "control character" in ran.err
    assert control not in ran.err


def test_importing_keypeg_leaves_drawing_out():
    program = f"import sys, {COMMAND_MODULE}; print({DRAWING_MODULE!r} in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"
