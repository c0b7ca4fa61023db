"""What the page tells a player of the game: what a secret is, and what a reply means."""

from html import escape

from ..._base.feedback import Reply, spell
from ..._base.wording import count, plain
from ..._game.tiles import has_marks
from ..._game.view import GameView

_KEY_PEGS = {
    kind: f'<span class="keys" role="img" aria-label="A {color} peg"><i class="{kind}"></i></span>'
    for kind, color in [("bull", "black"), ("cow", "white")]
}
_MARKS_RULE = (
    "{G} is the right place, {Y} elsewhere in the secret, {-} neither. "
    '<span id="typing">You may also type the marks, and press Enter.</span>'
).format_map({mark: f'<span class="marks">{mark}</span>' for mark in "GY-"})


def how_to_play(game: GameView) -> str:
    if has_marks(game):
        return "Play each guess in your game, then tap its tiles until they show the marks it gets."
    return "Play each guess on your board, then choose the reply that it gets."


def listed(game: GameView) -> str:
    """What the secrets of a list are called."""
    return count(game.secrets.size, "code" if game.alphabet.exact else "word")


def secret_rule(game: GameView) -> str:
    """What a secret is, in words that lead up to the list of the game's symbols or words."""
    secrets = game.secrets
    if secrets.words:
        return f"one of the game's {listed(game)}"
    limits = ["repeats allowed" if secrets.repeats else "no repeats"]
    limits += ["no leading zero"] * (secrets.zero is not None)
    return f"{game.pegs} of the game's {count(len(game.symbols), 'symbol')} ({', '.join(limits)})"


def guess_rule(game: GameView) -> str:
    """Where a guess is freer than a secret."""
    if game.guesses.size == game.secrets.size:
        return ""
    if game.secrets.words:
        other = "code" if game.alphabet.exact else "word" if game.guesses.words else "string"
        return f"A guess may also be another {other}."
    return "A guess may repeat a symbol." if game.guesses.repeats > game.secrets.repeats else ""


def reply_rule(game: GameView) -> str:
    """What a reply tells, as HTML."""
    if not game.rule.packed:
        return _MARKS_RULE * has_marks(game)
    legend = escape(game.rule.legend).format_map(_KEY_PEGS)
    may_count_twice = game.guesses.repeats and game.rule.lone_count != "bulls"
    return legend + " No peg counts twice." * may_count_twice


def reply_name(game: GameView, reply: Reply) -> str:
    if reply == game.win:
        return "That is it"
    return plain(spell(reply) if has_marks(game) else game.rule.label(reply))


def short_reply_name(game: GameView, reply: Reply) -> str:
    """Beside a guess. Two numbers would misstate a reply that tells one."""
    return reply_name(game, reply) if game.rule.lone_count else plain(spell(reply))
