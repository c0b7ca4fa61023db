"""`hint`, `assist` and `play` for several secrets at once."""

import random
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import click

from .. import Contradiction, Game, InvalidCode, KeypegError, MultiSolver, Solver, TooLarge
from .._base.checks import read_seed, whole
from .._base.wording import count, plain, quote
from .._game.game import game_of, view_of
from .._game.word_games import strike
from .._solver.multi import Replies, dead_ends, read_pair
from .._solver.solver import is_past_the_list
from . import output, tables
from .advice import CANDIDATES_SHOWN, candidates_in_hand, further_words, secrets_left
from .board import BoardView, reply_text
from .colors import bold
from .prompts import Keyword, Prompter

_NAMED = 6  # Candidates, in the line of one secret.
_LIST = {Keyword.LIST: "show the secrets that are left"}


def _new(
    game: Game, secrets: int, clues: Sequence[Any], settings: Mapping[str, Any]
) -> MultiSolver:
    if settings["max_guesses"] is not None:
        whole("max_guesses", settings["max_guesses"], 1)
    options = {"time_limit": settings["time_limit"], "seed": settings.get("seed", 0)}
    return MultiSolver(game, secrets, clues=clues, unlisted=True, **options)


def _guess(many: MultiSolver, first: str | None) -> str | None:
    view = view_of(many.game)
    return view.write(view.read_guess(first)) if first and not many.clues else many.suggest()


def _advice(many: MultiSolver, guess: str, max_guesses: int | None) -> Iterator[str]:
    yield f"Play {plain(guess)}." if guess else "Play a guess of your own."
    for place, (solver, end) in enumerate(zip(many.solvers, dead_ends(many), strict=True), 1):
        yield f"Secret {place}: {_dead_end(end) if end else _standing(solver)}"
    if max_guesses is not None and len(many.clues) < max_guesses:
        yield f"This is try {len(many.clues) + 1} of {max_guesses:,}."
    elif max_guesses is not None:
        yield f"No tries are left: the game has {max_guesses:,}."


def _dead_end(error: Contradiction) -> str:
    return f"no word that keypeg knows fits. Unless a reply is mistyped, it is {error.pattern}."


def _standing(solver: Solver) -> str:
    if solver.solved:
        return f"found, {plain(solver.clues[-1][0])}."
    if solver.remaining is None:
        return "too many are left to count."
    named = ", ".join(plain(code) for code, _ in solver.likeliest(_NAMED))
    named = f"{': ' if solver.remaining <= _NAMED else ', such as '}{named}"
    if is_past_the_list(solver):
        return f"no listed secret fits; {count(solver.remaining, 'further word')} left{named}."
    return (
        f"{solver.remaining:,} left{named}.{further_words(solver) if solver.remaining == 1 else ''}"
    )


def _print_lists(many: MultiSolver, most: int | None) -> None:
    for place, (solver, end) in enumerate(zip(many.solvers, dead_ends(many), strict=True), 1):
        if not (solver.solved or end):
            click.echo(f"Secret {place}. {secrets_left(solver, most)}")


def _row(number: int, guess: str, replies: Replies) -> str:
    width = max(tables.width(reply_text(reply)) for reply in replies if reply is not None)
    told = (" " * width if reply is None else reply_text(reply) for reply in replies)
    return f"{number:3}  {plain(guess)}  {' / '.join(told)}".rstrip()


def hint_for_many(
    game: Game,
    secrets: int,
    clues: Sequence[Any],
    first: str | None,
    list_all: bool,
    as_json: bool,
    settings: Mapping[str, Any],
) -> None:
    many = _new(game, secrets, clues, settings)
    guess, solvers = _guess(many, first), many.solvers
    if list_all and any(each.in_hand != each.remaining for each in solvers):
        raise TooLarge("too many secrets may be left to list; add clues, or drop --list")
    if as_json:
        shown = None if list_all else CANDIDATES_SHOWN
        pairs = [*zip(solvers, dead_ends(many), strict=True)]
        output.print_json(
            guess=guess,
            possible=guess
            and any(not (each.solved or end) and each.rate(guess).possible for each, end in pairs),
            remaining=[0 if end else each.remaining for each, end in pairs],
            candidates=[[] if end else candidates_in_hand(each, shown) for each, end in pairs],
            unlisted=[[] if end else each.unlisted for each, end in pairs],
            solved=[each.solved for each in solvers],
        )
    elif guess is None:
        found = ", ".join(plain(each.clues[-1][0]) for each in solvers)
        click.echo(f"Solved: the secrets are {found}.")
    else:
        tables.say(*_advice(many, guess, settings["max_guesses"]))
        if list_all:
            _print_lists(many, None)


