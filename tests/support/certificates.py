"""Changing a certificate, as a forger would."""

import json
import zlib

import plain_checker
import pytest

from keypeg import Infeasible, check, optimize


def sealed(data):
    return data + zlib.crc32(data).to_bytes(4, "little")


def leb128(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + leb128(number >> 7)


def written(statement, claims):
    def relabelling(each):
        return [len(each[1]), *each[0], *(name for row in each[1] for name in row)] if each else [0]

    numbers = []
    for claim in claims:
        numbers += [claim.left, claim.lower, claim.witness, len(claim.played), *claim.played]
        numbers += [claim.count_guesses, len(claim.members), *claim.members]
        numbers += [len(claim.hints), *claim.hints, len(claim.symmetries)]
        numbers += [number for each in claim.symmetries for number in relabelling(each)]
        for cited in claim.premises, claim.subsets:
            numbers += [len(cited)]
            numbers += [n for later, each in cited for n in (later, *relabelling(each))]
    return sealed(json.dumps(statement).encode() + b"\n" + b"".join(map(leb128, numbers)))


def certified(game, path, plainly=False, **options):
    """The result, or None if no strategy is in time. The check must give the same."""
    try:
        result = optimize(game, certificate=path, **options)
    except Infeasible:
        with pytest.raises(Infeasible, match="the certificate proves that no strategy"):
            check(path)
        assert not plainly or plain_checker.check(path.read_bytes()) == (None, None)
        return None
    checked = check(path)
    names = "objective", "value", "bound", "max_guesses", "first", "candidates_only"
    assert [getattr(checked, name) for name in names] == [getattr(result, name) for name in names]
    assert (checked.tree.game, checked.tree.clues) == (game, result.tree.clues)
    assert checked.tree.histogram == result.tree.histogram
    assert not plainly or plain_checker.check(path.read_bytes()) == (result.value, result.bound)
    return checked


def opened(path):
    return plain_checker.read(path.read_bytes())
