"""Every example in the manual runs, and prints what it shows, and its links resolve.

The blocks of a page run in order, in one folder and one namespace:

- `pycon` is a doctest.
- `python` defines names for later blocks. With a `__main__` guard it is a script, and the comment
  after each `print` is its output.
- `console` has commands, each with its whole output.
- `text` that starts with a command is a transcript, in which `...` stands for any lines.
- `sh` has commands that must succeed.
- A block with a file name as its title is written to that file.
"""

import doctest
import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest
from internals import commands, get

import keypeg
from keypeg import Game

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r'^```(\w*)(?: title="(.*)")?\n((?s:.*?))^```$', re.MULTILINE)
ENTRY = re.compile(r"^(?:Reply to|Its number|Your secret|Your guess|Guess \d)[^:\n]*: (.+)$", re.M)

NEEDS_A_NETWORK = ("--host", "--join", "--scheduler", "SLURMCluster")
# In place of a search that takes minutes, and of dictionaries that the machine may lack.
STAND_INS = {
    "--game 5x7": "--game 3x4",
    "optimize --game 5x8": "optimize --game 3x4",
    "/usr/share/dict/words": "english.txt",
    "/usr/share/hunspell/ru_RU.dic": "russian.dic",
}
FILES = {"english.txt": "crane\ncloth\nchord\n", "russian.dic": "2\nтолпа/I\nстолб/K\n"}


def read(name):
    return (ROOT / "docs" / name).read_text("utf-8")


class Reader:
    """Does what a page's blocks say. Each method takes a block of the kind that it is named for."""

    def __init__(self, page, cli):
        self.page, self.cli, self.names = page, cli, {}

    def pycon(self, block):
        test = doctest.DocTestParser().get_doctest(block, self.names, self.page.name, None, 0)
        failed, tried = doctest.DocTestRunner(verbose=False).run(test, clear_globs=False)
        assert tried
        assert not failed
        self.names = test.globs

    def python(self, block):
        code = compile(block, self.page.name, "exec")
        if any(word in block for word in NEEDS_A_NETWORK):
            return
        if "__main__" not in block:
            exec(code, self.names)
            return
        Path("example.py").write_text(block, "utf-8")
        printed = subprocess.check_output([sys.executable, "example.py"], text=True, timeout=300)
        assert printed.splitlines() == re.findall(r"print\(.*\)  # (.*)", block)

    def console(self, block):
        for example in block.split("$ keypeg ")[1:]:
            command, _, shown = example.partition("\n")
            ran = self.cli("", *shlex.split(command))
            assert ran.out + ran.err == shown

    def text(self, block):
        command, _, shown = block.partition("\n")
        if command.startswith("$ keypeg ") and (ran := self.run(command[2:], ENTRY.findall(shown))):
            assert doctest.OutputChecker().check_output(shown, ran.out, doctest.ELLIPSIS)

    def sh(self, block):
        for line in block.splitlines():
            if line.startswith("keypeg "):
                self.run(line.partition(" | ")[0])

    def run(self, line, typed=()):
        """A command that needs a network is only parsed."""
        for real, stand_in in STAND_INS.items():
            line = line.replace(real, stand_in)
        _, name, *arguments = shlex.split(line, comments=True)
        if any(word in arguments for word in NEEDS_A_NETWORK):
            command = commands.commands[name]
            # Click keeps the option for help that a command's first context names.
            context = click.Context(command, **commands.context_settings)
            _, stray, _ = command.make_parser(context).parse_args(arguments)
            assert not stray
            return None
        ran = self.cli(name, *arguments, typed=typed)
        assert ran.status == 0, ran.err
        return ran


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    text, reader = page.read_text("utf-8"), Reader(page, cli)
    for name, words in FILES.items():
        Path(name).write_text(words, "utf-8")
    if "benchmarks/records/" in text:
        shutil.copytree(ROOT / "benchmarks/records", "benchmarks/records")
    for kind, name, block in BLOCK.findall(text):
        if name:
            Path(name).write_text(block, "utf-8")
        elif kind in ("pycon", "python", "console", "text", "sh"):
            getattr(reader, kind)(block)


def test_the_strategy_file_is_shown_as_it_is_saved(tmp_path):
    (shown,) = (block for kind, _, block in BLOCK.findall(read("files.md")) if kind == "json")
    keypeg.build(Game(2, 2)).save(tmp_path / "saved.json")
    assert (tmp_path / "saved.json").read_text("utf-8") == shown


def test_the_protocol_shows_the_terms_that_are_sent():
    terms = get("describe_terms")(Game(), None)
    assert f"\ngame {json.dumps(terms)}\n" in read("duel-protocol.md")


def prose(page):
    return BLOCK.sub("", page.read_text("utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    found = re.findall(r'(?:\]\(|src=")([^)"]+)', re.sub("`[^`]*`", "", prose(page)))
    return [link.partition("#")[::2] for link in found if "://" not in link]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_resolve(page):
    for path, anchor in links(page):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_readme_lists_every_page():
    assert {ROOT / path for path, _ in links(PAGES[0])} >= set(PAGES[1:])


def test_the_manual_names_only_options_that_there_are():
    parameters = [p for command in (commands, *commands.commands.values()) for p in command.params]
    options = {name for each in parameters for name in each.opts} | {"--help"}
    for page in set(PAGES) - {ROOT / "docs/performance.md", ROOT / "docs/records.md"}:
        assert set(re.findall(r"`(--[a-z][a-z-]*)", prose(page))) <= options


def test_the_keys_of_every_command_with_json_are_listed():
    for name, command in commands.commands.items():
        if any("--json" in parameter.opts for parameter in command.params):
            assert re.search(rf"^\| [^|]*`{name}`", read("commands.md"), re.MULTILINE)
