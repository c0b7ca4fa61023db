# A rule of rules.h, as Python sees it.


@cython.final
cdef class NativeRule:
    def __init__(self, str name not None):
        self.info = rule_at(0)
        while self.info.name and self.info.name.decode() != name:
            self.index += 1
            self.info = rule_at(self.index)
        if not self.info.name:
            raise ValueError(f"the native code has no rule {name!r}")

    @property
    def properties(self):
        """The names of those that it states."""
        return frozenset([name for name, holds in dict(self.info.properties).items() if holds])

    def replies(self, int pegs):
        return self.info.replies(pegs)

    def reply(self, int pegs, int bulls, int common):
        return self.info.reply(pegs, bulls, common)
