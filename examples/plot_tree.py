"""Plot a strategy's figures: how long its games are, and what each reply to the opening leaves.

Run it as `python plot_tree.py PICTURE [STRATEGY_FILE]`. It needs matplotlib.
"""

import sys

from matplotlib.figure import Figure

from keypeg import Feedback, Game, KeypegError, Reply, Tree, build


def label(reply: Reply) -> str:
    text = f"{reply.bulls},{reply.cows}" if isinstance(reply, Feedback) else str(reply)
    return text.replace("$", r"\$")  # A rule of your own may use what starts a formula.


def plot(tree: Tree, most_replies: int = 15) -> Figure:
    figure = Figure(figsize=(10, 4), layout="constrained")
    figure.suptitle(f"{tree.root.size:,} secrets, {tree.average:.3f} guesses on average")
    lengths, replies = figure.subplots(1, 2)

    guesses = [str(number) for number in range(1, tree.worst + 1)]
    lengths.bar_label(lengths.bar(guesses, tree.histogram))
    lengths.set(xlabel="guesses", ylabel="secrets found")
    lengths.margins(y=0.1)

    parts = sorted(tree.root.children.items(), key=lambda part: -part[1].size)[:most_replies]
    bars = replies.barh([label(reply) for reply, _ in parts], [node.size for _, node in parts])
    replies.bar_label(bars, [f"{node.total / node.size:.2f}" for _, node in parts], padding=3)
    replies.set(xlabel="secrets left, and their further guesses on average")
    replies.set(ylabel=f"reply to {label(tree.root.guess)}")
    replies.invert_yaxis()
    replies.margins(x=0.1)
    return figure


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    try:
        tree = Tree.load(sys.argv[2]) if sys.argv[2:] else build(Game.preset("mastermind"))
    except KeypegError as error:
        sys.exit(str(error))
    plot(tree).savefig(sys.argv[1])
