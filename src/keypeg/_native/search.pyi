import numpy as np
from numpy.typing import NDArray

from .bounds import Bounds
from .listing import Listing
from .memo import Memo
from .watch import Watch

class Searcher:
    def __init__(
        self,
        listing: Listing,
        candidates: NDArray[np.uint32],
        bounds: Bounds,
        memo: Memo,
        width: int,
        watch: Watch,
    ) -> None: ...
