"""What the page tells a player of the game: what a secret is, and what a reply means."""

from html import escape

from ..._base.feedback import Feedback, spell
from ..._base.wording import count
from ..._game.view import GameView

_KEY_PEGS = {
    kind: f'<span class="keys" role="img" aria-label="A {color} peg"><i class="{kind}"></i></span>'
    for kind, color in [("bull", "black"), ("cow", "white")]
}


def secret_rule(game: GameView) -> str:
    """What a secret is, in words that lead up to the list of the game's symbols or words."""
    secrets = game.secrets
    if secrets.words:
        return f"one of the game's {count(secrets.size, 'word')}"
    limits = ["repeats allowed" if secrets.repeats else "no repeats"]
    limits += ["no leading zero"] * (secrets.zero is not None)
    return f"{game.pegs} of the game's {count(len(game.symbols), 'symbol')} ({', '.join(limits)})"


def guess_rule(game: GameView) -> str:
    """Where a guess is freer than a secret."""
    if game.guesses.size == game.secrets.size:
        return ""
    if game.secrets.words:
        return f"A guess may also be another {'word' if game.guesses.words else 'string'}."
    return "A guess may repeat a symbol." if game.guesses.repeats > game.secrets.repeats else ""


def reply_rule(game: GameView) -> str:
    """What a reply tells, as HTML."""
    legend = escape(game.rule.legend).format_map(_KEY_PEGS)
    may_count_twice = game.guesses.repeats and game.rule.lone_count != "bulls"
    return legend + " No peg counts twice." * may_count_twice


def reply_name(game: GameView, reply: Feedback) -> str:
    return "That is it" if reply == game.win else game.rule.label(reply)


def short_reply_name(game: GameView, reply: Feedback) -> str:
    """Beside a guess. Two numbers would misstate a reply that tells one."""
    return reply_name(game, reply) if game.rule.lone_count else spell(reply)
