import numpy as np
from numpy.typing import NDArray

from .core import NativeListing, StopToken

def first_equivalents(
    listing: NativeListing, candidates: NDArray[np.uint32], token: StopToken
) -> NDArray[np.uint32]: ...
