"""Writing what a search has found, where that loses nothing better."""

import os
import warnings
from dataclasses import replace

from .._base.errors import InvalidProof, InvalidTree, KeypegWarning
from .._base.wording import option
from .._check.files import load_certificate, save_certificate
from .._check.statement import Statement
from .._tree.files import load_tree
from .._tree.outputs import Output
from .._tree.question import Question
from .._tree.result import Result
from .._tree.tree import nodes_of


def save_result(output: Output, result: Result) -> None:
    """Save its tree, unless that is not proved best and the file holds a better one."""
    output.require_free()
    if not (result.proven or output.force) and (better := _better_strategy(output, result)):
        _say_kept(output, better)
    else:
        result.tree.save(output.path)


def save_proof(output: Output, statement: Statement, claims: bytes) -> None:
    """Save the certificate, unless the file holds a stronger one of the same question."""
    output.require_free()
    held = None if statement.proven or output.force else _held_statement(output, statement)
    if held is None:
        save_certificate(output.path, statement, claims)
        return
    assert statement.tree is not None
    better_tree = held.tree is not None and held.rank(held.tree) < held.rank(statement.tree)
    if held.strength > statement.strength or (better_tree and held.bound == statement.bound):
        _say_kept(output, "a stronger certificate for the same question")
    elif better_tree:  # The claims are about the bound alone, so they go with any tree.
        save_certificate(output.path, replace(statement, tree=held.tree), claims)
        message = f"{output.name} has the new bound, and keeps the better strategy that it held"
        warnings.warn(message, KeypegWarning, stacklevel=2)
    else:
        save_certificate(output.path, statement, claims)


def _better_strategy(output: Output, result: Result) -> str | None:
    """What the file holds, in words, if it answers the same question better."""
    if not os.path.exists(output.path):
        return None
    try:
        game, held, clues = load_tree(output.path)
    except InvalidTree as error:
        return "a strategy of a newer release" if error.__cause__ else None
    question, (found, _) = Question.of(result), nodes_of(result.tree)
    if not question.starts_from(game, clues) or question.flaw(held):
        return None
    if question.rank(held) >= question.rank(found):
        return None
    value = question.value(held)
    if value == result.value:
        return "a strategy of the same value, with shorter games"
    return f"a better strategy, with {value} against this one's {result.value}"


def _held_statement(output: Output, statement: Statement) -> Statement | None:
    """That of the file, if it is about the same question."""
    if not os.path.exists(output.path):
        return None
    try:
        held = load_certificate(output.path).statement
    except InvalidProof:
        return None
    same = replace(statement, clues=held.clues, bound=held.bound, tree=held.tree) == held
    return held if same and statement.starts_from(held.game, held.clues) else None


def _say_kept(output: Output, what: str) -> None:
    message = f"{output.name} was kept, as it holds {what}; {option('force', True)} replaces it"
    warnings.warn(message, KeypegWarning, stacklevel=3)
