"""Replies in the notations that people use."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Literal

import numpy as np

from .._base.checks import is_whole
from .._base.errors import InvalidFeedback
from .._base.feedback import Feedback
from .._base.wording import quote
from .languages import AND, BULL, COUNT, COW, NOTHING, WIN, b_counts

FeedbackLike = Sequence[object] | str | int
LoneCount = Literal["bulls", "cows"] | None  # What a reply of one number counts, if it may be one.

_LONGEST = 200

_BULL_PEGS, _COW_PEGS, _EMPTY_PEGS = "b●⚫⬛🔴•б", "wc○⚪⬜◯◦к", ".-_· ,"

_NUMBER = r"([0-9]{1,4})(?:\.0+)?"
_APART = r"[\s,;/-]+"
_COMMA = r"(?:\s*[,;]\s*|\s+)"  # It matches in one way only, so repeating it cannot take long.
_WORD = r"([^\W\d_]+)"
_GAP = rf"[\s,;/&、・]*(?:(?:{AND.pattern})\s+)?"
_LABELLED = (rf"{_NUMBER}\s*{_WORD}{_GAP}", rf"{_WORD}\s*[:=]?\s*{_NUMBER}{_GAP}")


def read_reply(given: object, pegs: int, lone: LoneCount) -> Feedback:
    """Text, a pair of counts, or one count where one is told. It may be no reply of the game."""
    if isinstance(given, str):
        return _Reader(given, pegs, lone).read()
    if is_whole(given):
        return _Reader(quote(given) if isinstance(given, int) else str(given), pegs, lone).read()
    pair = given.tolist() if isinstance(given, np.ndarray) else given
    if isinstance(pair, list | tuple) and len(pair) == 2 and all(map(is_whole, pair)):
        if all(0 <= number < 10_000 for number in pair):
            return Feedback(int(pair[0]), int(pair[1]))
        raise InvalidFeedback(f"the counts in the reply {quote(given)} must be from 0 to {pegs}")
    raise InvalidFeedback(
        f"cannot read the reply {quote(given)}; give (bulls, cows) as whole numbers, or text"
    )


def without_rest(given: object, pegs: int) -> object:
    """Word500 also counts the letters that are neither bulls nor cows."""
    if not isinstance(given, str) or len(given) > _LONGEST:
        counts = list(given) if isinstance(given, list | tuple) else []
    elif re.fullmatch("[0-9]{3}", given.strip()):
        counts = list(map(int, given.strip()))
    else:
        found = re.fullmatch(rf"[\s(\[]*{_NUMBER}{_APART}{_NUMBER}{_APART}{_NUMBER}[\s)\]]*", given)
        counts = list(map(int, found.groups())) if found else []
    if len(counts) != 3 or not all(map(is_whole, counts)):
        return given
    if sum(counts) != pegs:
        raise InvalidFeedback(
            f"the reply {quote(given)} has three counts that do not add up to the {pegs} letters; "
            "write bulls,cows, as in 1,2"
        )
    return counts[:2]


class _Reader:
    def __init__(self, given: str, pegs: int, lone: LoneCount) -> None:
        self.given, self.pegs, self.lone = given, pegs, lone
        text = unicodedata.normalize("NFKC", given[: _LONGEST + 1]).lower().replace("\ufe0f", "")
        text = re.sub("[−–—]", "-", text).strip().removeprefix(">").lstrip()  # A game's prompt.
        self.text = text[1:-1].strip() if text[:1] + text[-1:] in ("()", "[]") else text
        self.sentence = self.text.rstrip(".!。")  # Among key pegs, a dot is a hole.

    def refuse(self, cause: str) -> InvalidFeedback:
        return InvalidFeedback(f"the reply {quote(self.given)} {cause}")

    def read(self) -> Feedback:
        if self.text and len(self.given) <= _LONGEST:
            for notation in (self.word, self.numbers, self.signs, self.labels, self.key_pegs):
                if (reply := notation()) is not None:
                    return reply
        wanted = "bulls,cows, as in 1,2 or 1A2B" if self.lone is None else "its count, as in 2"
        raise self.refuse(f"cannot be read; write {wanted}")

    def word(self) -> Feedback | None:
        if WIN.fullmatch(self.sentence):
            return Feedback(self.pegs, 0)
        return Feedback(0, 0) if NOTHING.fullmatch(self.sentence) else None

    def one_count(self, number: int) -> Feedback:
        if self.lone is None and number:
            spelling = ",".join(self.text) if re.fullmatch("[0-9]{2}", self.text) else f"{number},0"
            raise self.refuse(
                f"has one count, and this game tells two; write bulls,cows, as in {spelling}"
            )
        return Feedback(0, number) if self.lone == "cows" else Feedback(number, 0)

    def numbers(self) -> Feedback | None:
        if found := re.fullmatch(rf"{_NUMBER}{_COMMA}{_NUMBER}", self.text):
            return Feedback(int(found[1]), int(found[2]))
        if found := re.fullmatch(_NUMBER, self.text):
            return self.one_count(int(found[1]))
        if found := re.fullmatch(rf"{_NUMBER}\s*([:/])\s*{_NUMBER}(?:\s*correct)?", self.sentence):
            first, second = int(found[1]), int(found[3])
            if self.lone is None:
                advice = f"write {first},{second} for bulls,cows"
                if first >= second:
                    advice += f", or {second},{first - second} if it is total:exact"
                raise self.refuse(f"is ambiguous; {advice}")
            if found[2] == "/" and second == self.pegs:
                return self.one_count(first)
            raise self.refuse(
                f"is not a count out of {self.pegs} pegs; write the count, as in {first}"
            )
        if re.fullmatch(rf"[0-9]+({_COMMA}[0-9]+){{2,}}", self.text):
            raise self.refuse("has more than two counts; write bulls,cows, as in 1,2")
        return None

    def signs(self) -> Feedback | None:
        if found := re.fullmatch(rf"\+{_NUMBER}(?:[\s,]*-{_NUMBER})?", self.text):
            return Feedback(int(found[1]), int(found[2] or 0))
        if found := re.fullmatch(rf"-{_NUMBER}[\s,]*\+{_NUMBER}", self.text):
            return Feedback(int(found[2]), int(found[1]))
        if re.fullmatch(r"[-0-9,;\s]*-[0-9][-0-9,;\s]*", self.text):
            raise self.refuse("has a negative count; write bulls,cows, as in 0,1, or +0 -1")
        return None

    def labels(self) -> Feedback | None:
        for pattern in _LABELLED:
            if re.fullmatch(f"(?>{pattern}){{1,2}}", self.sentence):
                pairs = (sorted(pair) for pair in re.findall(pattern, self.sentence))
                return self.from_labels([(label, int(number)) for number, label in pairs])
        return None

    def from_labels(self, counts: list[tuple[str, int]]) -> Feedback | None:
        labels = [label for label, _ in counts]
        if len(counts) == 1:
            label, number = counts[0]
            if COUNT.fullmatch(label):
                return self.one_count(number)
            if label == "b" and number and self.lone != "bulls":
                raise self.refuse(
                    f"is ambiguous; write {number},0 for bulls, or 0,{number} for cows"
                )
        told = {}
        for label, number in counts:
            if label == "b":
                told[b_counts(labels)] = number
            elif COW.fullmatch(label):
                told["cows"] = number
            elif BULL.fullmatch(label):
                told["bulls"] = number
        if len(told) < len(counts):
            return None
        return Feedback(told.get("bulls", 0), told.get("cows", 0))

    def key_pegs(self) -> Feedback | None:
        if self.text.strip(_BULL_PEGS + _COW_PEGS + _EMPTY_PEGS) or not self.text.strip(", "):
            return None
        return Feedback(*(sum(map(self.text.count, pegs)) for pegs in (_BULL_PEGS, _COW_PEGS)))