class ManyAssistant:
    def __init__(
        self, game: Game, secrets: int, clues: Sequence[Any], settings: Mapping[str, Any]
    ) -> None:
        self.settings, self.many = settings, _new(game, secrets, clues, settings)
        self.guess = ""  # The one whose replies are asked for.
        self.usage = (
            f"Type the {secrets} replies with a / between them, and nothing for a secret that is "
            "found.\nType your own guess as GUESS=REPLY/REPLY."
        )
        keywords = {Keyword.UNDO: "take back the last clue"} | _LIST
        if view_of(game).has_letters:
            keywords[Keyword.SKIP] = "the game refuses this word: strike it, and get another"
        self.prompter = Prompter(game, f"{BoardView(game).rules()}\n{self.usage} Or:", keywords)

    def run(self, first: str | None) -> None:
        tables.say(f"{self.usage} Stuck? Type {self.prompter.name(Keyword.HELP)}.")
        for number, clue in enumerate(self.many.clues, 1):
            click.echo(_row(number, *clue))
        while not self.many.solved:
            try:
                self.guess, first = _guess(self.many, first) or "", None
            except Contradiction:  # No word fits any secret that is left.
                self.guess = ""
            tables.say("", *_advice(self.many, self.guess, self.settings["max_guesses"]))
            if not self.take_entry():
                return
        click.echo("\n" + bold(f"Solved in {count(len(self.many.clues), 'guess')}."))

    def take_entry(self) -> bool:
        """Ask until the clues or the words change. False if the user leaves."""
        while True:
            entry = self.prompter.ask(
                f"Replies to {self.guess}: " if self.guess else "Your guess: ", self.read
            )
            if entry is Keyword.QUIT or entry is True:
                return entry is True
            if entry is Keyword.LIST:
                _print_lists(self.many, CANDIDATES_SHOWN)
            elif entry is Keyword.SKIP and self.skip():
                return True
            elif entry is Keyword.UNDO and not self.many.clues:
                click.echo("There is no clue to undo.")
            elif entry is Keyword.UNDO:
                click.echo(f"Took back {plain(self.many.clues[-1][0])}.")
                self.many.undo()
                return True

    def read(self, entry: str) -> bool:
        """Tells whether it was a clue, and not a guess alone, whose replies are then asked for."""
        view = view_of(self.many.game)
        is_reply = self.guess and view.has_letters and view.is_reply(entry)
        unfound = [not solver.solved for solver in self.many.solvers]
        if is_reply and sum(unfound) == 1:  # It needs no / then.
            entry = "/".join(entry * each for each in unfound)
        elif not is_reply and (view.is_guess(entry) or not (self.guess or "=" in entry)):
            self.guess = view.write(view.read_guess(entry))
            return False
        try:
            self.many.observe(*(read_pair(view, entry) if "=" in entry else (self.guess, entry)))
        except Contradiction as error:
            raise KeypegError(f"{error}. Type the replies again, or undo an earlier clue") from None
        click.echo(_row(len(self.many.clues), *self.many.clues[-1]))
        return True

    def skip(self) -> bool:
        view, clues = view_of(self.many.game), self.many.clues
        try:
            if view.guesses.holds(view.read_guess(self.guess)):
                view = strike(view, [self.guess], (guess for guess, _ in clues))
            self.many = _new(game_of(view, Game), len(self.many.solvers), clues, self.settings)
        except KeypegError as error:
            tables.say(plain(f"Nothing was struck: {error}."))
            return False
        return True


def play_many(
    game: Game, secrets: int, seed: int | None, given: str | None, settings: Mapping[str, Any]
) -> None:
    hidden = _drawn(game, secrets, seed) if given is None else _read_secrets(game, secrets, given)
    many, tries = _new(game, secrets, (), settings), settings["max_guesses"]
    rules = BoardView(game).rules()
    keywords = {Keyword.HINT: "suggest a guess", Keyword.GIVE_UP: "see the secrets"} | _LIST
    prompter = Prompter(game, f"{rules}\nType a guess, or:", keywords)
    names = ", ".join(map(prompter.name, (Keyword.HINT, Keyword.GIVE_UP, Keyword.HELP)))
    tables.say(
        f"{rules}\nI have hidden {secrets}, and each guess goes to all. Type one, or {names}.\n"
    )

    def answer(guess: str) -> None:
        pairs = zip(hidden, many.solvers, strict=True)
        many.observe(
            guess, [None if own.solved else game.score(code, guess) for code, own in pairs]
        )
        click.echo(_row(len(many.clues), *many.clues[-1]))

    while not many.solved and len(many.clues) != tries:
        entry = prompter.ask(
            f"Guess {len(many.clues) + 1}{f' of {tries}' if tries else ''}: ", answer
        )
        if entry is Keyword.QUIT:
            return
        if entry is Keyword.GIVE_UP:
            break
        if entry is Keyword.HINT:
            tables.say(*_advice(many, many.suggest() or "", None))
        elif entry is Keyword.LIST:
            _print_lists(many, CANDIDATES_SHOWN)
    if many.solved:
        click.echo("\n" + bold(f"You found all {secrets} in {count(len(many.clues), 'guess')}!"))
    else:
        why = "No tries are left. " if len(many.clues) == tries else ""
        tables.say("", f"{why}The secrets were {', '.join(map(plain, hidden))}.")


def _drawn(game: Game, secrets: int, seed: int | None) -> list[str]:
    """Different ones, if the game has enough that are likely."""
    chance = random.SystemRandom() if seed is None else random.Random(read_seed(seed))
    draws = [game.random_secret(chance.getrandbits(62)) for _ in range(10 * secrets)]
    return [*dict.fromkeys(draws), *draws][:secrets]


def _read_secrets(game: Game, secrets: int, given: str) -> list[str]:
    view, texts = view_of(game), given.split("/")
    if len(texts) != secrets:
        raise InvalidCode(
            f"--secret {quote(given)} has {count(len(texts), 'code')}; give {secrets}, with a / "
            "between them"
        )
    return [view.write(view.read_secret(text)) for text in texts]
