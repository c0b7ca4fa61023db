"""What one move may spend: seconds, or with no time limit, work, which never varies."""

from dataclasses import dataclass, field
from time import monotonic

from .._native.core import StopToken

MOVE_WORK = 10_000_000_000  # In the units of `StopToken`: some ten seconds.


@dataclass(frozen=True)
class Budget:
    seconds: float | None
    started: float = field(default_factory=monotonic)

    @property
    def spent(self) -> float:
        return monotonic() - self.started

    def seconds_left(self, share: float = 1) -> float | None:
        return None if self.seconds is None else share * (self.seconds - self.spent)

    def work(self, share: float) -> int:
        """That share of the work, or about as much as fits in that share of the time left."""
        seconds = self.seconds_left(share)
        return int(share * MOVE_WORK if seconds is None else 1e9 * min(max(seconds, 0), 1e6))

    def token(self, time_share: float, work_share: float, *, capped: bool = False) -> StopToken:
        """Stops at a share of the time left; or of the work, with no time limit or if `capped`."""
        work = int(work_share * MOVE_WORK) if capped or self.seconds is None else None
        return StopToken(seconds=self.seconds_left(time_share), work=work)
