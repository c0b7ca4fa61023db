import numpy as np
from numpy.typing import NDArray

from .core import NativeListing, StopToken
from .search import Backend, Bounds

class PackedBackend(Backend):
    def __init__(
        self,
        listing: NativeListing,
        candidates: NDArray[np.uint32],
        bounds: Bounds,
        beam: int,
        token: StopToken,
    ) -> None: ...
