"""A tree as one page, in ASCII: page.html filled with its styles, its scripts and the steps."""

import json
import math
from base64 import b64encode
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template

from ..._base.feedback import spell
from ..._base.wording import count, plain
from ..._game.palette import peg_colors
from ..._game.tiles import MARK_COLORS
from . import instructions
from .instructions import reply_name, short_reply_name
from .outline import Outline
from .page_game import can_play_on, game_data, numbered_replies, shown
from .titles import default_title

_SCRIPTS = "marks.js", "solver.js", "own_guess.js", "page.js"
_MOST_BARS = 16
_LONGEST_OPEN_LIST = 24  # Of symbols or words. A longer one would push the game off a phone.


def page(outline: Outline) -> str:
    game, html, style = outline.game, _read("page.html"), _read("page.css") + _read("marks.css")
    script = '"use strict";\n\n' + "".join(map(_read, _SCRIPTS))
    choices = len(game.secrets.words or game.symbols)
    filled = Template(html).substitute(
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
        title=escape(outline.title or default_title(game)),
        promise=_promise(outline),
        start=escape(_start(outline)),
        cut=_cut(outline),
        how_to_play=instructions.how_to_play(game),
        secret_rule=instructions.secret_rule(game),
        guess_rule=instructions.guess_rule(game),
        reply_rule=instructions.reply_rule(game),
        legend="<br>".join(map(escape, outline.legend)),
        reply_notation=instructions.reply_notation(game),
        open="open" if choices <= _LONGEST_OPEN_LIST else "",
        figures=outline.figures,
        bars="\n".join(_bars(outline.histogram)),
        opening=escape(outline.code(outline.root)),
        data=json.dumps(_data(outline), separators=(",", ":")).replace("<", r"\u003c"),
    )
    return filled.encode("ascii", "xmlcharrefreplace").decode()


def _read(name: str) -> str:
    return files(__package__).joinpath(name).read_text("ascii")


def _hash(source: str) -> str:
    return "sha256-" + b64encode(sha256(source.encode()).digest()).decode()


def _promise(outline: Outline) -> str:
    root = outline.root
    if root.secrets == 1:
        return f"Only one secret is possible, and the strategy takes {count(root.worst, 'guess')}."
    likelier = " (likelier secrets count for more)" if outline.game.has_uneven_weights else ""
    return (
        f"The strategy takes {outline.average:,.2f} guesses on average{likelier}, "
        f"and never more than {root.worst:,}."
    )


def _start(outline: Outline) -> str:
    if not outline.clues:
        return ""
    clues = [
        f"{plain(code)} got {reply_name(outline.game, reply)}" for code, reply in outline.clues
    ]
    return f"It starts after {'; '.join(clues)}. Guesses and secrets are counted from there."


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
    width = math.ceil(len(histogram) / _MOST_BARS)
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
    game, steps, marks = outline.game, list(outline), outline.game.has_marks
    plays_on = can_play_on(outline)
    packed = plays_on and bool(game.secrets.words)  # The guesses are then in the game's data.
    others = [reply for reply in numbered_replies(game) if reply != game.win] if plays_on else []
    others.sort(key=lambda reply: game.rule.sort_key(game.reply_number(reply), game.pegs))
    told = dict.fromkeys([*others, *(step.reply for step in steps[1:]), game.win])
    replies = {reply: number for number, reply in enumerate(told)}

    return {
        **_choices(outline),
        "pegs": game.pegs,
        "game": game_data(outline, steps, replies) if plays_on else None,
        "afterClues": bool(outline.clues),
        "marks": MARK_COLORS if marks else None,
        "replies": [
            {
                "id": plain(spell(reply)),
                "name": reply_name(game, reply),
                "short": short_reply_name(game, reply),
                "keys": reply if game.has_counts else None,
            }
            for reply in replies
        ],
        "steps": [
            [
                *(step.depth, replies.get(step.reply, 0), int(step.wins)),
                *(step.secrets, step.worst, *(() if packed else shown(game, outline.guess(step)))),
            ]
            for step in steps
        ],
    }


def _choices(outline: Outline) -> dict[str, object]:
    """The game's symbols or words. A page of limited size lists no more words than steps."""
    game = outline.game
    if not game.secrets.words:
        symbols = list(zip(game.symbols, peg_colors(game), strict=True))
        return {"symbols": symbols, "joiner": game.alphabet.joiner}
    words = [*map(game.write, game.secret_rows()[: outline.most_steps].tolist())]
    if more := game.secrets.size - len(words):
        words.append(f"and {more:,} more")
    return {"words": plain(", ".join(words))}
