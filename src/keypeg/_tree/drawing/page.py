"""A tree as one page, in ASCII: page.html filled with page.css, page.js and the steps."""

import json
from base64 import b64encode
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template

from ..._base.feedback import spell
from ..._base.wording import count
from ..._game.palette import peg_colors
from ..._game.view import GameView
from .instructions import guess_rule, reply_name, reply_rule, secret_rule, short_reply_name
from .outline import Outline, Step

_MOST_BARS = 16
_LONGEST_OPEN_LIST = 24  # Of symbols or words. A longer one would push the game off a phone.


def page(outline: Outline) -> str:
    html, style, script = (
        files(__package__).joinpath(f"page.{kind}").read_text("ascii")
        for kind in ("html", "css", "js")
    )
    game = outline.game
    choices = len(game.secrets.words or game.symbols)
    filled = Template(html).substitute(
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
        title=_title(game),
        figures=outline.figures,
        start=escape(_start(outline)),
        cut=_cut(outline),
        secret_rule=secret_rule(game),
        guess_rule=guess_rule(game),
        reply_rule=reply_rule(game),
        open="open" * (choices <= _LONGEST_OPEN_LIST),
        bars="\n".join(_bars(outline.histogram)),
        opening=escape(outline.code(outline.root)),
        data=json.dumps(_data(outline), separators=(",", ":")).replace("<", r"\u003c"),
    )
    return filled.encode("ascii", "xmlcharrefreplace").decode()


def _hash(source: str) -> str:
    return "sha256-" + b64encode(sha256(source.encode()).digest()).decode()


def _title(game: GameView) -> str:
    secrets = game.secrets
    if secrets.words:
        return f"{count(game.secrets.size, 'word')} of {count(game.pegs, 'letter')}"
    title = f"{count(game.pegs, 'peg')}, {count(len(game.symbols), 'symbol')}"
    return title if secrets.repeats else f"{title}, no repeats"


def _start(outline: Outline) -> str:
    game = outline.game
    clues = [f"{game.write(code)}={short_reply_name(game, reply)}" for code, reply in outline.clues]
    return f"After {', '.join(clues)}" if clues else ""


def _cut(outline: Outline) -> str:
    """Where the page ends short of the tree, and how to get the rest, as HTML."""
    if outline.depth >= outline.root.worst:
        return ""
    if outline.most_steps:
        way = 'save <code>tree.draw("html")</code> as a file, and open that'
    else:
        way = "draw it again and leave out <code>--depth</code> (in Python, <code>depth</code>)"
    return f"This page ends at guess {outline.depth:,}. For the rest, {way}."


def _bars(histogram: tuple[int, ...]) -> list[str]:
    """The rows of the histogram. In a deep tree, each stands for a run of lengths."""
    width = -(-len(histogram) // _MOST_BARS)
    runs = {}
    for start in range(0, len(histogram), width):
        end = min(start + width, len(histogram))
        runs[f"{start + 1}–{end}" if end > start + 1 else str(end)] = sum(histogram[start:end])
    return [
        f'<tr><th scope="row">{guesses}</th><td>{secrets:,}</td><td aria-hidden="true">'
        f'<svg><rect width="{secrets and max(secrets / max(runs.values()), 0.01):.1%}" '
        'height="100%" rx="2"/></svg></td></tr>'
        for guesses, secrets in runs.items()
    ]


def _data(outline: Outline) -> dict[str, object]:
    """What page.js reads. The steps are depth first, so that their depths give the shape."""
    game = outline.game
    replies = {reply: number for number, reply in enumerate(game.replies)}

    def guess(step: Step) -> list[int] | list[str]:
        # A word is not always spelled as its symbols are.
        return [outline.code(step)] if game.alphabet.words else outline.guess(step)

    return {
        **_choices(outline),
        "pegs": game.pegs,
        "replies": [
            {
                "id": spell(reply),
                "name": reply_name(game, reply),
                "short": short_reply_name(game, reply),
                "keys": reply,
            }
            for reply in replies
        ],
        "steps": [
            [
                *(step.depth, replies.get(step.reply, 0), int(step.wins)),
                *(step.secrets, step.worst, *guess(step)),
            ]
            for step in outline
        ],
    }


def _choices(outline: Outline) -> dict[str, object]:
    """The game's symbols or words. A page of limited size lists no more words than steps."""
    game = outline.game
    if not game.alphabet.words:
        symbols = list(zip(game.symbols, peg_colors(game), strict=True))
        return {"symbols": symbols, "joiner": game.alphabet.joiner}
    words = [*map(game.write, game.secret_rows()[: outline.most_steps].tolist())]
    if more := game.secrets.size - len(words):
        words.append(f"and {more:,} more")
    return {"words": ", ".join(words)}
