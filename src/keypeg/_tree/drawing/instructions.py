"""What the page tells a player of the game: what a secret is, and what a reply means."""

import re
from html import escape

from ..._base.feedback import Reply, spell
from ..._base.wording import count, plain
from ..._game.spaces import limits_of
from ..._game.view import GameView

_KEY_PEGS = {
    kind: f'<span class="keys" role="img" aria-label="A {color} peg"><i class="{kind}"></i></span>'
    for kind, color in [("bull", "black"), ("cow", "white")]
}
_KEY_PEG_AND_MEANING = re.compile(r"\{(bull|cow)\} ([^{]*)")  # In the legend of a rule.
_MARKS = {
    "G": "is in the right place,",
    "Y": "is elsewhere,",
    "-": "is not in the secret, or not that often.",
}
_HARD_MODE = "In hard mode, a guess keeps the greens in place and uses the yellows."


def how_to_play(game: GameView) -> str:
    """As HTML."""
    if not game.has_marks:
        return "Play each guess in your game, then choose the reply that it gets."
    return (
        "Play each guess in your game, tap its tiles to match, and enter the marks. "
        '<span id="typing">Or type G, Y or - for each tile, and press Enter.</span>'
    )


def listed(game: GameView) -> str:
    """What the secrets of a list are called."""
    return count(game.secrets.size, "code" if game.alphabet.exact else "word")


def secret_rule(game: GameView) -> str:
    """What a secret is, in words that lead up to the list of the game's symbols or words."""
    secrets = game.secrets
    if secrets.words:
        return f"one of the game's {listed(game)}"
    return f"{game.pegs} of the game's {count(len(game.symbols), 'symbol')} ({limits_of(secrets)})"


def guess_rule(game: GameView) -> str:
    """Where a guess is freer than a secret, or less free."""
    return f"{_freedom(game)} {_HARD_MODE}".lstrip() if game.hard else _freedom(game)


def _freedom(game: GameView) -> str:
    further = game.guesses.size - game.secrets.size
    if not further:
        return ""
    if not game.secrets.words:
        return "A guess may repeat a symbol."
    if not game.guesses.words:
        return "A guess may be any string of the letters in those words."
    noun = "other code" if game.alphabet.exact else "other word"
    return f"{count(further, noun)} may be guessed too."


def reply_rule(game: GameView) -> str:
    """What a reply tells, as the items of an HTML list."""
    return "".join(f"<li>{item}</li>" for item in _reply_items(game))


def _reply_items(game: GameView) -> list[str]:
    """Each tile or key peg is one item with its meaning, so that no line breaks between them."""
    if game.has_marks:
        return [
            f'<span class="marks">{mark}</span><span>{meaning}</span>'
            for mark, meaning in _MARKS.items()
        ]
    symbol, peg = ("letter", "letter") if game.has_letters else ("symbol", "peg")
    legend = escape(game.rule.legend.replace("symbol", symbol))
    items = [
        f"{_KEY_PEGS[kind]}<span>{meaning}</span>"
        for kind, meaning in _KEY_PEG_AND_MEANING.findall(legend)
    ]
    if game.has_counts and game.guesses.repeats and game.rule.lone_count != "bulls":
        items.append(f"No {peg} counts twice.")
    return items


def reply_notation(game: GameView) -> str:
    """How to read a reply where it is written short."""
    has_two_counts = game.has_counts and not game.rule.lone_count
    return "The reply 1,0 is 1 bull and 0 cows." if has_two_counts else ""


def reply_name(game: GameView, reply: Reply) -> str:
    if reply == game.win:
        return "That is it"
    return plain(spell(reply) if game.has_marks else game.rule.label(reply))


def short_reply_name(game: GameView, reply: Reply) -> str:
    """Beside a guess. Two numbers would misstate a reply that tells one."""
    return reply_name(game, reply) if game.rule.lone_count else plain(spell(reply))
