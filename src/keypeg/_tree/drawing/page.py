"""A tree as one page, in ASCII: page.html filled with page.css, page.js and the steps."""

import json
from base64 import b64encode
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template

from ..._base.wording import count
from ..._game.palette import peg_colors
from ..._game.view import GameView
from .outline import Outline

_MOST_BARS = 16


def page(outline: Outline) -> str:
    html, style, script = (
        files(__package__).joinpath(f"page.{kind}").read_text("ascii")
        for kind in ("html", "css", "js")
    )
    filled = Template(html).substitute(
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
        title=_title(outline.game),
        figures=outline.figures,
        start=escape(outline.start),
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
    words = [*map(game.rule.label, game.replies[:-1]), "That is it"]
    used = {symbol for step in outline for symbol in outline.guess(step)}
    colors = peg_colors(game)
    return {
        "symbols": {symbol: [game.symbols[symbol], colors[symbol]] for symbol in sorted(used)},
        "joiner": game.alphabet.joiner,
        "replies": [[*reply, name] for reply, name in zip(replies, words, strict=True)],
        "steps": [
            [
                *(step.depth, replies.get(step.reply, 0), int(step.wins)),
                *(step.secrets, step.worst, *outline.guess(step)),
            ]
            for step in outline
        ],
    }
