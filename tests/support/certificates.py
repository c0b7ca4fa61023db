"""Changing a certificate, as a forger would."""

import json
import zlib

import plain_checker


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
        numbers += [len(claim.hints), *claim.hints, len(claim.symmetries)]
        numbers += [number for each in claim.symmetries for number in relabelling(each)]
        numbers += [len(claim.premises)]
        numbers += [n for later, each in claim.premises for n in (later, *relabelling(each))]
    return sealed(json.dumps(statement).encode() + b"\n" + b"".join(map(leb128, numbers)))


def opened(path):
    return plain_checker.read(path.read_bytes())
