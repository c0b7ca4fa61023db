"""Playing a one-step strategy against every secret at once."""

from .._base.checks import flag
from .._base.errors import Undecided
from .._game.game import Game, view_of
from .._native.core import Stopped
from .._partition.listing import listed, require_listable
from .._partition.strategies import CostFunction, Strategy, check_strategy, opening_number
from .._runtime.monitor import Monitor, Progress, ProgressFunction
from .._text.codes import CodeLike
from .building import Building, tree_bytes
from .tree import Tree


def build(
    game: Game,
    *,
    strategy: str | CostFunction = "knuth",
    first: CodeLike | None = None,
    candidates_only: bool = False,
    threads: int | None = None,
    progress: ProgressFunction | None = None,
) -> Tree:
    """The tree of a strategy, from the opening `first` if that is given."""
    view = view_of(game)
    cost, only = check_strategy(strategy), flag("candidates_only", candidates_only)
    opening = None if first is None else view.read_guess(first)
    building = Building()
    if threads is None and callable(cost):  # It holds the GIL, and may not expect threads.
        threads = 1
    monitor = Monitor(threads, progress, lambda: Progress(building.found / game.size))
    require_listable(view, "building a tree", tree_bytes(view))
    try:
        monitor.check()
        listing = listed(view, monitor.token)
        number = opening_number(listing, opening, listing.secrets, only)
        nodes = building.run(
            listing.secrets, number, Strategy(listing, cost, only).chooser, monitor
        )
    except Stopped:
        raise Undecided(
            "the progress function stopped the build before its tree was whole"
        ) from None
    monitor.finish()
    return Tree(game, nodes)
