"""The histograms of some strategies as a picture, by matplotlib."""

import os
from collections.abc import Sequence
from importlib.util import find_spec

import numpy as np

from .. import KeypegError, Tree
from .._base.wording import plain, quote
from .._runtime.files import atomic_file
from . import signals

_FORMATS = ("png", "svg", "pdf")


def _format_of(path: str) -> str:
    return os.path.splitext(path)[1][1:].lower()


def require_plottable(path: str) -> None:
    if _format_of(path) not in _FORMATS:
        raise KeypegError(f"a plot's name ends in .png, .svg or .pdf, and {quote(path)} does not")
    if find_spec("matplotlib") is None:
        raise KeypegError("--plot needs matplotlib; install keypeg[plot]")


def plot_histograms(trees: Sequence[tuple[str, Tree]], path: str) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    figure = Figure(figsize=(8, 4.5), layout="constrained")
    axes, width = figure.subplots(), 0.8 / len(trees)
    bars = [
        axes.bar(np.arange(tree.worst) + 0.6 + width * (place + 0.5), tree.histogram, width)
        for place, (_, tree) in enumerate(trees)
    ]
    axes.set(xlabel="Guesses", ylabel="Secrets")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(integer=True))
    legend = axes.legend(bars, ["-"] * len(bars), title="Strategy (average)")
    for text, (name, tree) in zip(legend.get_texts(), trees, strict=True):
        text.set(text=f"{plain(name)} ({tree.average:.4f})", parse_math=False)  # It stays text.
    with signals.deferred(), atomic_file(path) as file:
        figure.savefig(file, format=_format_of(path), dpi=150)
