# The one way in which native work is stopped: an exception out of `StopToken.spend`.


cdef extern from * nogil:
    """
    #include <chrono>
    #include <exception>
    static double now() {
      using namespace std::chrono;
      return duration<double>(steady_clock::now().time_since_epoch()).count();
    }
    // A thread's first throw allocates, and glibc aborts if that fails. So allocate early.
    static void prepare_to_throw() { [[maybe_unused]] volatile int n = std::uncaught_exceptions(); }
    """
    double now()
    void prepare_to_throw()

cdef int64_t NO_QUOTA = INT64_MAX // 2  # Or more.
cdef int64_t CREDIT = 250_000
# With a deadline, after the first look. On long codes a unit of work can take 100 ns.
cdef int64_t TIMED_CREDIT = 20_000
cdef double CALL_INTERVAL = 0.03  # Each call takes the GIL, which may mean a wait.


class Stopped(Exception):
    """The time ran out, or the work was asked to stop."""


class Overrun(Exception):
    """One step took more than its quota."""


@cython.final
cdef class StopToken:
    """Lets one thread's native work be stopped.

    Several times a second it runs the signal handlers and `callback`, and passes on what they
    raise. After `seconds`, or after `work` units whatever the clock says, it raises `Stopped`.
    """

    def __init__(self, callback=None, seconds=None, work=None):
        prepare_to_throw()
        self.callback = callback
        self.deadline = INFINITY if seconds is None else now() + seconds
        self.next_call, self.due = now() + CALL_INTERVAL, INFINITY
        self.credit = self.mark = CREDIT
        self.allowance, self.quota = INT64_MAX if work is None else work, INT64_MAX

    @property
    def spent(self):
        return self.done()

    def allow_steps(self, double seconds):
        """From then on, any step with a quota raises `Overrun`."""
        self.due = now() + seconds

    def check(self):
        """Look at the clock now, for work done in Python."""
        self.look()

    cdef int look(self) except -1 nogil:
        cdef double time = now()
        cdef int64_t done = self.done()
        cdef bint late = time >= self.deadline or done > self.allowance
        cdef bint over = done > self.quota or self.quota < NO_QUOTA and time >= self.due
        self.credit = min(TIMED_CREDIT if self.deadline < INFINITY else CREDIT, self.quota - done)
        self.mark = done + self.credit
        if late or over or time >= self.next_call:
            self.next_call = time + CALL_INTERVAL
            self.call(late, over)
        return 0

    cdef int call(self, bint late, bint over) except -1 with gil:
        PyErr_CheckSignals()
        if late:
            raise Stopped
        if self.callback is not None:
            self.callback()
        if over:
            raise Overrun
        return 0
