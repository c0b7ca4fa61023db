"""The exit statuses. See docs/commands.md."""

from .. import Contradiction, Infeasible, InvalidProof, InvalidTree, KeypegError, Undecided

FAILED, BAD_INPUT, UNDECIDED, INTERRUPTED, BROKEN_PIPE = 1, 2, 3, 130, 141
SIGNALLED = 128  # Plus the signal's number.

_OF_ERROR = {
    Contradiction: FAILED,
    Infeasible: FAILED,
    InvalidProof: FAILED,
    InvalidTree: FAILED,
    Undecided: UNDECIDED,
}


def status_of(error: KeypegError) -> int:
    return _OF_ERROR.get(type(error), BAD_INPUT)
