"""Checking a tree by playing every secret through it, and the records of a compact file.

It has its own plain scoring, and shares no code with the kernels or the searches.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy
from libcpp.algorithm cimport sort
from libcpp.vector cimport vector

from .core cimport StopToken

import numpy as np


class Flaw(Exception):
    """What is wrong with a tree: a format string, and the numbers of the codes that it names."""


include "referee.pxi"
include "nodes.pxi"
include "replayer.pxi"
include "records.pxi"
