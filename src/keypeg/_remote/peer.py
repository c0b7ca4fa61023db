"""A match against a side that is trusted in nothing."""

import hashlib
import secrets
from contextlib import suppress

from .._base.errors import Contradiction, InvalidCode, InvalidFeedback, TooLarge
from .._base.feedback import Feedback, Marks, spell
from .._game.clues import legal_guess
from .._game.game import Game, view_of
from .._game.spaces import Code
from .._playing.matches import Match
from .._solver.solver import Solver
from .lobby import HOST, JOINER, Session
from .messages import Broken, Cheated

HERE, THERE = 0, 1  # The players of the match.

_CHECK_SECONDS = 1.0  # For each reply, to see whether any secret still fits.


def _digits(code: Code) -> str:
    return ",".join(map(str, code))


class Peer:
    """Making one exchanges the commitments, and draws the lot; then each call is one turn."""

    def __init__(self, session: Session, game: Game, secret: str, max_guesses: int | None) -> None:
        self._link, role, self._session = session
        self._game, self._other = view_of(game), JOINER if role == HOST else HOST
        self._opening = secrets.token_hex(32), _digits(self._game.read_secret(secret))
        self._reply_verb = "marks" if self._game.has_marks else "reply"
        self._checker: Solver | None = None
        with suppress(TooLarge):  # Then a false reply shows only at the end.
            self._checker = Solver(game, time_limit=_CHECK_SECONDS)
        self._resigned = self._refuted = False

        lot, link = secrets.token_hex(32), self._link
        link.send(
            "commit", self._seal("secret", role, *self._opening), self._seal("lot", role, lot)
        )
        self._sealed_secret, sealed_lot = link.receive("commit", from_person=True).fields
        link.send("lot", lot)
        (other_lot,) = link.receive("lot").fields
        if self._seal("lot", self._other, other_lot) != sealed_lot:
            raise Cheated("their share of the lot is not the one that they committed to")
        starter = (HOST, JOINER)[(int(lot, 16) + int(other_lot, 16)) % 2]
        self.match = Match(
            game,
            [None, secret],
            starter=HERE if starter == role else THERE,
            max_guesses=max_guesses,
        )

    def guess(self, code: str) -> None:
        """Play this side's turn."""
        legal_guess(self._game, self.match.clues(HERE), code)
        self._link.send("guess", _digits(self._game.read_guess(code)))
        verb, fields = self._link.receive(self._reply_verb, "resign")
        if verb == "resign":
            return self.match.resign(THERE)
        reply = Marks(*fields) if verb == "marks" else Feedback(*map(int, fields))
        try:
            self._game.read_reply(reply)
        except InvalidFeedback:
            raise Cheated(f"they replied {spell(reply)} to {code}, which no secret does") from None
        self.match.guess(code, reply)
        if self._checker and not self.match.over:
            try:
                self._checker.observe(code, reply)
            except Contradiction:  # Resigning makes them reveal, and that shows which was false.
                self._refuted = True
                self._resign()

    def answer(self) -> None:
        """Wait for the other side's turn, and reply to it."""
        verb, fields = self._link.receive("guess", "resign", from_person=True)
        if verb == "resign":
            return self.match.resign(THERE)
        try:
            reply = self.match.guess(self._symbols(fields[0]))
        except (IndexError, InvalidCode):
            raise Broken(
                f"the other side's guess, {fields[0]}, is not legal in this game"
            ) from None
        self._link.send(self._reply_verb, *([reply] if isinstance(reply, Marks) else reply))

    def resign(self) -> None:
        """Give up in this side's turn."""
        # One who left while this side was thinking has not refused to reveal, so look first.
        if self._link.poll("resign"):
            return self.match.resign(THERE)
        self._resign()

    def settle(self) -> None:
        """Once the match is over: exchange the secrets, and check every reply."""
        self._link.send("reveal", *self._opening)
        salt, digits = self._revealed()
        if self._seal("secret", self._other, salt, digits) != self._sealed_secret:
            raise Cheated("the secret that they revealed is not the one that they committed to")
        try:
            secret = self._game.write(self._game.read_secret(self._symbols(digits)))
        except (IndexError, InvalidCode):
            raise Cheated("the secret that they revealed is not legal in this game") from None
        if false := self.match.reveal(HERE, secret):
            row, guess, told, true = false[0]
            rows = ", ".join(str(each.row) for each in false)
            more = f" (false replies: {rows})" if len(false) > 1 else ""
            raise Cheated(
                f"they replied {spell(told)} to your guess {row}, {guess}, "
                f"where their secret, {secret}, gives {spell(true)}{more}"
            )

    def _resign(self) -> None:
        self._link.send("resign")
        self._resigned = True
        self.match.resign(HERE)

    def _revealed(self) -> tuple[str, ...]:
        crossing = ("guess", "resign") if self._resigned else ()  # Sent before ours arrived.
        try:
            verb, fields = self._link.receive("reveal", *crossing)
            return fields if verb == "reveal" else self._link.receive("reveal").fields
        except Broken as error:
            refuted = "no secret fits their replies, and " if self._refuted else ""
            raise Cheated(f"{refuted}they did not reveal their secret ({error})") from None

    def _seal(self, kind: str, role: str, *values: str) -> str:
        """With the role and the session in it, a commitment cannot be sent back or used again."""
        return hashlib.sha256(" ".join([kind, role, self._session, *values]).encode()).hexdigest()

    def _symbols(self, digits: str) -> list[str]:
        return [self._game.symbols[int(index)] for index in digits.split(",")]
