"""The native layers import one way. `lint-imports` checks the same of the Python package."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
EXT = ROOT / "ext"
# The lowest first.
LAYERS = [
    "simd",
    "core",
    "check",
    "replay",
    "local",
    "symmetry",
    "sampling",
    "search",
    "prooflog",
    "greedy",
    "packed",
    "tabled",
]

pytestmark = pytest.mark.skipif(not EXT.exists(), reason="needs the sources")


def test_a_folder_imports_only_from_those_below_it():
    assert sorted(LAYERS) == sorted(path.name for path in EXT.iterdir() if path.is_dir())
    modules = [*EXT.glob("*/*.pyx"), *EXT.glob("*/*.pxd")]
    layer_of = {path.stem: LAYERS.index(path.parent.name) for path in modules}
    for path in EXT.glob("*/*.p[xy][xdi]"):
        for name in re.findall(r"^from \.(\w*) c?import", path.read_text("utf-8"), re.MULTILINE):
            assert layer_of[name] <= LAYERS.index(path.parent.name), f"{path} imports {name}"


def test_the_checker_takes_nothing_but_the_stop_token_from_other_folders():
    text = "".join(path.read_text("utf-8") for path in (EXT / "check").iterdir())
    assert re.findall(r"^from \..*", text, re.MULTILINE) == ["from .core cimport StopToken"]
    assert all((EXT / "check" / name).exists() for name in re.findall(r'#include "(.*)"', text))


def test_no_python_object_holds_a_cache_line():
    """Python aligns an object to 16 bytes, and the compiler would count on 64."""
    member = re.compile(r"^cdef class .*\n(?:(?: .*)?\n)*?    cdef CacheLine \w", re.MULTILINE)
    assert not [
        path for path in EXT.glob("*/*.p[xy][xdi]") if member.search(path.read_text("utf-8"))
    ]


def test_no_header_includes_itself():
    graph = {
        path: {
            (path.parent / name).resolve()
            for name in re.findall(r'^#include "(.*)"', path.read_text("utf-8"), re.MULTILINE)
        }
        for path in EXT.resolve().rglob("*.h")
    }
    assert set(TopologicalSorter(graph).static_order()) == set(graph)


def test_only_the_files_of_rules_name_one():
    """`Game` also does, as the default of an argument, and so does that argument's type. The
    checker has rules of its own."""
    names = re.compile(r'\b(BullsCows|Bulls\{|Total\b[{(])|rule(\.name)? [=!]= "|"bulls-cows"')
    kinds = ".py", ".pyx", ".pxi", ".pxd", ".h", ".cpp"
    paths = (path for top in ("ext", "src") for path in (ROOT / top).rglob("*"))
    found = {p.name for p in paths if p.suffix in kinds and names.search(p.read_text("utf-8"))}
    assert found == {"rules.h", "counts.py", "__init__.py", "game.py", "names.py", "check.pyx"}


def test_one_line_asks_whether_a_rule_is_packed():
    texts = [path.read_text("utf-8") for path in (ROOT / "src").rglob("*.py")]
    assert sum(text.count("rule.packed") for text in texts) == 1
